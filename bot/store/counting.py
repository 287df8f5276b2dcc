"""What is kept of practice in counting."""

from bot.model.wallets import Member
from bot.store.base import Db


def progress(db: Db, member: Member) -> str | None:
    rows = db.query("SELECT progress FROM counting WHERE user_id = ? AND guild_id = ?", *member)
    return rows[0][0] if rows else None


def save(db: Db, member: Member, body: str) -> None:
    db.execute(
        """INSERT INTO counting (user_id, guild_id, progress) VALUES (?, ?, ?)
           ON CONFLICT (user_id, guild_id) DO UPDATE SET progress = excluded.progress""",
        *(*member, body),
    )
