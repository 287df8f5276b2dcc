-- A member's rounds are listed in the order that they ended, which their ids do not give.
ALTER TABLE seats ADD COLUMN closed_at DOUBLE PRECISION;
UPDATE seats SET closed_at = (SELECT ended_at FROM rounds WHERE rounds.id = seats.round_id)
WHERE open = 0;
DROP INDEX seats_closed;
CREATE INDEX seats_closed ON seats (user_id, closed_at, round_id) WHERE open = 0;

-- The right decisions in a row with which their deleted rounds ended.
ALTER TABLE players ADD COLUMN right_run INTEGER NOT NULL DEFAULT 0;

-- The latest missed day that a streak has been forgiven.
ALTER TABLE wallets ADD COLUMN forgiven_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_answers ADD COLUMN forgiven_day INTEGER NOT NULL DEFAULT 0;

-- When a job that has been put off, or has more steps to take, first fell due.
ALTER TABLE jobs ADD COLUMN fell_due_at DOUBLE PRECISION;
-- JSON: the winners who have yet to hear of a result that waits to be posted.
ALTER TABLE jobs ADD COLUMN untold TEXT;

-- Outages before this have been made up for already.
ALTER TABLE tournaments ADD COLUMN counted_to DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE tournaments SET counted_to = (id >> 22) / 1000 + 1420070400;
-- When the bot last called off one of the entrant's hands.
ALTER TABLE entries ADD COLUMN called_off_at DOUBLE PRECISION NOT NULL DEFAULT 0;

-- A restore was recorded as a stop that had begun in 1970. It is now a row for shard -1.
UPDATE shards SET id = -1 WHERE seen_at = 0;
DELETE FROM outages WHERE began_at = 0;

-- A job about one round now holds the lock of its channel.
UPDATE jobs SET channel_id = COALESCE((SELECT channel_id FROM rounds WHERE id = jobs.subject), 0)
WHERE kind IN ('step-out', 'post-call-off');

-- Every tournament has the same limits.
ALTER TABLE tournaments DROP COLUMN min_bet;
ALTER TABLE tournaments DROP COLUMN max_bet;
