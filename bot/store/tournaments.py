"""Each server's latest tournament, and its entries."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model.rounds import FORGOTTEN
from bot.model.tournaments import MIN_BET, STARTING_STACK, Entry, Tournament
from bot.model.wallets import Member
from bot.store.base import Db, Row, column, marks
from bot.store.forgotten import mark_of
from bot.store.jobs import JobKind

_ENTRY = "e.user_id, e.stack + e.staked, {played}, s.present_id, e.won, p.name"
_FROM = """FROM entries e LEFT JOIN series s ON s.id = e.series_id
           LEFT JOIN players p ON p.user_id = e.user_id AND p.guild_id = e.guild_id"""
_COMPLETED = "e.played - CASE WHEN e.staked > 0 THEN 1 ELSE 0 END"
_ENTRIES = f"SELECT {_ENTRY.format(played='e.played')} {_FROM}"
_ON_THE_BOARD = f"SELECT {_ENTRY.format(played=_COMPLETED)} {_FROM}"
_RANKED = """e.guild_id = ? AND e.user_id > 0
             AND e.user_id NOT IN (SELECT user_id FROM bans WHERE guild_id = ?)"""
_BEST_FIRST = "(e.stack + e.staked) DESC, e.user_id"
_TERMS = ", ".join(Tournament._fields)


class BoardMessage(NamedTuple):
    token: str | None
    token_at: float
    language: str


def find(db: Db, guild_id: int) -> Row | None:
    """The fields of a `Tournament`, as they are stored."""
    sql = f"SELECT {_TERMS} FROM tournaments WHERE guild_id = ?"
    return next(iter(db.query(sql, guild_id)), None)


def replace(db: Db, guild_id: int, fields: Row, message: BoardMessage) -> None:
    """The fields are those that `find` returns. The entries of the one before go with it."""
    delete(db, guild_id)
    values = (guild_id, *fields, *message)
    columns = f"guild_id, {_TERMS}, {', '.join(BoardMessage._fields)}"
    db.execute(f"INSERT INTO tournaments ({columns}) VALUES ({marks(values)})", *values)


def board_message(db: Db, guild_id: int) -> BoardMessage | None:
    sql = f"SELECT {', '.join(BoardMessage._fields)} FROM tournaments WHERE guild_id = ?"
    return next(map(BoardMessage._make, db.query(sql, guild_id)), None)


def note_message(db: Db, guild_id: int, tournament_id: int, message_id: int) -> None:
    sql = "UPDATE tournaments SET message_id = ? WHERE guild_id = ? AND id = ?"
    db.execute(sql, message_id, guild_id, tournament_id)


def delete(db: Db, guild_id: int) -> None:
    db.execute("DELETE FROM entries WHERE guild_id = ?", guild_id)
    db.execute("DELETE FROM tournaments WHERE guild_id = ?", guild_id)


def set_stage(db: Db, guild_id: int, stage: str) -> None:
    db.execute("UPDATE tournaments SET stage = ? WHERE guild_id = ?", stage, guild_id)


def entry(db: Db, member: Member, *, as_on_the_board: bool = False) -> Entry | None:
    select = _ON_THE_BOARD if as_on_the_board else _ENTRIES
    rows = db.query(f"{select} WHERE e.user_id = ? AND e.guild_id = ?", *member)
    return Entry(*rows[0]) if rows else None


def enter(db: Db, member: Member) -> None:
    sql = "INSERT INTO entries (user_id, guild_id, stack) VALUES (?, ?, ?)"
    db.execute(sql, *member, STARTING_STACK)


def move_chips(db: Db, member: Member, to_stack: int, to_staked: int) -> int | None:
    """The stack that is left; or None, with nothing changed, if it is too small or gone."""
    rows = db.query(
        """UPDATE entries SET stack = stack + ?, staked = staked + ?
           WHERE user_id = ? AND guild_id = ? AND stack + ? >= 0 RETURNING stack""",
        *(to_stack, to_staked, *member, to_stack),
    )
    return rows[0][0] if rows else None


def note_hand(db: Db, member: Member, round_id: int) -> int:
    """Count one more hand. Returns the entry's series, which its first hand begins."""
    sql = """UPDATE entries SET played = played + 1, series_id = COALESCE(series_id, ?)
             WHERE user_id = ? AND guild_id = ? RETURNING series_id"""
    return int(db.query(sql, round_id, *member)[0][0])


def take_back_hand(db: Db, member: Member, now: float) -> None:
    sql = """UPDATE entries SET played = played - 1, called_off_at = ?
             WHERE user_id = ? AND guild_id = ?"""
    db.execute(sql, now, *member)


def still_playing(db: Db, guild_id: int, tournament: Tournament) -> dict[int, float]:
    """The entrants who could yet finish, each with when a hand of theirs was last called off."""
    sql = f"""SELECT e.user_id, e.called_off_at FROM entries e
              WHERE {_RANKED} AND (e.staked > 0 OR (e.played < ? AND e.stack >= ?))
              ORDER BY e.called_off_at DESC, {_BEST_FIRST}"""
    return dict(db.query(sql, guild_id, guild_id, tournament.hands, MIN_BET))


