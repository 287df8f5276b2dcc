-- A migration only adds, because the release before it is still running during a deploy.

-- The message in which the round that `next_id` names has taken this one's place.
ALTER TABLE rounds ADD COLUMN replaced_in BIGINT;
-- How often acting on its deadline has failed.
ALTER TABLE rounds ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rounds_open_by_channel ON rounds (channel_id, kind) WHERE ended_at IS NULL;
