"""The interactions already acted on."""

from bot.store.base import Db

_INSERT = "INSERT INTO receipts (id, received_at) VALUES (?, ?)"


def take(db: Db, interaction_id: int, now: float) -> bool:
    """True for the first caller with this id, in whichever process."""
    return bool(db.query(f"{_INSERT} ON CONFLICT DO NOTHING RETURNING id", interaction_id, now))


def take_or_fail(db: Db, interaction_id: int, now: float) -> None:
    """As `take` without the wait for an answer: if it is taken, the transaction is a Duplicate."""
    db.execute(_INSERT, interaction_id, now)


def prune(db: Db, before: float, limit: int) -> int:
    # Discord's ids grow with time, which saves an index on the hottest table.
    sql = """DELETE FROM receipts WHERE id IN (SELECT id FROM receipts ORDER BY id LIMIT ?)
             AND received_at < ? RETURNING id"""
    return len(db.query(sql, limit, before))
