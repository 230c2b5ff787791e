-- The current value of each fact. `bid` is NULL for one that holds in every bid.
SELECT bid, key, label, kind, value, owner, changed_in, source, author, set_at, revision, version
FROM current_facts
ORDER BY bid, key
