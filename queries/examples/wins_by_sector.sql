-- How past deals ended, sector by sector.
SELECT coalesce(nullif(sector, ''), 'Not given') AS sector, outcome, count(*) AS deals
FROM outcomes
GROUP BY ALL
ORDER BY ALL
