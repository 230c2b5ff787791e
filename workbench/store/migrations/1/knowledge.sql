-- What the firm knows across bids, and each bid's outcome.

-- Each version of each table. For a signed table, the log says which is in force.
CREATE TABLE knowledge (
    number INTEGER NOT NULL,
    title VARCHAR NOT NULL,
    -- The hash of the title, the salt and the content.
    version VARCHAR NOT NULL,
    salt VARCHAR NOT NULL,
    -- The rows, as JSON.
    content VARCHAR NOT NULL,
    row_count INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    note VARCHAR NOT NULL,
    author VARCHAR NOT NULL,
    made_at TIMESTAMP NOT NULL
);

-- A bid's last row stands.
CREATE TABLE outcomes (
    number INTEGER NOT NULL,
    bid VARCHAR NOT NULL,
    -- The past deal that the bid became, as JSON.
    deal VARCHAR NOT NULL,
    author VARCHAR NOT NULL,
    recorded_at TIMESTAMP NOT NULL
);
