-- A migration only adds, because the release before it is still running during a deploy.

-- The message in which the round that `next_id` names has taken this one's place.
ALTER TABLE rounds ADD COLUMN replaced_in BIGINT;
-- How often acting on its deadline has failed.
ALTER TABLE rounds ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rounds_by_place ON rounds (guild_id, ended_at, channel_id);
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

-- A series: the round before, whose result stays in view, and a match's score as JSON or a
-- tournament's id.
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
    round_id BIGINT NOT NULL,           -- the table's present one; with any other the row is stale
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

-- Their net winnings against the dealer in one week, counted in weeks from 1970.
ALTER TABLE players ADD COLUMN week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN week_net BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_week ON players (guild_id, week, week_net DESC, user_id) WHERE week_net > 0;

-- How many seasons had ended when the wallet last began again.
ALTER TABLE wallets ADD COLUMN season INTEGER NOT NULL DEFAULT 0;
CREATE INDEX wallets_by_season ON wallets (guild_id, season, user_id);
-- So that a server's erasure finds these too.
ALTER TABLE forgotten ADD COLUMN guild_id BIGINT;

CREATE TABLE seasons (
    guild_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    starting_chips BIGINT NOT NULL,     -- what each wallet began the next one with
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

CREATE TABLE season_tops (
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    line INTEGER NOT NULL,
    user_id BIGINT NOT NULL,
    score BIGINT NOT NULL,
    PRIMARY KEY (guild_id, season, line)
) WITHOUT ROWID;
CREATE INDEX season_tops_by_member ON season_tops (user_id);

CREATE TABLE bans (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- What managers have done.
CREATE TABLE acts (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,                 -- the interaction
    at DOUBLE PRECISION NOT NULL,
    manager_id BIGINT NOT NULL,
    deed TEXT NOT NULL,
    member_id BIGINT,
    chips BIGINT,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;
CREATE INDEX acts_by_time ON acts (at);

-- What falls due for a whole server. A round's deadline is a column of its own.
CREATE TABLE appointments (
    guild_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    channel_id BIGINT NOT NULL,         -- the one to tell
    failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, purpose)
) WITHOUT ROWID;
CREATE INDEX appointments_by_time ON appointments (due_at);

-- Each server's latest tournament, and its entries.
CREATE TABLE tournaments (
    guild_id BIGINT PRIMARY KEY,
    id BIGINT NOT NULL,                 -- the interaction that started it
    channel_id BIGINT NOT NULL,
    hands INTEGER NOT NULL,
    prize BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    rules TEXT NOT NULL,
    stage TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE entries (
    user_id BIGINT NOT NULL,            -- below zero, the mark of a member who is forgotten
    guild_id BIGINT NOT NULL,
    stack BIGINT NOT NULL CHECK (stack >= 0),  -- without what is staked
    staked BIGINT NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    round_id BIGINT,                    -- their latest hand
    won BIGINT,                         -- a winner's share of the prize
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX entries_by_stack ON entries (guild_id, (stack + staked) DESC, user_id);
