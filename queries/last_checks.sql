-- Each bid's latest snapshot, with its readiness at the last thirty moves and as it was a week ago.
WITH trends AS (
    SELECT
        bid,
        list(readiness ORDER BY number)[-30:] AS trend,
        coalesce(
            arg_max(readiness, number) FILTER (checked_at < getvariable('today') - 6),
            arg_min(readiness, number)
        ) AS week_ago
    FROM progress
    GROUP BY bid
)

SELECT bid, marks, snapshot, trend, week_ago
FROM snapshots
JOIN trends USING (bid)
WHERE (bid, number) IN (SELECT (bid, max(number)) FROM snapshots GROUP BY bid)
