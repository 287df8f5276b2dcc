-- One text serves SQLite and PostgreSQL, where WITHOUT ROWID is left out.
-- Times are seconds since 1970. Guild 0 stands for direct messages, user 0 for a forgotten member.

-- A round's cards are not stored: they are a replay of its rules, seed, salt and moves.
CREATE TABLE rounds (
    id BIGINT PRIMARY KEY,              -- the interaction that opened it
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    hints INTEGER NOT NULL,
    bet BIGINT NOT NULL CHECK (bet >= 0),
    seed TEXT NOT NULL,
    invited_id BIGINT,
    status TEXT NOT NULL,
    salt BIGINT,                        -- the interaction that dealt it
    moves TEXT NOT NULL,
    deadline DOUBLE PRECISION,
    counted_to DOUBLE PRECISION NOT NULL,  -- outages before this are in the deadline already
    token TEXT,                         -- edits the round's latest message, for 15 minutes
    token_at DOUBLE PRECISION NOT NULL,
    next_id BIGINT,                     -- the round that its Play again or Rematch opened
    ended_at DOUBLE PRECISION,
    CHECK ((deadline IS NULL) <> (ended_at IS NULL))
) WITHOUT ROWID;
CREATE UNIQUE INDEX rounds_one_per_channel ON rounds (channel_id, kind)
    WHERE ended_at IS NULL AND kind IN ('shared', 'table');
CREATE INDEX rounds_by_deadline ON rounds (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX rounds_by_end ON rounds (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX rounds_by_invited ON rounds (invited_id) WHERE invited_id IS NOT NULL;

CREATE TABLE seats (
    round_id BIGINT NOT NULL REFERENCES rounds (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,            -- gives the order, and may have gaps
    user_id BIGINT NOT NULL,
    bet BIGINT NOT NULL CHECK (bet >= 0),
    channel_id BIGINT,                  -- NULL for a shared round's opener, who may play another
    open INTEGER NOT NULL,
    final_balance BIGINT,
    PRIMARY KEY (round_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX seats_one_per_channel ON seats (user_id, channel_id) WHERE open = 1;
CREATE INDEX seats_closed ON seats (user_id) WHERE open = 0;

-- Interactions already acted on, because Discord may deliver one several times.
CREATE TABLE receipts (
    id BIGINT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;

CREATE TABLE players (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    next_seed TEXT,                     -- NULL after a restore, until it is asked for
    last_round_id BIGINT,
    wins BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX players_by_wins ON players (guild_id, wins DESC, user_id);

CREATE TABLE records (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    streak BIGINT NOT NULL,             -- wins in a row, or losses below zero
    best_streak BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, game)
) WITHOUT ROWID;

CREATE TABLE wallets (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    balance BIGINT NOT NULL DEFAULT 0 CHECK (balance >= 0),
    held BIGINT NOT NULL DEFAULT 0 CHECK (held >= 0),  -- staked in open rounds, on top of the balance
    carried BIGINT NOT NULL DEFAULT 0,  -- the sum of its pruned ledger rows
    entries BIGINT NOT NULL DEFAULT 0,
    daily_day BIGINT NOT NULL,          -- the UTC day, counted from 1970, of the last /daily
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX wallets_by_balance ON wallets (guild_id, balance DESC, user_id);

CREATE TABLE ledger (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    entry BIGINT NOT NULL,
    reason TEXT NOT NULL,
    round_id BIGINT,
    amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, guild_id, entry)
) WITHOUT ROWID;
CREATE INDEX ledger_by_time ON ledger (at);

-- What is briefly kept of a forgotten wallet, so that /forget mints no chips.
CREATE TABLE forgotten (
    mark TEXT PRIMARY KEY,
    balance BIGINT NOT NULL,
    daily_day BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;

CREATE TABLE settings (
    guild_id BIGINT PRIMARY KEY,
    body TEXT NOT NULL                  -- JSON: only what the server has changed
) WITHOUT ROWID;

CREATE TABLE shards (
    id INTEGER PRIMARY KEY,
    seen_at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;

CREATE TABLE outages (
    shard_id INTEGER NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    began_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (shard_id, ended_at)
) WITHOUT ROWID;

-- Where this application's slash commands are registered. Guild 0 stands for everywhere.
CREATE TABLE registrations (
    application_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    claimed_at DOUBLE PRECISION,        -- set while a process is sending them to Discord
    PRIMARY KEY (application_id, guild_id)
) WITHOUT ROWID;

-- When the next shard may log in, for processes that start together.
CREATE TABLE login_turns (
    application_id BIGINT PRIMARY KEY,
    turn_at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;
