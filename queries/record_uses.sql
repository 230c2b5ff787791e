-- Every row of every bid that rests on a record, or is offered it. A submitted bid shows what it was signed with.
SELECT DISTINCT
    link.evidence_id AS record, bid, id AS row, ref, text, kind = 'knockout' AS knockout, status,
    accepted_by IS NOT NULL AS accepted, submitted_at IS NOT NULL AS submitted, bid_number, number
FROM (SELECT * EXCLUDE (citations), unnest(citations) AS link FROM register)
JOIN (SELECT bid, number AS bid_number, submitted_at FROM bid_dates WHERE archived_at IS NULL) USING (bid)
ORDER BY submitted, bid_number DESC, number, record
