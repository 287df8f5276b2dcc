-- When each member last used /forget and each server was last erased, under a hash of the id.
-- They are never pruned, because a backup of any age may be restored.
CREATE TABLE deletions (
    mark TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;
-- Until now a deletion left only the marks of the member's wallets.
INSERT INTO deletions SELECT mark, at FROM forgotten;

-- The bot's processes on PostgreSQL that have not stopped cleanly, each under its first shard.
CREATE TABLE processes (
    shard_id INTEGER PRIMARY KEY,
    host TEXT NOT NULL,
    pid BIGINT NOT NULL,
    started_at DOUBLE PRECISION NOT NULL
) WITHOUT ROWID;
