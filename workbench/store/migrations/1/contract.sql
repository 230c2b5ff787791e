-- The clauses that were read from each file of a pack. People's decisions on them are in the log.

CREATE TABLE file_clauses (
    file_hash VARCHAR NOT NULL,
    clauses JSON NOT NULL
);
