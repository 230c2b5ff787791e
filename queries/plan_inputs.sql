-- Changes whenever anything that a bid's plan, or a fact derived from it, rests on does. NULL if it never had work.
-- Its estimates rest on other bids' outcomes too.
SELECT if(EXISTS (FROM work_packages WHERE bid = $own), [
    (SELECT sum(hash(t)) FROM work_packages AS t WHERE bid = $own),
    (SELECT sum(hash(revision)) FROM prices WHERE bid = $own),
    (SELECT sum(hash(t)) FROM pack_files AS t WHERE bid = $own),
    (SELECT sum(hash(t)) FROM facts AS t WHERE bid = $own OR bid IS NULL),
    (SELECT sum(hash(version)) FROM knowledge),
    (SELECT sum(hash(t)) FROM outcomes AS t),
    (
        SELECT sum(hash(seq)) FROM decisions
        WHERE action IN (
            'set_plan', 'second_estimate', 'settle_estimate', 'move_date', 'accept_changes', 'correct_file'
        ) AND bid = $own
    )
]::VARCHAR, NULL) AS inputs
