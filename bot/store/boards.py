"""Members in order of merit. No query here reads rounds, however many there are."""

from typing import NamedTuple

from bot.model.standings import SEASON_ROUNDS
from bot.store.base import LARGEST_ID, Db, Row


class Board(NamedTuple):
    table: str
    score: str
    period: str | None = None  # the column that says which season or week a score is of
    floor: int = 0  # Only scores above it are ranked.
    condition: str = "TRUE"


BY_CHIPS = Board("wallets", "(balance + held)", "played_in")  # Staked chips count.
BY_WINS = Board("players", "wins")
BY_WEEK = Board("players", "week_net", "week")
BY_SEASON = Board(
    "players", "season_net", "season", -LARGEST_ID, f"season_rounds >= {SEASON_ROUNDS}"
)


def _ranked(
    board: Board, guild_id: int, period: int, above: int | None = None
) -> tuple[str, list[int]]:
    """The rows on the board, and the values for them."""
    above = board.floor if above is None else above
    sql = f"""FROM {board.table} ranked WHERE guild_id = ? AND {board.score} > ?
              AND {board.condition}
              AND user_id NOT IN (SELECT user_id FROM bans WHERE guild_id = ?)"""
    if board.period is None:
        return sql, [guild_id, above, guild_id]
    return f"{sql} AND {board.period} = ?", [guild_id, above, guild_id, period]


def page(
    db: Db, board: Board, guild_id: int, period: int, limit: int, offset: int = 0
) -> list[tuple[int, int, str | None]]:
    """Members, their scores and their names, best first."""
    rows, values = _ranked(board, guild_id, period)
    return db.query(
        f"""SELECT user_id, {board.score}, (SELECT name FROM players p
                WHERE p.user_id = ranked.user_id AND p.guild_id = ranked.guild_id)
            {rows} ORDER BY {board.score} DESC, user_id LIMIT ? OFFSET ?""",
        *(*values, limit, offset),
    )


def score_of(db: Db, board: Board, guild_id: int, period: int, user_id: int) -> int | None:
    rows, values = _ranked(board, guild_id, period)
    found = db.query(f"SELECT {board.score} {rows} AND user_id = ?", *values, user_id)
    return found[0][0] if found else None


def rank_of(db: Db, board: Board, guild_id: int, period: int, score: int) -> int:
    """Equal scores share a rank."""
    rows, values = _ranked(board, guild_id, period, above=score)
    return 1 + int(db.query(f"SELECT COUNT(*) {rows}", *values)[0][0])


def with_results(db: Db, guild_id: int, season: int, limit: int) -> list[Row]:
    """The board by chips, as id, name, chips, wins, losses, draws and net."""
    rows, values = _ranked(BY_CHIPS, guild_id, season)
    return db.query(
        f"""SELECT m.user_id, p.name, m.chips, COALESCE(SUM(r.wins), 0), COALESCE(SUM(r.losses), 0),
                   COALESCE(SUM(r.draws), 0), COALESCE(SUM(r.net), 0)
            FROM (SELECT user_id, guild_id, {BY_CHIPS.score} AS chips {rows}) AS m
            LEFT JOIN players p ON p.user_id = m.user_id AND p.guild_id = m.guild_id
            LEFT JOIN records r ON r.user_id = m.user_id AND r.guild_id = m.guild_id
            GROUP BY m.user_id, p.name, m.chips ORDER BY m.chips DESC, m.user_id LIMIT ?""",
        *(*values, limit),
    )
