-- Where each wording stands, why, and what to do next.
WITH cited AS (
    SELECT
        bid,
        version,
        list(
            {'evidence_id': evidence_id, 'evidence_version': evidence_version, 'title': title,
             'passage': passage, 'quote': quote, 'resolves': resolves, 'approved': resolves AND state = 'approved'}
            ORDER BY position
        ) AS citations,
        first(
            {'fault': fault, 'title': title, 'expires_on': expires_on, 'review_due': review_due}
            ORDER BY fault IS DISTINCT FROM 'expired', fault IS NULL, position
        ) AS worst
    FROM citations
    GROUP BY bid, version
),

best AS (
    SELECT bid, requirement AS version, status, reason, evidence_id, quote FROM suggestions WHERE preference = 1
),

situations AS (
    SELECT
        grounds.*,
        coalesce(cited.citations, []) AS citations,
        cited.worst,
        best.reason AS matched_because,
        if(best.status = 'gap', NULL, best.evidence_id) AS nearest,
        best.quote AS nearest_quote,
        CASE
            WHEN refusal IS NOT NULL THEN 'refused'
            WHEN cited.worst.fault IS NOT NULL THEN cited.worst.fault
            WHEN accepted_by IS NOT NULL THEN 'accepted'
            WHEN facts_changed THEN 'facts_changed'
            WHEN basis <> 'link' OR cited.citations IS NOT NULL THEN basis
            WHEN best.status = 'partial' THEN 'falls_short'
            ELSE 'nothing'
        END AS situation
    FROM grounds
    LEFT JOIN cited USING (bid, version)
    LEFT JOIN best USING (bid, version)
)

SELECT
    bid, version, basis, situation, accepted_by, refusal, carried_from, answer, answer_version, answer_facts, author,
    text_of, citations,
    coalesce(citations[1].evidence_id, if(basis = 'link', nearest, NULL)) AS evidence_id,
    coalesce(citations[1].quote, if(basis = 'link' AND nearest IS NOT NULL, nearest_quote, NULL)) AS quote,
    CASE
        WHEN situation = 'accepted' THEN 'compliant'
        WHEN situation IN ('expired', 'falls_short') THEN 'partial'
        WHEN situation IN ('refused', 'nothing', 'missing', 'rejected') THEN 'gap'
        ELSE 'needs_approval'
    END AS status,
    CASE situation
        WHEN 'accepted' THEN 'Accepted by ' || accepted_by || coalesce(' on the bid ' || carried_from, '') || '.'
        WHEN 'refused' THEN refusal
        WHEN 'missing' THEN 'The cited passage of “' || worst.title || '” is no longer in the library.'
        WHEN 'expired' THEN '“' || worst.title || '” is valid only until ' || strftime(worst.expires_on, '%-d %b %Y') || '.'
        WHEN 'past_review' THEN '“' || worst.title || '” is due for review on ' || strftime(worst.review_due, '%-d %b %Y') || '.'
        WHEN 'changed' THEN '“' || worst.title || '” has changed since it was approved.'
        WHEN 'unapproved' THEN '“' || worst.title || '” is not approved yet.'
        WHEN 'rejected' THEN '“' || worst.title || '” was rejected by its reviewer.'
        WHEN 'link' THEN matched_because
        WHEN 'falls_short' THEN matched_because
        WHEN 'answer' THEN 'An answer is written, and nobody has accepted it yet.'
        WHEN 'facts_changed' THEN 'A fact that the answer uses has changed since it was accepted.'
        WHEN 'commitment' THEN 'It needs no evidence, only its owner’s word.'
        ELSE 'Nothing in the library speaks to it.'
    END AS reason,
    CASE situation
        WHEN 'accepted' THEN ''
        WHEN 'refused' THEN 'Write what the firm can offer instead, or ask the buyer.'
        WHEN 'expired' THEN 'Renew the record, or drop the claim.'
        WHEN 'past_review' THEN 'Review the record and approve it again.'
        WHEN 'changed' THEN 'Approve the new version of the record.'
        WHEN 'unapproved' THEN 'Approve the record' || if(accepted_by IS NULL, ', then accept the row.', '.')
        WHEN 'link' THEN 'Read the passage, then accept or reject the link.'
        WHEN 'falls_short' THEN 'Add evidence that meets the condition, or write what the firm can offer.'
        WHEN 'answer' THEN 'Read the answer, then accept or reject it.'
        WHEN 'facts_changed' THEN 'Read the answer with the new value, then accept it again.'
        WHEN 'commitment' THEN 'Accept the commitment, or say why not.'
        WHEN 'nothing' THEN 'Add evidence, or write an answer.'
        ELSE 'Link other evidence, or drop the claim.'
    END AS next_action,
    -- What a person is shown, and so what their signature on the row covers.
    sha256(to_json({
        'row': version, 'basis': basis, 'answer': answer_version, 'facts': answer_facts,
        'citations': list_transform(citations, lambda c: [c.evidence_version, c.passage, c.quote])
    })) AS proposal
FROM situations
