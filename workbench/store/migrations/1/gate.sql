-- What is attached to deliverables, the firm's past proposals, and people's reviews of builds. No row is edited.

-- The highest revision of a deliverable is its current file.
CREATE TABLE attachments (
    bid VARCHAR NOT NULL,
    deliverable VARCHAR NOT NULL,
    revision INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    -- NULL once the file is taken off.
    file_hash VARCHAR,
    size BIGINT NOT NULL,
    pages INTEGER NOT NULL,
    -- Why it cannot be opened, or empty.
    unread VARCHAR NOT NULL,
    -- The day that it runs out, if it is a certificate.
    expires_on DATE,
    author VARCHAR,
    attached_at TIMESTAMP NOT NULL
);

-- The words of attached files and of past proposals, a paragraph or a table's row to a line.
CREATE TABLE file_texts (
    file_hash VARCHAR NOT NULL,
    text VARCHAR NOT NULL
);

CREATE TABLE past_proposals (
    number INTEGER NOT NULL,
    client VARCHAR NOT NULL,
    short_names VARCHAR[] NOT NULL,
    title VARCHAR NOT NULL,
    outcome VARCHAR NOT NULL,
    files STRUCT(name VARCHAR, file_hash VARCHAR)[] NOT NULL,
    author VARCHAR,
    added_at TIMESTAMP NOT NULL
);

-- Each past proposal's sentences with the terms that they are compared by, so that no check has to work them out.
CREATE TABLE past_sentences (
    file_hash VARCHAR NOT NULL,
    sentences VARCHAR[] NOT NULL,
    terms VARCHAR[] NOT NULL
);

CREATE TABLE review_rounds (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    colour VARCHAR NOT NULL,
    build INTEGER NOT NULL,
    reviewers VARCHAR[] NOT NULL,
    -- The criteria and the attached files as they stood when the round opened.
    criteria STRUCT(name VARCHAR, weight DOUBLE)[] NOT NULL,
    attachments VARCHAR NOT NULL,
    opened_by VARCHAR NOT NULL,
    opened_at TIMESTAMP NOT NULL
);

-- A score on a criterion, a comment on a section, or the words that close the round.
CREATE TABLE review_remarks (
    bid VARCHAR NOT NULL,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    author VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    score INTEGER,
    text VARCHAR NOT NULL,
    made_at TIMESTAMP NOT NULL
);
