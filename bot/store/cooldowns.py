"""Waits that outlast /forget, each under a hash in place of any member's id."""

from bot.store.base import Db, hashed


def of_betting(user_id: int) -> str:
    """The mark of a member's break."""
    return hashed(f"break:{user_id}")


def of_challenges(challenger_id: int, rival_id: int) -> str:
    return hashed(f"challenge:{challenger_id}:{rival_id}")


def ends_at(db: Db, mark: str) -> float:
    """Returns 0 if there is none."""
    rows = db.query("SELECT ends_at FROM cooldowns WHERE mark = ?", mark)
    return float(rows[0][0]) if rows else 0


def set_end(db: Db, mark: str, moment: float) -> None:
    db.execute(
        """INSERT INTO cooldowns (mark, ends_at) VALUES (?, ?)
           ON CONFLICT (mark) DO UPDATE SET ends_at = excluded.ends_at""",
        *(mark, moment),
    )


def clear(db: Db, mark: str) -> None:
    db.execute("DELETE FROM cooldowns WHERE mark = ?", mark)
