-- The rows that end a bid if they fail, and that nobody has confirmed.
SELECT bid, id, ref, text, status, owner, next_action
FROM requirements
WHERE kind = 'knockout' AND status <> 'compliant'
