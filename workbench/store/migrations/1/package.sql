-- The sealed candidates for submission. Their files are stored by content hash. No row is edited.

CREATE TABLE candidates_sealed (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    -- The hashes of what the files say, and of how they are dressed: the title, the firm's name and the template.
    content VARCHAR NOT NULL,
    look VARCHAR NOT NULL,
    build INTEGER NOT NULL,
    files JSON NOT NULL,
    sealed_by VARCHAR,
    sealed_at TIMESTAMP NOT NULL
);
