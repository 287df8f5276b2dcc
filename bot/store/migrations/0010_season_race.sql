-- Their net winnings against the dealer plus their prizes, and their rounds with a bet, in the
-- season that began once this many had ended.
ALTER TABLE players ADD COLUMN season INTEGER;
ALTER TABLE players ADD COLUMN season_net BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN season_rounds INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_season ON players (guild_id, season, season_net DESC, user_id, season_rounds)
    WHERE season_rounds >= 10;

ALTER TABLE players ADD COLUMN tournament_wins INTEGER NOT NULL DEFAULT 0;

-- What a forgotten member had lost in a season that is still open, under the hash of their wallet.
CREATE TABLE forgotten_losses (
    mark TEXT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    season INTEGER NOT NULL,
    net BIGINT NOT NULL,
    kept_until DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;

-- A server's seasons up to this number are ranked by chips. That includes an open one in which
-- somebody has played, because its winnings so far were not counted.
CREATE TABLE chip_seasons (
    guild_id BIGINT PRIMARY KEY,
    last_number INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO chip_seasons SELECT guild_id, MAX(number) FROM (
    SELECT guild_id, number FROM seasons
    UNION ALL SELECT guild_id, played_in + 1 FROM wallets WHERE played_in IS NOT NULL
) AS played WHERE guild_id > 0 GROUP BY guild_id;
