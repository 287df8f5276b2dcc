-- A server has one tournament in each channel, so entries and jobs name theirs.
CREATE TABLE channel_tournaments (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    hands INTEGER NOT NULL,
    prize BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    rules TEXT NOT NULL,
    stage TEXT NOT NULL,
    counted_to DOUBLE PRECISION NOT NULL,
    message_id BIGINT,
    opened_at DOUBLE PRECISION NOT NULL,
    user_id BIGINT NOT NULL,            -- its starter, or 0 if they are not known or are forgotten
    is_official INTEGER NOT NULL,       -- 1 if a manager started it
    minutes INTEGER NOT NULL,
    repeat_days INTEGER NOT NULL,
    next_at DOUBLE PRECISION NOT NULL,
    unentered INTEGER NOT NULL,
    token TEXT,
    language TEXT NOT NULL,
    UNIQUE (guild_id, channel_id)
) WITHOUT ROWID;
INSERT INTO channel_tournaments
SELECT id, guild_id, channel_id, hands, prize, ends_at, rules, stage, counted_to, message_id,
    token_at, 0, 1, 0, 0, 0, 0, token, language
FROM tournaments;

CREATE TABLE tournament_entries (
    user_id BIGINT NOT NULL,            -- below zero, the mark of a member who is forgotten
    tournament_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    stack BIGINT NOT NULL CHECK (stack >= 0),  -- without what is staked
    staked BIGINT NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    series_id BIGINT,
    round_id BIGINT,                    -- their latest hand
    won BIGINT,                         -- a winner's share of the prize
    unpaid BIGINT NOT NULL DEFAULT 0,
    called_off_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, tournament_id)
) WITHOUT ROWID;
INSERT INTO tournament_entries
SELECT e.user_id, t.id, e.guild_id, e.stack, e.staked, e.played, e.series_id,
    (SELECT present_id FROM series WHERE id = e.series_id), e.won, e.unpaid, e.called_off_at
FROM entries e JOIN tournaments t ON t.guild_id = e.guild_id;

UPDATE jobs SET subject = COALESCE((SELECT id FROM tournaments WHERE guild_id = jobs.guild_id), 0)
WHERE kind IN ('close-tournament', 'show-board');

DROP TABLE entries;
DROP TABLE tournaments;
ALTER TABLE channel_tournaments RENAME TO tournaments;
ALTER TABLE tournament_entries RENAME TO entries;
CREATE INDEX entries_by_stack ON entries (guild_id, tournament_id, (stack + staked) DESC, user_id);