_LATEST_HANDS = """SELECT s.present_id FROM entries e JOIN series s ON s.id = e.series_id
                   WHERE e.guild_id = ?"""
_RESULT_WITH_A_TOKEN = f"id IN ({_LATEST_HANDS}) AND token IS NOT NULL AND ended_at IS NOT NULL"


def drop_tokens(db: Db, guild_id: int, given_before: float) -> None:
    sql = f"UPDATE rounds SET token = NULL WHERE {_RESULT_WITH_A_TOKEN} AND token_at <= ?"
    db.execute(sql, guild_id, given_before)


def results_with_tokens(db: Db, guild_id: int, limit: int) -> list[int]:
    """The entrants' latest hands, if they are over and their messages may yet be edited."""
    sql = f"SELECT id FROM rounds WHERE {_RESULT_WITH_A_TOKEN} LIMIT ?"
    return column(db, sql, guild_id, limit)


def extend(db: Db, guild_id: int, ends_at: float, now: float) -> None:
    sql = "UPDATE tournaments SET ends_at = ?, counted_to = ? WHERE guild_id = ?"
    db.execute(sql, ends_at, now, guild_id)


def award(db: Db, guild_id: int, user_ids: Collection[int], share: int) -> list[int]:
    """Note what each has won and is owed. Returns those who have not just been forgotten."""
    if not user_ids:
        return []
    sql = f"""UPDATE entries SET won = ?, unpaid = ?
              WHERE guild_id = ? AND user_id IN ({marks(user_ids)}) RETURNING user_id"""
    return sorted(column(db, sql, share, share, guild_id, *user_ids))


def take_unpaid(db: Db, guild_id: int, limit: int) -> list[tuple[int, int]]:
    """Give some winners and their shares, which are then owed no longer."""
    return sorted(
        db.query(
            """UPDATE entries SET unpaid = 0 WHERE guild_id = ? AND user_id IN
                   (SELECT user_id FROM entries WHERE guild_id = ? AND unpaid > 0 LIMIT ?)
               RETURNING user_id, won""",
            *(guild_id, guild_id, limit),
        )
    )


def count_entrants(db: Db, guild_id: int) -> int:
    sql = f"SELECT COUNT(*) FROM entries e WHERE {_RANKED}"
    return int(db.query(sql, guild_id, guild_id)[0][0])


def top(db: Db, guild_id: int, hands: int, limit: int) -> list[Entry]:
    """All who have played that many hands come before all who have not."""
    sql = f"{_ON_THE_BOARD} WHERE {_RANKED} ORDER BY ({_COMPLETED} = ?) DESC, {_BEST_FIRST} LIMIT ?"
    return [Entry(*row) for row in db.query(sql, guild_id, guild_id, hands, limit)]


def leaders(db: Db, guild_id: int, hands: int) -> list[int]:
    """Those with the highest stack, among all who have played that many hands."""
    finishers = f"{_RANKED} AND e.played = ?"
    sql = f"""SELECT e.user_id FROM entries e WHERE {finishers} AND (e.stack + e.staked) =
              (SELECT MAX(e.stack + e.staked) FROM entries e WHERE {finishers})"""
    return column(db, sql, *[guild_id, guild_id, hands] * 2)


def winners(db: Db, guild_id: int) -> list[Entry]:
    sql = f"{_ENTRIES} WHERE e.guild_id = ? AND e.won IS NOT NULL ORDER BY {_BEST_FIRST}"
    return [Entry(max(user_id, FORGOTTEN), *rest) for user_id, *rest in db.query(sql, guild_id)]


def _stand_in_id(member: Member) -> int:
    return -2 - int(mark_of(member)[:15], 16)


def was_forgotten(db: Db, member: Member) -> bool:
    return entry(db, member._replace(user_id=_stand_in_id(member))) is not None


def forget(db: Db, user_id: int) -> list[int]:
    """Returns their servers. An empty entry stays under a hash, so that there is no second try."""
    rows = db.query("DELETE FROM entries WHERE user_id = ? RETURNING guild_id, won", user_id)
    for guild_id, won in rows:
        stand_in = Member(_stand_in_id(Member(user_id, guild_id)), guild_id)
        enter(db, stand_in)
        if won is not None:
            sql = "UPDATE entries SET won = ? WHERE user_id = ? AND guild_id = ?"
            db.execute(sql, won, *stand_in)
    return [guild_id for guild_id, _ in rows]


def prune(db: Db, ended_before: float) -> None:
    """After a long stop, an old one may still have hands to settle or a prize to pay."""
    sql = """SELECT guild_id FROM tournaments WHERE ends_at < ?
             AND guild_id NOT IN (SELECT guild_id FROM jobs WHERE kind = ?) LIMIT 10"""
    for (guild_id,) in db.query(sql, ended_before, JobKind.CLOSE_TOURNAMENT):
        delete(db, guild_id)
