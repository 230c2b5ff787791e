-- What managers and analysts read across bids. Nothing here clears a blocker.

-- What a check found, so that a list of bids need not check each again. A bid keeps its first, and each day's last.
CREATE TABLE snapshots (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    day DATE NOT NULL,
    -- The bid's row of queries/bid_marks.sql when the check began.
    marks JSON NOT NULL,
    snapshot JSON NOT NULL,
    -- Each row's status and each named blocker, to compare with a later day.
    detail JSON NOT NULL,
    -- The records that its rows rest on, and that lapse before it closes or soon after.
    lapses STRUCT(
        record VARCHAR, title VARCHAR, owner VARCHAR, cause VARCHAR, lapses_on DATE, rows INTEGER, blocks BOOLEAN
    )[] NOT NULL
);

-- A name's last row stands.
CREATE TABLE saved_queries (
    number INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    about VARCHAR NOT NULL,
    -- Empty once the query is removed.
    sql VARCHAR NOT NULL,
    author VARCHAR,
    saved_at TIMESTAMP NOT NULL
);
