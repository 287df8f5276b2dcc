"""Tables, matches and tournament entries: what lasts from one round to the next."""

from collections.abc import Collection
from dataclasses import astuple, dataclass

from bot.model.seating import Sitter, State
from bot.store.base import Db, column, marks


@dataclass(slots=True)
class Series:
    """Its place, format and message are those of its present round, and it is pruned with that."""

    id: int
    present_id: int
    previous_id: int | None = None  # the result that stays in view until the next deal
    score: str | None = None  # a match's, from before its present hand


def by_ids(db: Db, series_ids: Collection[int]) -> dict[int, Series]:
    if not series_ids:
        return {}
    sql = f"SELECT id, present_id, previous_id, score FROM series WHERE id IN ({marks(series_ids)})"
    return {row[0]: Series(*row) for row in db.query(sql, *series_ids)}


def save(db: Db, series: Series) -> None:
    db.execute(
        """INSERT INTO series (id, present_id, previous_id, score) VALUES (?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET present_id = excluded.present_id,
               previous_id = excluded.previous_id, score = excluded.score""",
        *astuple(series),
    )


def sitters(db: Db, series_id: int, guild_id: int) -> dict[int, Sitter]:
    """By member and in the order of their seats, with those who have gone."""
    rows = db.query(
        """SELECT s.number, s.user_id, s.bet, s.state, s.played, s.wins, s.net, p.name
           FROM sitters s LEFT JOIN players p ON p.user_id = s.user_id AND p.guild_id = ?
           WHERE s.series_id = ? ORDER BY s.number""",
        *(guild_id, series_id),
    )
    found = (Sitter(*row) for row in rows)
    return {each.user_id: each._replace(state=State(each.state)) for each in found}


def save_sitter(db: Db, series_id: int, sitter: Sitter) -> None:
    db.execute(
        """INSERT INTO sitters (series_id, number, user_id, bet, state, played, wins, net)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (series_id, user_id) DO UPDATE SET
               bet = excluded.bet, state = excluded.state, played = excluded.played,
               wins = excluded.wins, net = excluded.net""",
        *(series_id, *sitter[:-1]),
    )


def forget(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM sitters WHERE user_id = ?", user_id)


def clear_sitters(db: Db, series_id: int) -> None:
    db.execute("DELETE FROM sitters WHERE series_id = ?", series_id)


def channels_sat_in(db: Db, user_id: int) -> list[int]:
    sql = """SELECT r.channel_id FROM sitters s JOIN series ON series.id = s.series_id
             JOIN rounds r ON r.id = series.present_id WHERE s.user_id = ? AND s.state <> 'gone'"""
    return column(db, sql, user_id)
