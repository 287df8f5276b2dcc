"""Who has entered a tournament, and how they stand."""

from collections.abc import Collection

from bot.model.rounds import FORGOTTEN
from bot.model.tournaments import MIN_BET, STARTING_STACK, Entry, Tournament
from bot.model.wallets import Member
from bot.store.base import Db, column, marks
from bot.store.forgotten import mark_of

_CHIPS = "(e.stack + e.staked)"
_ENTRY = f"e.user_id, {_CHIPS}, {{played}}, e.round_id, e.won, p.name"
_FROM = "FROM entries e LEFT JOIN players p ON p.user_id = e.user_id AND p.guild_id = e.guild_id"
_COMPLETED = "e.played - CASE WHEN e.staked > 0 THEN 1 ELSE 0 END"
_ENTRIES = f"SELECT {_ENTRY.format(played='e.played')} {_FROM}"
_ON_THE_BOARD = f"SELECT {_ENTRY.format(played=_COMPLETED)} {_FROM}"
# Both of these take the values of `_key`.
_ITS = "e.guild_id = ? AND e.tournament_id = ?"
_RANKED = f"""{_ITS} AND e.user_id > 0
    AND NOT EXISTS (SELECT 1 FROM bans WHERE guild_id = e.guild_id AND user_id = e.user_id)"""
_BEST_FIRST = f"{_CHIPS} DESC, e.user_id"


def _key(tournament: Tournament) -> tuple[int, int]:
    return tournament.guild_id, tournament.id


def find(db: Db, tournament: Tournament, user_id: int, *, on_board: bool = False) -> Entry | None:
    sql = f"{_ON_THE_BOARD if on_board else _ENTRIES} WHERE e.user_id = ? AND e.tournament_id = ?"
    return next(map(Entry._make, db.query(sql, user_id, tournament.id)), None)


def enter(db: Db, member: Member, tournament_id: int, won: int | None = None) -> None:
    sql = (
        "INSERT INTO entries (user_id, guild_id, tournament_id, stack, won) VALUES (?, ?, ?, ?, ?)"
    )
    db.execute(sql, *member, tournament_id, STARTING_STACK, won)


def note_hand(db: Db, tournament: Tournament, user_id: int, round_id: int) -> int:
    """Count one more hand. Returns the entry's series, which its first hand begins."""
    sql = """UPDATE entries SET played = played + 1, round_id = ?,
                 series_id = COALESCE(series_id, ?)
             WHERE user_id = ? AND tournament_id = ? RETURNING series_id"""
    return int(db.query(sql, round_id, round_id, user_id, tournament.id)[0][0])


def move_chips(db: Db, user_id: int, round_id: int, to_stack: int, to_staked: int) -> int | None:
    """The stack that is left; or None, with nothing changed, if it is too small or gone."""
    rows = db.query(
        """UPDATE entries SET stack = stack + ?, staked = staked + ?
           WHERE user_id = ? AND round_id = ? AND stack + ? >= 0 RETURNING stack""",
        *(to_stack, to_staked, user_id, round_id, to_stack),
    )
    return rows[0][0] if rows else None


def take_back_hand(db: Db, user_id: int, round_id: int, now: float) -> None:
    sql = """UPDATE entries SET played = played - 1, called_off_at = ?
             WHERE user_id = ? AND round_id = ?"""
    db.execute(sql, now, user_id, round_id)


def still_playing(db: Db, tournament: Tournament) -> dict[int, float]:
    """The entrants who could yet finish, each with when a hand of theirs was last called off."""
    sql = f"""SELECT e.user_id, e.called_off_at FROM entries e
              WHERE {_RANKED} AND (e.staked > 0 OR (e.played < ? AND e.stack >= ?))
              ORDER BY e.called_off_at DESC, {_BEST_FIRST}"""
    return dict(db.query(sql, *_key(tournament), tournament.hands, MIN_BET))


def open_hands(db: Db, tournament: Tournament, limit: int) -> list[int]:
    sql = f"SELECT e.round_id FROM entries e WHERE {_ITS} AND e.staked > 0 ORDER BY 1 LIMIT ?"
    return column(db, sql, *_key(tournament), limit)


_RESULT_WITH_A_TOKEN = f"""id IN (SELECT e.round_id FROM entries e WHERE {_ITS})
    AND token IS NOT NULL AND ended_at IS NOT NULL"""


