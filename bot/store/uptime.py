"""When each shard was last able to take moves, and the gaps in between."""

from bot.store.base import Db

# This stands among the shards from a restore until one of them next reports in.
RESTORED = -1


def last_seen(db: Db) -> dict[int, float]:
    return dict(db.query("SELECT id, seen_at FROM shards"))


def mark_seen(db: Db, shard_id: int, now: float) -> None:
    db.execute(
        """INSERT INTO shards (id, seen_at) VALUES (?, ?)
           ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at""",
        *(shard_id, now),
    )


def note_restore(db: Db) -> None:
    mark_seen(db, RESTORED, 0)


def clear_restore(db: Db) -> None:
    db.execute("DELETE FROM shards WHERE id = ?", RESTORED)


def add_outage(db: Db, shard_id: int, began_at: float, ended_at: float) -> None:
    db.execute(
        """INSERT INTO outages (shard_id, began_at, ended_at) VALUES (?, ?, ?)
           ON CONFLICT DO NOTHING""",
        *(shard_id, began_at, ended_at),
    )


def outages(db: Db, shard_id: int, ended_after: float) -> list[tuple[float, float]]:
    """When each began and ended."""
    sql = "SELECT began_at, ended_at FROM outages WHERE shard_id = ? AND ended_at > ?"
    return db.query(sql, shard_id, ended_after)


def seconds_within(outages: list[tuple[float, float]], start: float, end: float) -> float:
    return sum(max(0, min(ended_at, end) - max(began_at, start)) for began_at, ended_at in outages)


def next_login_turn(db: Db, application_id: int, now: float, gap: float, latest: float) -> float:
    """Reserve the moment `gap` after the last one; or now, if that is gone or past `latest`."""
    rows = db.query(
        """INSERT INTO login_turns AS last (application_id, next_at) VALUES (?, ?)
           ON CONFLICT (application_id) DO UPDATE SET next_at = CASE
               WHEN last.next_at + ? BETWEEN excluded.next_at AND ? THEN last.next_at + ?
               ELSE excluded.next_at END
           RETURNING next_at""",
        *(application_id, now, gap, latest, gap),
    )
    return float(rows[0][0])
