-- How many things each person decided, day by day.
SELECT signed_at::DATE AS day, person, sum(len(subjects)) AS decided
FROM decisions
GROUP BY ALL
ORDER BY day, person
