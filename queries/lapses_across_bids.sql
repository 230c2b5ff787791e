-- The hundred most pressing lapses that some bids' last checks found, each with the bids that it hits.
WITH found AS (
    SELECT bid, number, unnest(lapses, recursive := true)
    FROM snapshots
    WHERE bid IN (SELECT unnest($bids)) AND (bid, number) IN (SELECT (bid, max(number)) FROM snapshots GROUP BY bid)
)

SELECT
    record, max(title) AS title, max(owner) AS owner, cause, lapses_on,
    list({'bid': bid, 'rows': rows, 'blocks': blocks} ORDER BY NOT blocks, rows DESC, bid) AS hits,
    count(*) OVER () AS total
FROM found
GROUP BY record, cause, lapses_on
ORDER BY count(*) FILTER (blocks) DESC, lapses_on, sum(rows) DESC, record
LIMIT 100
