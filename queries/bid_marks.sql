-- For every bid at once, counts that move whenever its next check could find something else.
-- The tables only grow, so counting them is enough. build_inputs.sql is the exact test, for one bid.
WITH written(bid, source) AS (
    SELECT bid, 'work' FROM pack_files
    UNION ALL SELECT bid, 'work' FROM requirements
    UNION ALL SELECT bid, 'work' FROM answers
    UNION ALL SELECT bid, 'work' FROM facts
    UNION ALL SELECT bid, 'work' FROM fact_requests WHERE changed_in IS NOT NULL
    UNION ALL SELECT bid, 'work' FROM prices
    UNION ALL SELECT bid, 'work' FROM attachments
    UNION ALL SELECT bid, 'work' FROM candidates_sealed
    UNION ALL SELECT bid, 'work' FROM meeting_turns
    UNION ALL SELECT bid, 'work' FROM model_doubts
    UNION ALL SELECT bid, 'work' FROM agent_runs WHERE contract IS NOT NULL
    UNION ALL SELECT bid, 'package' FROM work_packages
    UNION ALL SELECT bid, 'build' FROM builds
    UNION ALL SELECT NULL, 'work' FROM evidence
    UNION ALL SELECT NULL, 'work' FROM knowledge
    UNION ALL SELECT NULL, 'work' FROM outcomes
    UNION ALL SELECT NULL, 'work' FROM past_proposals
    UNION ALL SELECT bid, action FROM decisions
),

counts AS (
    SELECT
        bid,
        count(*) FILTER (source NOT IN (
            'build', 'sign_part', 'sign_build', 'set_signers', 'archive_bid', 'restore_bid',
            'add_person', 'invite', 'join', 'change_roles', 'set_model', 'set_budget'
        )) AS own,
        count(*) FILTER (source IN ('build', 'accept_rows', 'reject_rows', 'name_client')) AS lent,
        count(*) FILTER (source = 'package') AS packages,
        count(*) FILTER (source IN (
            'package', 'set_plan', 'submit', 'second_estimate', 'settle_estimate', 'archive_bid', 'restore_bid'
        )) AS staffing
    FROM written
    GROUP BY bid
)

SELECT
    name AS bid,
    hash(own, title, brief_inputs)::VARCHAR AS own,
    hash(
        (SELECT own FROM counts WHERE bid IS NULL),
        (SELECT sum(hash(key, value)) FROM settings WHERE key LIKE 'firm%' OR key = 'template')
    )::VARCHAR AS firm,
    hash(
        sum(lent) OVER (ORDER BY number ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING),
        if(packages > 0, sum(staffing) OVER (), 0)
    )::VARCHAR AS others,
    (SELECT coalesce(max(seq), 0) FROM decisions) AS decisions
FROM bids
LEFT JOIN counts ON counts.bid = bids.name
