"""The interactions already acted on."""

from bot.store.base import Db


def take(db: Db, interaction_id: int, now: float) -> bool:
    """True for the first caller with this id, in whichever process."""
    sql = "INSERT INTO receipts (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING id"
    return bool(db.query(sql, interaction_id, now))


def prune(db: Db, before: float, limit: int) -> int:
    # Discord's ids grow with time, which saves an index on the hottest table.
    sql = """DELETE FROM receipts WHERE id IN (SELECT id FROM receipts ORDER BY id LIMIT ?)
             AND at < ? RETURNING id"""
    return len(db.query(sql, limit, before))
