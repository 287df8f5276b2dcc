"""Each server's settings, as JSON text."""

from bot.store.base import Db


def load(db: Db, guild_id: int) -> str:
    rows = db.query("SELECT body FROM settings WHERE guild_id = ?", guild_id)
    return str(rows[0][0]) if rows else "{}"


def load_for_update(db: Db, guild_id: int) -> str:
    """As `load`, and no other transaction changes them until this one ends."""
    rows = db.query(
        """INSERT INTO settings (guild_id, body) VALUES (?, '{}')
           ON CONFLICT (guild_id) DO UPDATE SET body = settings.body RETURNING body""",
        guild_id,
    )
    return str(rows[0][0])


def save(db: Db, guild_id: int, body: str) -> None:
    db.execute("UPDATE settings SET body = ? WHERE guild_id = ?", body, guild_id)
