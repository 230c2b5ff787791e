-- What each agent did, and what it cost.
SELECT id, bid, role, engine, summary, rows_written, started_at, seconds, tokens, cost, inputs, fallback
FROM agent_runs
ORDER BY id
