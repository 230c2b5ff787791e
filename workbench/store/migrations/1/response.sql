-- What the firm says, and what the checks made of it. Answers, sections and builds are never edited.

-- Written words: a row's answer, or a section's text.
CREATE TABLE answers (
    bid VARCHAR NOT NULL,
    -- A wording's version or, for a section's text, a hash of its key.
    requirement VARCHAR NOT NULL,
    revision INTEGER NOT NULL,
    version VARCHAR NOT NULL,
    -- Empty once the answer is removed.
    text VARCHAR NOT NULL,
    citations STRUCT(evidence_id VARCHAR, passage VARCHAR, quote VARCHAR)[] NOT NULL,
    -- The keys of the facts that the text uses.
    facts VARCHAR[] NOT NULL,
    author VARCHAR,
    written_at TIMESTAMP NOT NULL,
    -- For a section's text: its key and title, and the wordings that it answers, if any.
    section VARCHAR,
    title VARCHAR,
    covers VARCHAR[] NOT NULL,
    -- The rest of the return, and what its writer was given.
    origin JSON NOT NULL
);

-- A section as JSON, named by the SHA-256 of exactly that text.
CREATE TABLE sections (
    version VARCHAR NOT NULL,
    section VARCHAR NOT NULL
);

CREATE TABLE builds (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    version VARCHAR NOT NULL,
    -- The hash of just the part that people have confirmed, which is what a signature covers.
    seal VARCHAR NOT NULL,
    sections VARCHAR[] NOT NULL,
    built_at TIMESTAMP NOT NULL
);

-- The findings of each bid's latest check.
CREATE TABLE findings (
    bid VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    build INTEGER NOT NULL,
    version VARCHAR NOT NULL,
    "check" VARCHAR NOT NULL,
    severity VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    message VARCHAR NOT NULL,
    owner VARCHAR NOT NULL,
    next_action VARCHAR NOT NULL,
    remedy VARCHAR NOT NULL,
    rows VARCHAR[] NOT NULL,
    sides STRUCT(label VARCHAR, text VARCHAR)[] NOT NULL
);

-- Where a bid stood after each check, for its trend.
CREATE TABLE progress (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    build INTEGER NOT NULL,
    checked_at TIMESTAMP NOT NULL,
    readiness INTEGER NOT NULL,
    coverage DOUBLE NOT NULL,
    blockers INTEGER NOT NULL
);

-- How each row stood when its bid was marked submitted.
CREATE TABLE frozen_statuses (
    bid VARCHAR NOT NULL,
    version VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    basis VARCHAR NOT NULL,
    accepted_by VARCHAR,
    citations STRUCT(
        evidence_id VARCHAR, evidence_version VARCHAR, title VARCHAR, passage VARCHAR, quote VARCHAR,
        resolves BOOLEAN, approved BOOLEAN
    )[] NOT NULL
);
