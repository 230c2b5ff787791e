-- What every section must agree on. A fact is never edited: each change adds a revision.

CREATE TABLE facts (
    -- NULL for a fact that holds in every bid.
    bid VARCHAR,
    key VARCHAR NOT NULL,
    revision INTEGER NOT NULL,
    version VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    -- Empty once the fact is removed.
    value VARCHAR NOT NULL,
    -- A person, an agent role or, for a fact with no owner, empty.
    owner VARCHAR NOT NULL,
    -- For a fact that an agent derives, where a person goes to change it.
    changed_in VARCHAR,
    source VARCHAR NOT NULL,
    author VARCHAR,
    note VARCHAR NOT NULL,
    set_at TIMESTAMP NOT NULL
);

-- The owner's answer is in `decisions`.
CREATE TABLE fact_requests (
    number INTEGER NOT NULL,
    bid VARCHAR,
    key VARCHAR NOT NULL,
    -- The version of the fact that was in force when the request was made.
    base VARCHAR NOT NULL,
    -- Empty to ask for the fact's removal.
    value VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    asked_by VARCHAR,
    -- For an agent's request, where its value comes from.
    changed_in VARCHAR,
    asked_at TIMESTAMP NOT NULL,
    withdrawn_at TIMESTAMP
);
