-- The rows that rested on each record, or were offered it, at each bid's last check.
CREATE TABLE uses (
    record VARCHAR NOT NULL,
    bid VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    ref VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    knockout BOOLEAN NOT NULL,
    status VARCHAR NOT NULL,
    accepted BOOLEAN NOT NULL
);

-- An open bid fills it when it is next checked. A submitted one never is.
INSERT INTO uses
SELECT DISTINCT link.evidence_id, bid, number, ref, text, kind = 'knockout', status, accepted_by IS NOT NULL
FROM (SELECT bid, version, status, accepted_by, unnest(citations) AS link FROM frozen_statuses)
JOIN requirements USING (bid, version);
