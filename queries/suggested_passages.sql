-- The whole passage behind each suggestion that people have not ruled out.
SELECT DISTINCT requirement, rank, evidence_id, library.title, passages.text, status, needed, conditions
FROM suggestions
JOIN library ON library.id = evidence_id
JOIN passages ON passages.version = library.version AND passages.hash = passage
WHERE bid = $bid
ORDER BY requirement, rank
