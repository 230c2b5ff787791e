-- How many rows of each section have each status.
SELECT section, status, count(*) AS rows
FROM requirements
GROUP BY section, status
ORDER BY sum(count(*)) OVER (PARTITION BY section) DESC, section, status
