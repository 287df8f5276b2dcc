"""Finished rounds in the order that they ended, and their grades."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model.wallets import Member
from bot.store.base import Db, column, marks

# CROSS keeps SQLite from starting with all of the server's rounds.
_FINISHED = """FROM seats s CROSS JOIN rounds r
               WHERE s.user_id = ? AND s.open = 0 AND r.id = s.round_id
               AND r.guild_id = ? AND r.status = 'finished'"""
_NEWEST_FIRST = "ORDER BY s.closed_at DESC, s.round_id DESC LIMIT ?"
_PLACE, _THAT_ROUND = "(s.closed_at, s.round_id)", "(SELECT ended_at, id FROM rounds WHERE id = ?)"


class PastSeat(NamedTuple):
    round_id: int
    user_id: int
    guild_id: int
    ended_at: float
    grade: str | None
    earlier_run: int  # of right decisions, in the member's deleted rounds


def rounds_before(db: Db, member: Member, round_id: int | None, limit: int) -> list[int]:
    """Newest first."""
    if round_id is None:
        return column(db, f"SELECT r.id {_FINISHED} {_NEWEST_FIRST}", *member, limit)
    sql = f"SELECT r.id {_FINISHED} AND {_PLACE} < {_THAT_ROUND} {_NEWEST_FIRST}"
    return column(db, sql, *member, round_id, limit)


def rounds_after(db: Db, member: Member, round_id: int, limit: int) -> list[int]:
    """Oldest first."""
    sql = f"""SELECT r.id {_FINISHED} AND {_PLACE} > {_THAT_ROUND}
              ORDER BY s.closed_at, s.round_id LIMIT ?"""
    return column(db, sql, *member, round_id, limit)


def latest_grades(
    db: Db, member: Member, kinds: Collection[str], limit: int
) -> dict[int, str | None]:
    """By round, newest first, and None for one that has none yet."""
    sql = f"SELECT r.id, s.grading {_FINISHED} AND r.kind IN ({marks(kinds)}) {_NEWEST_FIRST}"
    return dict(db.query(sql, *member, *kinds, limit))


def keep_grade(db: Db, round_id: int, user_id: int, grade: str) -> None:
    sql = "UPDATE seats SET grading = ? WHERE round_id = ? AND user_id = ?"
    db.execute(sql, grade, round_id, user_id)


def ended_before(db: Db, moment: float, limit: int) -> list[int]:
    """Anybody's rounds, oldest first."""
    sql = "SELECT id FROM rounds WHERE ended_at < ? ORDER BY ended_at, id LIMIT ?"
    return column(db, sql, moment, limit)


def seats_of_those_lacking(
    db: Db, round_ids: Collection[int], kinds: Collection[str], achievement: int
) -> list[PastSeat]:
    """In those rounds, oldest first."""
    if not round_ids:
        return []
    sql = f"""SELECT r.id, s.user_id, r.guild_id, r.ended_at, s.grading, p.right_run
              FROM rounds r JOIN seats s ON s.round_id = r.id
              JOIN players p ON p.user_id = s.user_id AND p.guild_id = r.guild_id
              WHERE r.id IN ({marks(round_ids)}) AND r.status = 'finished'
              AND r.kind IN ({marks(kinds)}) AND (p.achievements & ?) = 0
              ORDER BY r.ended_at, r.id"""
    return [PastSeat(*row) for row in db.query(sql, *round_ids, *kinds, achievement)]
