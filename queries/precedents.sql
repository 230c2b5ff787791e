-- The records that people accepted or rejected for each wording on earlier bids, latest choice only.
WITH choices AS (
    SELECT bid, version, seq, action = 'accept_rows' AS accepted,
        unnest(from_json(detail -> 'evidence', '["VARCHAR"]')) AS evidence_id
    FROM decided
    WHERE action IN ('accept_rows', 'reject_rows') AND seq > $after
        AND bid IN (SELECT name FROM bids WHERE number < (SELECT number FROM bids WHERE name = $own))
)

SELECT trim(any_value(lead_in || ' ' || text)) AS requirement, evidence_id, arg_max(accepted, seq) AS accepted
FROM choices
JOIN requirements USING (bid, version)
GROUP BY version, evidence_id
ORDER BY ALL
