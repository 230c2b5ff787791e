-- The live rows with their final status. No record, no claim: accepting an answer does not prove what it claims.
WITH unproved AS (
    SELECT bid, id, arg_min(message, position) AS message, arg_min(next_action, position) AS remedy
    FROM (SELECT *, unnest(rows) AS id FROM (SELECT * EXCLUDE (id) FROM bid_findings))
    WHERE blocks AND "check" IN ('unsupported_claim', 'lapsed_certificate', 'unknown_person', 'placeholder', 'off_the_point')
    GROUP BY ALL
)

SELECT standings.* REPLACE (
    if(message IS NULL, status, 'partial') AS status,
    coalesce(message, reason) AS reason,
    coalesce(remedy, next_action) AS next_action
)
FROM standings
LEFT JOIN unproved
    ON unproved.bid = standings.bid AND unproved.id = if(basis = 'answer' AND status = 'compliant', standings.id, NULL)
