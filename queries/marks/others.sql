-- Changes whenever anything of other bids' does that a bid's draft or checks read. With no $own, it is for every bid.

-- What was written for earlier bids, and for whom.
SELECT later.name AS bid, sum(hash(earlier.name, earlier.title, earlier.brief ->> 'client', written))
FROM bids AS later
JOIN bids AS earlier ON earlier.number < later.number
JOIN (SELECT bid AS name, arg_max(snapshot ->> 'written', number) AS written FROM snapshots GROUP BY bid) AS checked
    ON checked.name = earlier.name
WHERE later.name = coalesce($own, later.name)
GROUP BY later.name;
-- A layout that was confirmed on any bid is proposed for the same form in every other.
SELECT name AS bid, (SELECT sum(hash(seq)) FROM decisions WHERE action IN ('name_client', 'confirm_form'))
FROM bids WHERE name = coalesce($own, name);
-- What was decided on earlier bids about the same wordings.
SELECT asked.bid, sum(hash(seq, version))
FROM (SELECT bid, version FROM requirements WHERE bid = coalesce($bid, bid)) AS asked
JOIN (SELECT bid, seq, version FROM decided WHERE action IN ('accept_rows', 'reject_rows')) AS ruled USING (version)
JOIN bids AS later ON later.name = asked.bid
JOIN bids AS earlier ON earlier.name = ruled.bid AND earlier.number < later.number
GROUP BY asked.bid;
-- A bid with work of its own competes for people with every other, so all that their plans rest on counts.
WITH working AS (SELECT DISTINCT bid FROM work_packages)
SELECT bid, hash(
    (SELECT sum(hash(t)) FROM work_packages AS t),
    (SELECT sum(hash(bid, revision)) FROM prices SEMI JOIN working USING (bid)),
    (SELECT sum(hash(bid, received, file_hash)) FROM pack_files SEMI JOIN working USING (bid)),
    (SELECT sum(hash(bid, key, revision)) FROM facts SEMI JOIN working USING (bid)),
    (
        SELECT sum(hash(seq)) FROM decisions
        WHERE action IN (
            'set_plan', 'second_estimate', 'settle_estimate', 'move_date', 'accept_changes', 'correct_file',
            'submit', 'record_outcome', 'archive_bid', 'restore_bid'
        ) AND bid IN (FROM working)
    )
)
FROM working WHERE bid = coalesce($own, bid);
