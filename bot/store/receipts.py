"""The interactions already acted on."""

from bot.store.base import Db


def take(db: Db, interaction_id: int, now: float) -> bool:
    """True for the first caller with this id, in whichever process."""
    sql = "INSERT INTO receipts (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING"
    return db.execute(sql, interaction_id, now) == 1


def prune(db: Db, before: float, limit: int) -> int:
    # Discord's ids grow with time, which saves an index on the hottest table.
    return db.execute(
        "DELETE FROM receipts WHERE id IN (SELECT id FROM receipts ORDER BY id LIMIT ?) AND at < ?",
        *(limit, before),
    )
