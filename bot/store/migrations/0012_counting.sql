CREATE TABLE counting (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    progress TEXT NOT NULL,             -- JSON: their practice shoe, step and scores
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
