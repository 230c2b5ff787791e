-- Every row of a bid that rests on a record, or is offered it. A submitted bid shows what it was signed with.
SELECT DISTINCT
    link.evidence_id AS record, bid, number, ref, text, kind = 'knockout' AS knockout, status,
    accepted_by IS NOT NULL AS accepted
FROM (SELECT * EXCLUDE (citations), unnest(citations) AS link FROM register WHERE bid = $bid)
ORDER BY number, record
