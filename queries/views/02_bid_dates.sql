-- Each bid's dates, and its horizon: the day until which its evidence must hold.
WITH rulings AS (
    SELECT
        bid,
        arg_max((detail ->> 'date')::DATE, seq) FILTER (action = 'move_date' AND subject = 'closing') AS closing_date,
        arg_max((detail ->> 'date')::DATE, seq) FILTER (action = 'move_date' AND subject = 'questions') AS questions_date,
        max(signed_at) FILTER (action = 'submit') AS submitted_at,
        arg_max((detail ->> 'judged_on')::DATE, seq) FILTER (action = 'submit') AS judged_on,
        arg_max_null(if(action = 'archive_bid', signed_at, NULL), seq)
            FILTER (action IN ('archive_bid', 'restore_bid')) AS archived_at
    FROM decided
    WHERE action IN ('move_date', 'submit', 'archive_bid', 'restore_bid')
    GROUP BY bid
),

dated AS (
    SELECT
        bids.name AS bid,
        bids.number,
        bids.title,
        coalesce(rulings.closing_date, bids.closing_date) AS closing_date,
        coalesce(rulings.questions_date, bids.questions_date) AS questions_date,
        coalesce(rulings.judged_on, getvariable('as_of'), bids.as_of, getvariable('today')) AS as_of,
        bids.as_of AS pinned_to,
        rulings.submitted_at,
        rulings.archived_at
    FROM bids
    LEFT JOIN rulings ON rulings.bid = bids.name
)

SELECT *, closing_date - as_of AS days_left, greatest(as_of, closing_date) AS horizon
FROM dated
