-- Every record beside one bid: the day by which it must still hold, and the rows that rest on it.
WITH uses AS (
    SELECT
        citations.evidence_id,
        bool_or(citations.cited) AS cited,
        list(users.name ORDER BY users.number) AS rows
    FROM (SELECT DISTINCT version, evidence_id, cited FROM citations WHERE bid = $bid) AS citations
    JOIN (
        SELECT version, id AS name, number FROM pack_rows WHERE bid = $bid AND state = 'live'
        UNION ALL
        SELECT requirement, arg_max(title, revision), NULL FROM answers
        WHERE bid = $bid AND section IS NOT NULL GROUP BY requirement
    ) AS users USING (version)
    GROUP BY ALL
)

SELECT
    library.id, library.version, library.title, type, state, owner, source, approver_role, approved_on, verified_on,
    library.subject, library.standards, library.file_hash,
    review_due, expires_on, never_expires, least(expires_on, review_due) AS lapses_on, bid_dates.as_of, horizon,
    coalesce(uses.cited, false) AS cited,
    coalesce(uses.rows, []) AS rows
FROM library
JOIN bid_dates ON bid_dates.bid = $bid
LEFT JOIN uses ON uses.evidence_id = library.id
WHERE state <> 'retired'
ORDER BY lapses_on NULLS LAST, library.id
