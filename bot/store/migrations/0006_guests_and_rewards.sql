-- 1 where the bot is present only through a member's own install, and so has no way into the channel.
ALTER TABLE rounds ADD COLUMN guest INTEGER NOT NULL DEFAULT 0;
-- How many follow-ups a guest's token has been used for.
ALTER TABLE rounds ADD COLUMN follow_ups INTEGER NOT NULL DEFAULT 0;
-- A server may add the bot while such a table is open in one of its channels.
DROP INDEX rounds_one_per_channel;
CREATE UNIQUE INDEX rounds_one_per_channel ON rounds (channel_id, kind, guild_id)
    WHERE ended_at IS NULL AND kind IN ('shared', 'table');

-- The days in a row that end on `daily_day`.
ALTER TABLE wallets ADD COLUMN daily_streak INTEGER NOT NULL DEFAULT 1;
-- The chips that they were lately given for being broke, and when the last of those came.
ALTER TABLE wallets ADD COLUMN rescued BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN rescued_at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE forgotten ADD COLUMN rescued BIGINT NOT NULL DEFAULT 0;
ALTER TABLE forgotten ADD COLUMN rescued_at DOUBLE PRECISION NOT NULL DEFAULT 0;

-- A bit for each achievement: all that the member has, and those that this round earned them.
ALTER TABLE players ADD COLUMN achievements BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN earned BIGINT NOT NULL DEFAULT 0;

-- Who may hold a champion's role. Discord does not list a role's holders for this bot.
CREATE TABLE champions (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,         -- where managers are told if it cannot be taken back
    settled INTEGER NOT NULL,           -- 1 once Discord has given it, until it is to be taken
    trouble TEXT,                       -- why Discord would not give it
    PRIMARY KEY (guild_id, user_id, role_id)
) WITHOUT ROWID;
CREATE INDEX champions_by_member ON champions (user_id);
