-- What the index needs of each passage of a record's version. `edition` names the code and words that made it.
CREATE TABLE passage_terms (
    edition VARCHAR NOT NULL,
    version VARCHAR NOT NULL,
    terms VARCHAR[] NOT NULL,
    setbacks DOUBLE[] NOT NULL
);
