-- A row if the results of a bid's last check were edited since.
SELECT 1 FROM (FROM settings WHERE key = $key) LEFT JOIN (FROM check_results WHERE bid = $bid) ON true
WHERE digest IS DISTINCT FROM value
