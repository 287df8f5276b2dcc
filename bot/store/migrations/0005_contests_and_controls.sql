-- The step at which the player on turn last had a hint.
ALTER TABLE rounds ADD COLUMN hinted_step INTEGER;

-- A tournament that is open keeps its rules, under which any bet goes.
ALTER TABLE tournaments ADD COLUMN min_bet BIGINT NOT NULL DEFAULT 1;
ALTER TABLE tournaments ADD COLUMN max_bet BIGINT NOT NULL DEFAULT 9007199254740991;
-- Its message. The token edits it for 15 minutes, and the first such edit tells its id.
ALTER TABLE tournaments ADD COLUMN token TEXT;
ALTER TABLE tournaments ADD COLUMN token_at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN language TEXT NOT NULL DEFAULT 'en-US';
ALTER TABLE tournaments ADD COLUMN message_id BIGINT;

-- The last season in which the member finished a round for chips, or won a prize.
ALTER TABLE wallets ADD COLUMN played_in INTEGER;
-- Where the ledger no longer reaches back to the season's start, any result counts.
UPDATE wallets SET played_in = season WHERE COALESCE(
    (SELECT reason IN ('payout', 'prize') FROM ledger l
     WHERE l.user_id = wallets.user_id AND l.guild_id = wallets.guild_id
     AND reason IN ('start', 'season', 'payout', 'prize') ORDER BY entry DESC LIMIT 1),
    EXISTS (SELECT 1 FROM records r
            WHERE r.user_id = wallets.user_id AND r.guild_id = wallets.guild_id)
);
DROP INDEX wallets_by_worth;
CREATE INDEX wallets_by_worth ON wallets (guild_id, played_in, (balance + held) DESC, user_id);

-- What they had lost to the dealer in their last week of play, and when all of this is deleted.
ALTER TABLE forgotten ADD COLUMN week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE forgotten ADD COLUMN week_net BIGINT NOT NULL DEFAULT 0;
ALTER TABLE forgotten ADD COLUMN kept_until DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE forgotten SET kept_until = at + 7 * 86400;

-- One command can change several settings, and each has a line.
CREATE TABLE audit_lines (
    guild_id BIGINT NOT NULL,
    id BIGINT NOT NULL,                 -- the interaction
    line INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    manager_id BIGINT NOT NULL,
    deed TEXT NOT NULL,
    member_id BIGINT,
    chips BIGINT,
    setting TEXT,                       -- JSON: its name, its old value and its new one
    PRIMARY KEY (guild_id, id, line)
) WITHOUT ROWID;
INSERT INTO audit_lines
SELECT guild_id, id, 0, at, manager_id, deed, member_id, chips, NULL FROM audit_log;
DROP TABLE audit_log;
ALTER TABLE audit_lines RENAME TO audit_log;
CREATE INDEX audit_log_by_time ON audit_log (at);

-- A break from betting, or a challenger's wait to ping a member again. A hash stands in for the
-- ids, because these outlast /forget.
CREATE TABLE cooldowns (
    mark TEXT PRIMARY KEY,
    ends_at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;
CREATE INDEX cooldowns_by_end ON cooldowns (ends_at);
