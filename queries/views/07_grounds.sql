-- What each wording's answer rests on (its basis), and who accepted that.
--   answer: a person's own words   link: passages of evidence   commitment: the owner's word
WITH latest AS (
    FROM (FROM answers QUALIFY row_number() OVER (PARTITION BY bid, requirement ORDER BY revision DESC) = 1)
    WHERE text <> ''
),

-- A section's text that answers no row is accepted and checked as if it had a wording.
subjects AS (
    FROM wordings
    UNION ALL
    SELECT bid, requirement, false FROM latest WHERE section IS NOT NULL AND len(covers) = 0
),

rulings AS (
    FROM decided WHERE action IN ('accept_rows', 'reject_rows') AND version IN (SELECT version FROM subjects)
),

own_ruling AS (
    FROM rulings QUALIFY row_number() OVER (PARTITION BY bid, version ORDER BY seq DESC) = 1
),

accepted_links AS (
    SELECT
        bid, version, seq, person,
        from_json(detail -> 'citations', '[{"evidence_id": "VARCHAR", "evidence_version": "VARCHAR",
                                            "passage": "VARCHAR", "quote": "VARCHAR"}]') AS citations
    FROM own_ruling
    WHERE action = 'accept_rows' AND detail ->> 'basis' = 'link'
),

-- A link accepted on an earlier bid carries over while the words and the evidence versions are the same.
carried AS (
    SELECT wordings.bid, wordings.version, earlier.person, earlier.citations, earlier.bid AS carried_from
    FROM wordings
    JOIN bids AS this_bid ON this_bid.name = wordings.bid
    JOIN accepted_links AS earlier ON earlier.version = wordings.version
    JOIN bids AS earlier_bid ON earlier_bid.name = earlier.bid AND earlier_bid.number < this_bid.number
    ANTI JOIN own_ruling ON own_ruling.bid = wordings.bid AND own_ruling.version = wordings.version
    WHERE wordings.needs_proof AND NOT EXISTS (
        FROM unnest(earlier.citations) AS cited(citation)
        ANTI JOIN library ON library.version = citation.evidence_version AND library.state = 'approved'
    )
    QUALIFY row_number() OVER (PARTITION BY wordings.bid, wordings.version ORDER BY earlier.seq DESC) = 1
),

-- A section's text takes the place of the answers of the rows that it covers.
written AS (
    FROM (
        SELECT
            bid, version, text, citations, facts, author, section, written_at,
            unnest(if(len(covers) = 0, [requirement], covers)) AS requirement
        FROM latest
    )
    QUALIFY row_number() OVER (PARTITION BY bid, requirement ORDER BY section IS NULL, written_at DESC) = 1
),

-- Accepting an answer accepts the values that its facts had. A bid's own fact takes the place of the firm's.
stated AS (
    SELECT used.bid, requirement, list(key || ': ' || coalesce(own.value, firms.value, '') ORDER BY key) AS facts
    FROM (SELECT bid, requirement, unnest(facts) AS key FROM written) AS used
    LEFT JOIN current_facts AS own USING (bid, key)
    LEFT JOIN (SELECT key, value FROM current_facts WHERE bid IS NULL) AS firms USING (key)
    GROUP BY ALL
)

SELECT
    wordings.bid,
    wordings.version,
    CASE
        WHEN written.version IS NOT NULL THEN 'answer'
        WHEN wordings.needs_proof OR link.seq IS NOT NULL THEN 'link'
        ELSE 'commitment'
    END AS basis,
    basis <> 'link' AND ruling.detail ->> 'basis' = basis
        AND (ruling.detail ->> 'answer') IS NOT DISTINCT FROM written.version AS same_words,
    coalesce(stated.facts, []) AS answer_facts,
    same_words AND ruling.action = 'accept_rows'
        AND answer_facts IS DISTINCT FROM from_json(ruling.detail -> 'facts', '["VARCHAR"]') AS facts_changed,
    CASE
        WHEN basis = 'link' THEN coalesce(link.person, carried.person)
        WHEN same_words AND ruling.action = 'accept_rows' AND NOT facts_changed THEN ruling.person
    END AS accepted_by,
    if(same_words AND ruling.action = 'reject_rows', ruling.person || ' said no: ' || ruling.note, NULL) AS refusal,
    if(basis = 'link', carried.carried_from, NULL) AS carried_from,
    written.text AS answer,
    written.version AS answer_version,
    written.author,
    written.section AS text_of,
    coalesce(
        written.citations,
        list_transform(
            coalesce(link.citations, carried.citations),
            lambda c: {'evidence_id': c.evidence_id, 'passage': c.passage, 'quote': c.quote}
        )
    ) AS chosen
FROM subjects AS wordings
LEFT JOIN own_ruling AS ruling ON ruling.bid = wordings.bid AND ruling.version = wordings.version
LEFT JOIN accepted_links AS link ON link.bid = wordings.bid AND link.version = wordings.version
LEFT JOIN carried ON carried.bid = wordings.bid AND carried.version = wordings.version
LEFT JOIN written ON written.bid = wordings.bid AND written.requirement = wordings.version
LEFT JOIN stated ON stated.bid = wordings.bid AND stated.requirement = wordings.version
