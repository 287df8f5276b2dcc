CREATE TABLE counting (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    progress TEXT NOT NULL,             -- JSON: their practice shoe, step and scores
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- A move from the chart is no longer a mistake, so grades that list any are worked out again.
UPDATE seats SET grading = NULL WHERE substr(grading, length(grading) - 2) <> '[]]';
