-- Changes whenever anything of a bid's own does that its draft or checks read. With no $bid, it is for every bid.
-- Each statement is remembered on its own, so a write repeats only those that read its table.
SELECT bid, hash(title, closing_date, questions_date, submitted_at) FROM bid_dates WHERE bid = coalesce($bid, bid);
SELECT name AS bid, hash(brief) FROM bids WHERE name = coalesce($bid, name);
SELECT bid, sum(hash(t)) FROM pack_files AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM pack_files JOIN file_clauses AS t USING (file_hash)
WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM requirements AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM candidates AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
-- Dropping a model's judgements deletes the matching, so that the rules match again.
SELECT bid, 1 FROM matchings WHERE bid = coalesce($bid, bid);
SELECT bid, sum(hash(t)) FROM assignments AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM answers AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM facts AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM fact_requests AS t WHERE bid = coalesce($bid, bid) AND changed_in IS NOT NULL GROUP BY bid;
SELECT bid, sum(hash(t)) FROM meeting_disputes AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM model_doubts AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(contract, last))
FROM (
    SELECT bid, contract, arg_max({'engine': engine, 'fallback': fallback}, id) AS last
    FROM agent_runs WHERE bid = coalesce($bid, bid) GROUP BY bid, contract
)
WHERE last.fallback <> '' GROUP BY bid;
SELECT bid, sum(hash(t)) FROM work_packages AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM prices AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM price_rules AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM attachments AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
SELECT bid, sum(hash(t)) FROM candidates_sealed AS t WHERE bid = coalesce($bid, bid) GROUP BY bid;
-- A signature stands for all that its decision says, and the checks verify the log.
SELECT bid, sum(hash(seq, signature)) FROM decisions
WHERE bid = coalesce($bid, bid) AND action NOT IN ('sign_part', 'sign_build', 'set_signers', 'archive_bid', 'restore_bid')
GROUP BY bid;