def drop_tokens(db: Db, tournament: Tournament, given_before: float) -> None:
    sql = f"UPDATE rounds SET token = NULL WHERE {_RESULT_WITH_A_TOKEN} AND token_at <= ?"
    db.execute(sql, *_key(tournament), given_before)


def results_with_tokens(db: Db, tournament: Tournament, limit: int) -> list[int]:
    """The entrants' latest hands, if they are over and their messages may yet be edited."""
    sql = f"SELECT id FROM rounds WHERE {_RESULT_WITH_A_TOKEN} LIMIT ?"
    return column(db, sql, *_key(tournament), limit)


def award(db: Db, tournament: Tournament, user_ids: Collection[int], share: int) -> list[int]:
    """Note what each has won and is owed. Returns those who have not just been forgotten."""
    if not user_ids:
        return []
    sql = f"""UPDATE entries SET won = ?, unpaid = ?
              WHERE tournament_id = ? AND user_id IN ({marks(user_ids)}) RETURNING user_id"""
    return sorted(column(db, sql, share, share, tournament.id, *user_ids))


def take_unpaid(db: Db, guild_id: int, limit: int) -> list[tuple[int, int]]:
    """Give some of a server's winners and their shares, which are then owed no longer."""
    sql = """UPDATE entries SET unpaid = 0 WHERE (user_id, tournament_id) IN
                 (SELECT user_id, tournament_id FROM entries
                  WHERE guild_id = ? AND unpaid > 0 LIMIT ?)
             RETURNING user_id, won"""
    return sorted(db.query(sql, guild_id, limit))


def count(db: Db, tournament: Tournament) -> int:
    return int(db.query(f"SELECT COUNT(*) FROM entries e WHERE {_RANKED}", *_key(tournament))[0][0])


def top(db: Db, tournament: Tournament, limit: int) -> list[Entry]:
    """All who have played all their hands come before all who have not."""
    sql = f"{_ON_THE_BOARD} WHERE {_RANKED} ORDER BY ({_COMPLETED} = ?) DESC, {_BEST_FIRST} LIMIT ?"
    return [Entry(*row) for row in db.query(sql, *_key(tournament), tournament.hands, limit)]


def place_of(db: Db, tournament: Tournament, entry: Entry) -> tuple[int, int]:
    """Their place in the order of `top`, and the chips of whoever is first in it."""
    finished = f"CASE WHEN {_COMPLETED} = ? THEN 1 ELSE 0 END"
    rows = db.query(
        f"""SELECT {finished}, MAX({_CHIPS}), COUNT(*), COUNT(CASE WHEN {_CHIPS} > ? THEN 1 END)
            FROM entries e WHERE {_RANKED} GROUP BY 1 ORDER BY 1 DESC""",
        *(tournament.hands, entry.stack, *_key(tournament)),
    )
    own = int(entry.played == tournament.hands)
    ahead = sum(all_ if group > own else richer for group, _, all_, richer in rows if group >= own)
    return ahead + 1, rows[0][1] if rows else entry.stack


def leaders(db: Db, tournament: Tournament) -> list[int]:
    """Those with the highest stack, among all who have played all their hands."""
    finishers = f"{_RANKED} AND e.played = ?"
    sql = f"""SELECT e.user_id FROM entries e WHERE {finishers} AND {_CHIPS} =
              (SELECT MAX({_CHIPS}) FROM entries e WHERE {finishers})"""
    return column(db, sql, *[*_key(tournament), tournament.hands] * 2)


def winners(db: Db, tournament: Tournament) -> list[Entry]:
    sql = f"{_ENTRIES} WHERE {_ITS} AND e.won IS NOT NULL ORDER BY {_BEST_FIRST}"
    rows = db.query(sql, *_key(tournament))
    return [Entry(max(user_id, FORGOTTEN), *rest) for user_id, *rest in rows]


def _stand_in_id(member: Member) -> int:
    return -2 - int(mark_of(member)[:15], 16)


def was_forgotten(db: Db, tournament: Tournament, user_id: int) -> bool:
    return find(db, tournament, _stand_in_id(Member(user_id, tournament.guild_id))) is not None


def forget(db: Db, user_id: int) -> list[int]:
    """Returns their tournaments. An empty entry stays under a hash, so there is no second try."""
    sql = "DELETE FROM entries WHERE user_id = ? RETURNING tournament_id, guild_id, won"
    rows = db.query(sql, user_id)
    for tournament_id, guild_id, won in rows:
        enter(db, Member(_stand_in_id(Member(user_id, guild_id)), guild_id), tournament_id, won)
    return [tournament_id for tournament_id, *_ in rows]
