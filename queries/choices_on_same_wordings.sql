-- Changes when a record is accepted or rejected, on an earlier bid, for a wording that this bid has too.
SELECT sum(hash(seq, version)) AS choices
FROM decided
WHERE action IN ('accept_rows', 'reject_rows')
    AND version IN (SELECT version FROM requirements WHERE bid = $bid)
    AND bid IN (SELECT name FROM bids WHERE number < (SELECT number FROM bids WHERE name = $bid))
