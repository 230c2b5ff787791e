-- Changes whenever anything that a bid's draft or checks read does. It tells whether they must run again.
-- Each statement is remembered on its own, so a write repeats only those that read its table.

-- The day counts only through the horizon, so a new day before the closing date changes nothing.
SELECT hash(title, closing_date, questions_date, horizon, submitted_at) FROM bid_dates WHERE bid = $bid;
SELECT hash(brief) FROM bids WHERE name = $bid;
SELECT sum(hash(t)) FROM pack_files AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM file_clauses AS t WHERE file_hash IN (SELECT file_hash FROM pack_files WHERE bid = $bid);
SELECT sum(hash(t)) FROM requirements AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM candidates AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM assignments AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM answers AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM facts AS t WHERE bid = $bid OR bid IS NULL;
SELECT sum(hash(t)) FROM fact_requests AS t WHERE bid = $bid AND changed_in IS NOT NULL;
SELECT sum(hash(t)) FROM meeting_disputes AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM model_doubts AS t WHERE bid = $bid;
SELECT sum(hash(contract, last)) FILTER (last.fallback <> '')
FROM (
    SELECT contract, arg_max({'engine': engine, 'fallback': fallback}, id) AS last
    FROM agent_runs WHERE bid = $bid GROUP BY contract
);
SELECT sum(hash(t)) FROM work_packages AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM prices AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM price_rules AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM deviation_reasons AS t;
SELECT sum(hash(t)) FROM attachments AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM candidates_sealed AS t WHERE bid = $bid;
SELECT sum(hash(t)) FROM past_proposals AS t;
SELECT sum(hash(version, title, brief)) FROM builds JOIN bids ON name = bid
WHERE bids.number < (SELECT number FROM bids WHERE name = $bid);
SELECT sum(hash(t)) FROM evidence AS t;
SELECT sum(hash(t)) FROM passages AS t;
SELECT sum(hash(t)) FROM knowledge AS t;
SELECT sum(hash(t)) FROM outcomes AS t;
-- A bid with work of its own competes for people with every other.
SELECT sum(hash(t)) FROM work_packages AS t WHERE EXISTS (FROM work_packages WHERE bid = $bid);
SELECT sum(hash(seq)) FROM decisions
WHERE action IN (
    'set_plan', 'record_outcome', 'submit', 'second_estimate', 'settle_estimate', 'archive_bid', 'restore_bid'
) AND EXISTS (FROM work_packages WHERE bid = $bid);
SELECT sum(hash(t)) FROM settings AS t WHERE key LIKE 'firm%' OR key = 'template';
-- NULL unless the last check's results were edited since.
SELECT hash(digest)
FROM (FROM settings WHERE key = 'checked ' || $bid)
LEFT JOIN (FROM check_results WHERE bid = $bid) ON true
WHERE digest IS DISTINCT FROM value;
SELECT sum(hash(t)) FROM decisions AS t
WHERE action NOT IN ('sign_part', 'sign_build', 'set_signers', 'archive_bid', 'restore_bid') AND (
    bid = $bid
    OR action LIKE '%_evidence'
    OR action IN ('name_client', 'remove_past_proposal')
    OR action = 'confirm_assumption'
    OR action = 'set_knowledge'
    OR action IN ('accept_rows', 'reject_rows')
        AND bid IN (SELECT name FROM bids WHERE number < (SELECT number FROM bids WHERE name = $bid))
);
