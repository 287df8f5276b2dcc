-- A migration only adds, because the release before it is still running during a deploy.

-- The message in which the round that `next_id` names has taken this one's place.
ALTER TABLE rounds ADD COLUMN replaced_in BIGINT;
-- How often acting on its deadline has failed.
ALTER TABLE rounds ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rounds_open_by_channel ON rounds (channel_id, kind) WHERE ended_at IS NULL;
-- 1 on a member's first finished classic round, whose message says what else there is.
ALTER TABLE rounds ADD COLUMN welcomes INTEGER NOT NULL DEFAULT 0;

-- Their latest display name in that server.
ALTER TABLE players ADD COLUMN name TEXT;
CREATE INDEX wallets_by_worth ON wallets (guild_id, (balance + held) DESC, user_id);

-- What a member has chosen for every server.
CREATE TABLE members (
    user_id BIGINT PRIMARY KEY,
    layout TEXT NOT NULL
) WITHOUT ROWID;
