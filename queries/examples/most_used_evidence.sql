-- The records that most rows rest on, and when each lapses.
SELECT title, state, count(*) AS rows, least(expiry, review_due) AS lapses_on
FROM requirements
JOIN evidence ON evidence.id = evidence_id
GROUP BY evidence.id, title, state, lapses_on
ORDER BY rows DESC, title
LIMIT 25
