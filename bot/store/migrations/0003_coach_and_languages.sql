-- JSON: what the odds say of the seat's decisions. NULL until /stats has needed it.
ALTER TABLE seats ADD COLUMN grade TEXT;

CREATE TABLE practice (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    body TEXT NOT NULL,                 -- JSON: their present drill, totals and weak spots
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- Only a member's latest is kept in each server.
CREATE TABLE puzzle_answers (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    day INTEGER NOT NULL,               -- UTC, counted from 1970
    move TEXT NOT NULL,
    run_days INTEGER NOT NULL,
    run_solved INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_answers_by_day ON puzzle_answers (guild_id, day, move);

-- The leaderboard counts staked chips too, and every stake would still have to rewrite this.
DROP INDEX wallets_by_balance;

-- The Discord language of whoever opened the round, or made the appointment.
ALTER TABLE rounds ADD COLUMN language TEXT NOT NULL DEFAULT 'en-US';
ALTER TABLE appointments ADD COLUMN language TEXT NOT NULL DEFAULT 'en-US';
