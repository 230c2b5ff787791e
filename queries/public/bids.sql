-- Every bid, with its dates.
SELECT bid, bid_dates.title, created_at, bid_dates.closing_date, bid_dates.questions_date, days_left, submitted_at,
    archived_at
FROM bid_dates
JOIN bids ON bids.name = bid
ORDER BY bids.number
