-- The workspace itself, the signed log and the record of what agents did.
-- No table has foreign keys, which get in the way of migrations. Times are UTC.

CREATE TABLE settings (
    key VARCHAR NOT NULL,
    value VARCHAR NOT NULL
);

-- Append-only. Everything that is approved, accepted or signed is computed from here.
CREATE TABLE decisions (
    seq INTEGER NOT NULL,
    previous VARCHAR NOT NULL,
    signed_at TIMESTAMP NOT NULL,
    person VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    stands_in_for VARCHAR,
    action VARCHAR NOT NULL,
    bid VARCHAR,
    note VARCHAR NOT NULL,
    items STRUCT(subject VARCHAR, version VARCHAR, detail VARCHAR)[] NOT NULL,
    signature VARCHAR NOT NULL
);

CREATE TABLE agent_runs (
    id INTEGER NOT NULL,
    bid VARCHAR,
    role VARCHAR NOT NULL,
    engine VARCHAR NOT NULL,
    inputs VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    rows_written INTEGER NOT NULL,
    started_at TIMESTAMP NOT NULL,
    seconds DOUBLE NOT NULL,
    tokens INTEGER NOT NULL,
    cost DECIMAL(12, 4) NOT NULL,
    -- The rest is NULL unless the role asked a model.
    contract VARCHAR,
    owner VARCHAR,
    -- The ids in model_calls that its replies came from, whether this run paid for them or an earlier one.
    calls INTEGER[],
    cases INTEGER,
    reused INTEGER,
    -- For how many cases it fell back to rules, and why. Empty if for none.
    fallback VARCHAR
);

-- A file's located blocks, kept so that every place stays right whatever a later reader would make of the file.
CREATE TABLE documents (
    file_hash VARCHAR NOT NULL,
    document JSON NOT NULL
);
