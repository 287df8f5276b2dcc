"""What a member has chosen for every server."""

from bot.store.base import Db


def layout_and_settings(db: Db, user_id: int, guild_id: int) -> tuple[str | None, str]:
    """Their layout, and the server's settings for if they have none. One query serves each move."""
    [(layout, body)] = db.query(
        """SELECT (SELECT layout FROM members WHERE user_id = ?),
                  (SELECT body FROM settings WHERE guild_id = ?)""",
        *(user_id, guild_id),
    )
    return layout, body or "{}"


def set_layout(db: Db, user_id: int, layout: str) -> None:
    db.execute(
        """INSERT INTO members (user_id, layout) VALUES (?, ?)
           ON CONFLICT (user_id) DO UPDATE SET layout = excluded.layout""",
        *(user_id, layout),
    )


def forget(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM members WHERE user_id = ?", user_id)
