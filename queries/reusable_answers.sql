-- The written answers that stand accepted on bids before this one, each with its question. The latest bid comes first.
WITH rulings AS (
    FROM decided
    WHERE action IN ('accept_rows', 'reject_rows')
        AND bid IN (SELECT name FROM bids WHERE number < (SELECT number FROM bids WHERE name = $own))
    QUALIFY row_number() OVER (PARTITION BY bid, version ORDER BY seq DESC) = 1
)

SELECT
    'the bid ' || bids.name AS source,
    trim(asked.lead_in || ' ' || asked.text) AS question,
    written.text,
    coalesce(bids.brief ->> 'client', '') AS client,
    bids.title
FROM rulings
JOIN bids ON bids.name = rulings.bid
JOIN (SELECT DISTINCT bid, version, lead_in, text FROM requirements) AS asked
    ON asked.bid = rulings.bid AND asked.version = rulings.version
JOIN (SELECT DISTINCT bid, version, text FROM answers) AS written
    ON written.bid = rulings.bid AND written.version = (detail ->> 'answer')
WHERE action = 'accept_rows'
ORDER BY bids.number DESC, question
