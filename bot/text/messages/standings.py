"""Statistics and the leaderboard."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine import GameName
from bot.model.buttons import PagePress
from bot.model.languages import translatable
from bot.model.rounds import FORGOTTEN
from bot.model.standings import (
    BOARD_ACTIONS,
    SEASON_ROUNDS,
    Leaderboard,
    Ranking,
    Record,
    RoundsNeeded,
    Standing,
    Stats,
    Titles,
    Unranked,
)
from bot.text.achievements import achievement_lines
from bot.text.markup import block, bold, small
from bot.text.message import MAX_LENGTH, Message, Picture
from bot.text.messages.buttons import page_buttons
from bot.text.messages.skill import skill_lines
from bot.text.messages.training import drill_button
from bot.text.messages.wallets import holdings
from bot.text.names import among
from bot.text.reader import NARROW_COLUMNS, Reader
from bot.text.words import game_title, more_chips, named

LISTED = 10
_BARS = "▁▂▃▄▅▆▇█"
_WHY_UNRANKED = {
    Unranked.BANNED: translatable("You are not ranked, because you are banned in this server."),
    Unranked.NO_WIN: translatable(
        "You are not ranked yet. A win against the dealer puts you on the board."
    ),
    Unranked.BETTING_OFF: translatable(
        "You are not ranked, because that takes a bet and betting is off here. "
        "Try `/leaderboard by:wins`."
    ),
    Unranked.NO_BET_YET: translatable(
        "You are not ranked yet. A round with a bet puts you on the board."
    ),
    Unranked.NO_CHIPS: translatable("You are not ranked, because you have no chips."),
    Unranked.NOT_AHEAD: translatable(
        "You are not ranked. This board lists those who have won more from the dealer than they "
        "have lost since Monday (UTC)."
    ),
}


def stats_message(reader: Reader, stats: Stats) -> Message:
    lines = [holdings(reader, stats.balance), *_title_lines(reader, stats.titles)]
    if stats.records and not reader.in_columns:
        lines += (line for record in stats.records for line in _record_lines(reader, record))
    elif stats.records:
        lines.append(block(_record_table(reader, stats.records)))
    else:
        lines.append(reader.say("No wins or losses yet. `/blackjack` starts a round."))
    if rivalry := stats.rivalry:
        record = reader.say(
            "Your duels with them: {wins} won, {losses} lost, {draws} tied, and {net} in chips.",
            wins=rivalry.wins,
            losses=rivalry.losses,
            draws=rivalry.draws,
            net=reader.signed(rivalry.net),
        )
        lines.append(record)
    if stats.skill:
        lines += skill_lines(reader, stats.skill)
    balances = [balance for _, balance in stats.recent_balances]
    summary = len(balances) > 1 and reader.say(
        "The balance recently went from {first} to {last}. Lowest: {low}. Highest: {high}.",
        first=balances[0],
        last=balances[-1],
        low=min(balances),
        high=max(balances),
    )
    chart = [summary, block([_chart(balances[-NARROW_COLUMNS:])])] if summary else []
    earned = list(achievement_lines(reader, stats.achievements))
    if len("\n".join([*lines, *earned, *chart])) > MAX_LENGTH:
        earned = list(achievement_lines(reader, stats.achievements, brief=True))
    content = "\n".join([*lines, *earned])
    habits = stats.skill.habits if stats.skill else ()
    buttons = drill_button(reader, (habit.mistake for habit in habits))
    if not summary:
        return Message(content, buttons)
    draw, as_text = partial(_draw, stats.recent_balances), "\n".join([content, *chart])
    return Message(content, buttons, picture=Picture(draw, summary, as_text))


def _title_lines(reader: Reader, titles: Titles) -> Iterator[str]:
    if titles.seasons:
        yield "👑 " + reader.count(
            "Champion of {n} season", "Champion of {n} seasons", titles.seasons
        )
    if won := titles.tournaments:
        yield "🏆 " + reader.count("Winner of {n} tournament", "Winner of {n} tournaments", won)


def _draw(points: Sequence[tuple[float, int]]) -> bytes:
    from bot.text.pictures.balances import draw_balances  # Pillow is loaded at the first picture.

    return draw_balances(points)


def _record_lines(reader: Reader, record: Record) -> Iterator[str]:
    yield reader.say(
        "**{game}:** {wins} won, {losses} lost, {draws} tied",
        game=game_title(reader, GameName(record.game)),
        wins=record.wins,
        losses=record.losses,
        draws=record.draws,
    )
    streaks = reader.say(
        "Streak: {now} · best: {best} · chips: {net}",
        now=_streak(reader, record.streak),
        best=record.best_streak,
        net=reader.signed(record.net),
    )
    yield small(streaks)


def _record_table(reader: Reader, records: Sequence[Record]) -> list[str]:
    """A column for each game."""
    rows = {
        "": [game_title(reader, GameName(record.game)) for record in records],
        "Wins": [reader.number(record.wins) for record in records],
        "Losses": [reader.number(record.losses) for record in records],
        "Ties": [reader.number(record.draws) for record in records],
        "Streak": [_streak(reader, record.streak) for record in records],
        "Best streak": [_streak(reader, record.best_streak) for record in records],
        "Net chips": [reader.signed(record.net) for record in records],
    }
    width = 2 + max(len(cell) for cells in rows.values() for cell in cells)
    return [
        f"{name:<11}" + "".join(cell.rjust(width) for cell in cells) for name, cells in rows.items()
    ]


def _streak(reader: Reader, length: int) -> str:
    if length > 0:
        return reader.count("{n} won", "{n} won", length)
    return reader.count("{n} lost", "{n} lost", -length) if length else "-"


def _chart(values: Sequence[int]) -> str:
    low, spread = min(values), max(values) - min(values) or 1
    return "".join(_BARS[(value - low) * (len(_BARS) - 1) // spread] for value in values)


def standing_line(reader: Reader, standing: Standing, score: str) -> str:
    # In bold, because Discord would renumber a plain list and so hide shared ranks.
    place = f"**{standing.rank}.** {named(reader, standing)}"
    return place if standing.user_id == FORGOTTEN else f"{place} · {score}"


def more_champions(reader: Reader, top: Sequence[Standing]) -> Iterator[str]:
    """A past season keeps more than are listed only where they all tie for first."""
    if more := len(top[LISTED:]):
        yield reader.count("{n} more player also wins.", "{n} more players also win.", more)


def score_text(reader: Reader, by: Ranking, score: int) -> str:
    if by is Ranking.WINS:
        return reader.count("{n} win", "{n} wins", score)
    if by is Ranking.CHIPS or not score:
        return reader.chips(score)
    return ("+" if score > 0 else "-") + reader.chips(abs(score))


def season_rule(reader: Reader, by: Ranking) -> str:
    if by is Ranking.CHIPS:
        rule = reader.say(
            "This season is ranked by chips. Later ones are ranked by winnings against the dealer "
            "and tournament prizes."
        )
    else:
        rule = reader.say(
            "Ranked by net winnings against the dealer plus tournament prizes, after {rounds} "
            "rounds with a bet.",
            rounds=SEASON_ROUNDS,
        )
    return small(rule)


def _rounds_needed(reader: Reader, needed: RoundsNeeded) -> Iterator[str]:
    yield reader.count(
        "You are not ranked yet. Finish {n} more round with a bet against the dealer.",
        "You are not ranked yet. Finish {n} more rounds with a bet against the dealer.",
        needed.rounds,
    )
    if needed.score:
        score = score_text(reader, Ranking.SEASON, needed.score)
        yield reader.say("Your season so far: {score}.", score=score)


def leaderboard_message(reader: Reader, board: Leaderboard) -> Message:
    def score(standing: Standing) -> str:
        return score_text(reader, board.by, standing.score)

    lines = [bold(_title(reader, board))]
    apart = among(board.top)
    lines += [standing_line(reader, apart(each), score(each)) for each in board.top[:LISTED]]
    lines += more_champions(reader, board.top)
    if not board.top and (board.page > 1 or board.past):
        lines.append(reader.say("Nobody is ranked here."))
    if isinstance(own := board.own, Standing):
        lines.append(
            reader.say("Your rank: **{rank}**, with {score}.", rank=own.rank, score=score(own))
        )
    elif isinstance(own, RoundsNeeded):
        lines += _rounds_needed(reader, own)
    elif own:
        lines.append(reader.say(_WHY_UNRANKED[own]))
    if board.next_chips:
        lines.append(more_chips(reader, board.next_chips))
    asked = Ranking.SEASON if board.in_place_of_season else board.by
    if asked is Ranking.SEASON:
        lines.append(season_rule(reader, board.by))
    labels = (reader.say("Previous"), reader.say("Next"))
    to = partial(PagePress, BOARD_ACTIONS[asked])
    return Message("\n".join(lines), page_buttons(labels, board.page, board.has_more, to))


def _title(reader: Reader, board: Leaderboard) -> str:
    if board.by is Ranking.WINS:
        return reader.say("Top players by wins")
    if board.by is Ranking.WEEK:
        return reader.say("This week's winnings against the dealer")
    if board.by is Ranking.SEASON:
        return reader.say("Top players by winnings, season {number}", number=board.season)
    if board.past or board.season > 1:
        return reader.say("Top players by chips, season {number}", number=board.season)
    return reader.say("Top players by chips")
