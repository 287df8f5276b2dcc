"""A member's finished rounds, and their grades."""

from collections.abc import Collection

from bot.model.wallets import Member
from bot.store.base import LARGEST_ID, Db, column, marks

# CROSS keeps SQLite from starting with all of the server's rounds.
_FINISHED = """FROM seats s CROSS JOIN rounds r
               WHERE s.user_id = ? AND s.open = 0 AND r.id = s.round_id
               AND r.guild_id = ? AND r.status = 'finished'"""


def rounds_before(db: Db, member: Member, round_id: int | None, limit: int) -> list[int]:
    """Newest first."""
    sql = f"SELECT r.id {_FINISHED} AND s.round_id < ? ORDER BY s.round_id DESC LIMIT ?"
    return column(db, sql, *member, round_id or LARGEST_ID, limit)


def rounds_after(db: Db, member: Member, round_id: int, limit: int) -> list[int]:
    """Oldest first."""
    sql = f"SELECT r.id {_FINISHED} AND s.round_id > ? ORDER BY s.round_id LIMIT ?"
    return column(db, sql, *member, round_id, limit)


def latest_grades(
    db: Db, member: Member, kinds: Collection[str], limit: int
) -> dict[int, str | None]:
    """By round, and None for one that has none yet."""
    sql = f"""SELECT r.id, s.grading {_FINISHED} AND r.kind IN ({marks(kinds)})
              ORDER BY s.round_id DESC LIMIT ?"""
    return dict(db.query(sql, *member, *kinds, limit))


def keep_grade(db: Db, round_id: int, user_id: int, grade: str) -> None:
    sql = "UPDATE seats SET grading = ? WHERE round_id = ? AND user_id = ?"
    db.execute(sql, grade, round_id, user_id)
