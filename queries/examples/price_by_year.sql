-- What the buyer is quoted for each package in each year, before tax.
SELECT 'Year ' || year AS year, description, sum(amount) AS amount, currency, bid
FROM quoted_prices
GROUP BY ALL
ORDER BY ALL
