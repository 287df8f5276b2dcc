"""Who may start no round in a server."""

from bot.model.wallets import Owner
from bot.store.base import Db


def has(db: Db, owner: Owner) -> bool:
    return bool(db.query("SELECT 1 FROM bans WHERE user_id = ? AND guild_id = ?", *owner))


def add(db: Db, owner: Owner) -> bool:
    sql = "INSERT INTO bans (user_id, guild_id) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(db.query(sql, *owner))


def lift(db: Db, owner: Owner) -> bool:
    return bool(db.query("DELETE FROM bans WHERE user_id = ? AND guild_id = ? RETURNING 1", *owner))
