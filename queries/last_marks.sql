-- What each bid's last check rested on.
SELECT bid, marks, (snapshot ->> 'horizon')::DATE AS horizon
FROM snapshots
WHERE (bid, number) IN (SELECT (bid, max(number)) FROM snapshots GROUP BY bid)
