"""The seasons that each server has ended, and their best players."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.rounds import FORGOTTEN
from bot.model.standings import Ranking
from bot.model.wallets import Member
from bot.store.base import Db

# How many have ended, for a statement about the table `players`.
PRESENT = "(SELECT COALESCE(MAX(number), 0) FROM seasons WHERE guild_id = players.guild_id)"


class Ended(NamedTuple):
    number: int = 0  # so also how many have ended
    starting_chips: int = 0  # for the season after it


def latest(db: Db, guild_id: int) -> Ended:
    sql = """SELECT number, starting_chips FROM seasons WHERE guild_id = ?
             ORDER BY number DESC LIMIT 1"""
    return Ended(*next(iter(db.query(sql, guild_id)), ()))


def ranking(db: Db, guild_id: int, season: int) -> Ranking:
    """Chips decide a season that was played in before winnings were counted."""
    sql = "SELECT 1 FROM chip_seasons WHERE guild_id = ? AND last_number >= ?"
    return Ranking.CHIPS if db.query(sql, guild_id, season) else Ranking.SEASON


def starting_chips_after(db: Db, guild_id: int, season: int) -> int:
    sql = "SELECT starting_chips FROM seasons WHERE guild_id = ? AND number = ?"
    return int(db.query(sql, guild_id, season)[0][0])


def add(db: Db, guild_id: int, ended: Ended, now: float, top: Sequence[tuple[int, int]]) -> None:
    db.execute(
        "INSERT INTO seasons (guild_id, number, starting_chips, ended_at) VALUES (?, ?, ?, ?)",
        *(guild_id, *ended, now),
    )
    for line, (user_id, score) in enumerate(top):
        db.execute(
            """INSERT INTO season_tops (guild_id, season, line, user_id, score)
               VALUES (?, ?, ?, ?, ?)""",
            *(guild_id, ended.number, line, user_id, score),
        )


def top(db: Db, guild_id: int, season: int) -> list[tuple[int, int, str | None]]:
    """As `boards.page`."""
    return db.query(
        """SELECT t.user_id, t.score, p.name FROM season_tops t
           LEFT JOIN players p ON p.user_id = t.user_id AND p.guild_id = t.guild_id
           WHERE t.guild_id = ? AND t.season = ?
           AND t.user_id NOT IN (SELECT user_id FROM bans WHERE guild_id = ?) ORDER BY t.line""",
        *(guild_id, season, guild_id),
    )


def won_by(db: Db, member: Member) -> int:
    """As on the past boards and for the role, a banned winner's place goes to the next player."""
    [(won,)] = db.query(
        """SELECT COUNT(*) FROM season_tops own WHERE user_id = ? AND guild_id = ? AND score = (
               SELECT MAX(score) FROM season_tops t
               WHERE t.guild_id = own.guild_id AND t.season = own.season
               AND t.user_id NOT IN (SELECT user_id FROM bans WHERE guild_id = own.guild_id))""",
        *member,
    )
    return int(won)


def forget(db: Db, user_id: int) -> None:
    db.execute("UPDATE season_tops SET user_id = ? WHERE user_id = ?", FORGOTTEN, user_id)
