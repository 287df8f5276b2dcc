"""A member's preferences and bans."""

from bot.model.wallets import Member
from bot.store.base import Db


def preferences(db: Db, user_id: int) -> str:
    rows = db.query("SELECT body FROM preferences WHERE user_id = ?", user_id)
    return str(rows[0][0]) if rows else "{}"


def save_preferences(db: Db, user_id: int, body: str) -> None:
    db.execute(
        """INSERT INTO preferences (user_id, body) VALUES (?, ?)
           ON CONFLICT (user_id) DO UPDATE SET body = excluded.body""",
        *(user_id, body),
    )


def is_banned(db: Db, member: Member) -> bool:
    return bool(db.query("SELECT 1 FROM bans WHERE user_id = ? AND guild_id = ?", *member))


def ban(db: Db, member: Member) -> bool:
    sql = "INSERT INTO bans (user_id, guild_id) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(db.query(sql, *member))


def unban(db: Db, member: Member) -> bool:
    return bool(
        db.query("DELETE FROM bans WHERE user_id = ? AND guild_id = ? RETURNING 1", *member)
    )
