-- The sections that the buyer scores, heaviest first, and how far each has got.
SELECT title, stage, weight, words, owner, criterion, bid
FROM sections
WHERE weight IS NOT NULL
ORDER BY weight DESC, position
