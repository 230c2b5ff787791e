-- The brief that a section's writer was given, as JSON, named by the SHA-256 of exactly that text.
CREATE TABLE section_briefs (
    version VARCHAR NOT NULL,
    brief VARCHAR NOT NULL
);
