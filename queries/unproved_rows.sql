-- The gaps and partial rows that evidence could close, each with the nearest record and what that one meets.
SELECT
    register.bid, register.id, register.version, ref, section, trim(lead_in || ' ' || text) AS wording, topic,
    kind = 'knockout' AS knockout, kind = 'question' AS question,
    strength = 'mandatory' AS mandatory, register.status = 'partial' AS partial,
    register.reason, owner_role, register.owner, bid_dates.closing_date,
    situation = 'expired' AS lapsed,
    library.id AS record, library.title AS record_title, library.owner AS record_owner,
    coalesce(met.wanted, []) AS met
FROM register
JOIN bid_dates USING (bid)
LEFT JOIN (SELECT bid, version, arg_min(evidence_id, position) AS id FROM citations WHERE fault = 'expired' GROUP BY ALL)
    AS expired USING (bid, version)
LEFT JOIN library ON library.id = coalesce(expired.id, register.evidence_id)
LEFT JOIN (
    SELECT bid, requirement AS version, list(condition.wanted) AS wanted
    FROM (
        SELECT bid, requirement, unnest(from_json(conditions, '[{"wanted": "VARCHAR", "met": "BOOLEAN"}]')) AS condition
        FROM suggestions
        WHERE offered AND bid = $bid
    )
    WHERE condition.met
    GROUP BY ALL
) AS met USING (bid, version)
WHERE register.bid = $bid AND register.status IN ('gap', 'partial') AND basis = 'link'
ORDER BY register.number
