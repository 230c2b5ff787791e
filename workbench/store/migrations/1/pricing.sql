-- Work packages, the terms of a bid's price, and each price that was worked out. None is ever edited.

CREATE TABLE work_packages (
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    -- NULL once the package is removed.
    package JSON,
    author VARCHAR,
    saved_at TIMESTAMP NOT NULL
);

-- Restricted: a price holds the rates, costs and margin that it was worked out from.
CREATE TABLE prices (
    bid VARCHAR NOT NULL,
    revision INTEGER NOT NULL,
    price JSON NOT NULL,
    author VARCHAR NOT NULL,
    priced_at TIMESTAMP NOT NULL
);

-- What a bid's pack says about price: its ceiling, its formula and its pricing lines.
CREATE TABLE price_rules (
    bid VARCHAR NOT NULL,
    -- The hash of the files that they were read from.
    inputs VARCHAR NOT NULL,
    rules JSON NOT NULL
);

-- Restricted: why a departure from the policy was approved. The log, which is open, holds only its hash.
CREATE TABLE deviation_reasons (
    hash VARCHAR NOT NULL,
    deal VARCHAR NOT NULL,
    reason VARCHAR NOT NULL
);
