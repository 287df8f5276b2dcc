"""A server's leaderboard."""

from collections.abc import Sequence

from bot.model import refusals
from bot.model.standings import (
    SEASON_ROUNDS,
    Leaderboard,
    Ranking,
    RoundsNeeded,
    Standing,
    Unranked,
)
from bot.model.times import week_of
from bot.service.chips import bank
from bot.service.context import Caller, Tx
from bot.store import boards, players, seasons, wallets

TOP = 10
_LAST_PAGE = 9999  # A button's id has four digits for it.

BOARDS = {
    Ranking.CHIPS: boards.BY_CHIPS,
    Ranking.WINS: boards.BY_WINS,
    Ranking.WEEK: boards.BY_WEEK,
    Ranking.SEASON: boards.BY_SEASON,
}


def leaderboard(
    tx: Tx, caller: Caller, by: Ranking | None = None, season: int | None = None, page: int = 1
) -> Leaderboard:
    caller.require_server()
    guild_id = caller.guild_id
    refusals.require_positive("page", page)
    page, ended = min(page, _LAST_PAGE), seasons.latest(tx.db, guild_id).number
    if season is not None and season != ended + 1:
        if not 1 <= season <= ended:
            raise refusals.NoSuchSeason(ended + 1)
        kept = seasons.ranking(tx.db, guild_id, season)
        if by not in (None, Ranking.SEASON, kept) or page > 1:
            raise refusals.OnlyTheTopIsKept
        return Leaderboard(kept, ranked(seasons.top(tx.db, guild_id, season)), season, past=True)

    is_a_race = season is not None or tx.settings_of(guild_id).seasons == "monthly"
    asked = by or (Ranking.SEASON if is_a_race else Ranking.CHIPS)
    by = seasons.ranking(tx.db, guild_id, ended + 1) if asked is Ranking.SEASON else asked
    on_board = (BOARDS[by], guild_id, week_of(tx.now) if by is Ranking.WEEK else ended)
    skipped = (page - 1) * TOP
    rows = boards.page(tx.db, *on_board, TOP + 1, skipped)
    first_rank = boards.rank_of(tx.db, *on_board, rows[0][1]) if rows and skipped else 1
    top = ranked(rows[:TOP], skipped, first_rank)
    board = Leaderboard(by, top, ended + 1, page=page, has_more=len(rows) > TOP)
    board = board._replace(in_place_of_season=by is not asked)
    if caller.message_id is not None:  # "Your rank" would be read as that of the member who asked.
        return board
    if (score := boards.score_of(tx.db, *on_board, caller.user_id)) is not None:
        rank = boards.rank_of(tx.db, *on_board, score)
        return board._replace(own=Standing(rank, caller.user_id, score, caller.name))
    why = _why_unranked(tx, caller, by, ended)
    return board._replace(own=why, next_chips=bank.balance(tx, caller).next_chips)


def _why_unranked(
    tx: Tx, caller: Caller, by: Ranking, seasons_ended: int
) -> Unranked | RoundsNeeded:
    if tx.profile_of(caller).banned:
        return Unranked.BANNED
    if by is Ranking.WINS:
        return Unranked.NO_WIN
    if not tx.settings_of(caller.guild_id).betting:
        return Unranked.BETTING_OFF
    if by is Ranking.WEEK:
        return Unranked.NOT_AHEAD
    if by is Ranking.SEASON:
        rounds, score = players.season_so_far(tx.db, caller.member)
        return RoundsNeeded(max(1, SEASON_ROUNDS - rounds), score)
    has_played = wallets.has_played_in(tx.db, caller.member, seasons_ended)
    return Unranked.NO_CHIPS if has_played else Unranked.NO_BET_YET


def ranked(
    rows: Sequence[tuple[int, int, str | None]], skipped: int = 0, first_rank: int = 1
) -> tuple[Standing, ...]:
    """Equal scores share a rank, which for the first of a page may have begun on the one before."""
    scores = [score for _, score, _ in rows]
    return tuple(
        Standing(first_rank if score == scores[0] else skipped + scores.index(score) + 1, *row)
        for row, score in zip(rows, scores, strict=True)
    )
