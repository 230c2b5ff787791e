-- What was sent to language models, and what they added that no other table holds. No key is ever stored.

-- Append-only. One row for each attempt, written as it ends. A restricted role's rows are restricted too.
CREATE TABLE model_calls (
    id INTEGER NOT NULL,
    -- NULL for a test of the connection.
    bid VARCHAR,
    role VARCHAR NOT NULL,
    contract VARCHAR NOT NULL,
    inputs VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    destination VARCHAR NOT NULL,
    request VARCHAR NOT NULL,
    completion VARCHAR NOT NULL,
    faults VARCHAR[] NOT NULL,
    called_at TIMESTAMP NOT NULL,
    seconds DOUBLE NOT NULL,
    tokens INTEGER NOT NULL,
    cost DECIMAL(18, 8) NOT NULL
);

-- The most that each call in flight could cost. The row goes when the call is saved, so one that a kill cut short stays.
CREATE TABLE model_holds (
    id INTEGER NOT NULL,
    bid VARCHAR,
    cost DECIMAL(18, 8) NOT NULL
);

-- Lines of the brief that the scoper's model found.
CREATE TABLE model_brief_items (
    bid VARCHAR NOT NULL,
    item VARCHAR NOT NULL
);

-- Append-only, so that only a change to the claim or a signed ruling clears one.
CREATE TABLE model_doubts (
    bid VARCHAR NOT NULL,
    -- The hash of the claim's words and of the passages that it cites.
    claim VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    words VARCHAR NOT NULL,
    reason VARCHAR NOT NULL
);

-- Suggestions that a person may take up. They change nothing in the bid.
CREATE TABLE model_advice (
    bid VARCHAR NOT NULL,
    contract VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    inputs VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    text VARCHAR NOT NULL
);
