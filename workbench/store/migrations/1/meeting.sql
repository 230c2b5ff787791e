-- A bid's meeting. Its board and disputes are computed from its turns.

-- Append-only. A turn that names a restriction is restricted.
CREATE TABLE meeting_turns (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    turn VARCHAR NOT NULL
);

-- The disputes that wait for a person to settle them, for the gate. Rewritten with each turn that changes them.
CREATE TABLE meeting_disputes (
    bid VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    entry VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    claim VARCHAR NOT NULL
);
