-- The release before does not check the schema's version, and may still be running. Its requests,
-- deadlines, jobs and pruning each name one of these, and so fail once this has committed.
ALTER TABLE receipts RENAME COLUMN taken_at TO received_at;
ALTER TABLE rounds RENAME COLUMN welcomes TO is_first_classic;
ALTER TABLE jobs RENAME COLUMN failures TO failed_tries;

-- One row, which a database shares with its backups and with no other.
CREATE TABLE origin (
    id TEXT PRIMARY KEY,
    is_older INTEGER NOT NULL           -- 1 if it had members before this, and so backups with none
) WITHOUT ROWID;
INSERT INTO origin SELECT CAST(random() AS TEXT), COUNT(*) FROM (
    SELECT 1 WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM wallets)
        OR EXISTS (SELECT 1 FROM forgotten)
) AS used;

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
