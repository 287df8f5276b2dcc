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

-- A series: the round before, whose result stays in view, and a match's score as JSON.
ALTER TABLE rounds ADD COLUMN previous_id BIGINT;
ALTER TABLE rounds ADD COLUMN series TEXT;
-- The round's latest message; or, until that is pressed, the interaction that posted it.
ALTER TABLE rounds ADD COLUMN message_id BIGINT;
ALTER TABLE rounds ADD COLUMN posted_after BIGINT;
-- When the silent player will be pinged, and then what can clear that ping away.
ALTER TABLE rounds ADD COLUMN ping_at DOUBLE PRECISION;
ALTER TABLE rounds ADD COLUMN ping_token TEXT;
ALTER TABLE rounds ADD COLUMN ping_message_id BIGINT;
CREATE INDEX rounds_by_ping ON rounds (ping_at) WHERE ping_at IS NOT NULL;

-- Who has a seat at a channel's table, whether or not they are in its present round.
CREATE TABLE sitters (
    channel_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    bet BIGINT NOT NULL CHECK (bet >= 0),
    plan TEXT NOT NULL,
    missed INTEGER NOT NULL,
    PRIMARY KEY (channel_id, user_id)
) WITHOUT ROWID;
CREATE INDEX sitters_by_member ON sitters (user_id);

-- Hands of duels between two members, from each one's side.
CREATE TABLE rivalries (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    rival_id BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, rival_id)
) WITHOUT ROWID;
CREATE INDEX rivalries_by_rival ON rivalries (rival_id);
