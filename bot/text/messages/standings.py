"""Balances, statistics and the leaderboard."""

from collections.abc import Sequence

from bot.engine import GameName
from bot.model.standings import Leaderboard, Ranking, Record, Standing, Stats
from bot.model.wallets import Balance, Daily
from bot.text.markup import block, bold, countdown, mention, small
from bot.text.message import Message
from bot.text.reader import Reader
from bot.text.words import GAME_NAMES, PLAY_MONEY

_BARS = "▁▂▃▄▅▆▇█"


def balance_message(reader: Reader, balance: Balance) -> Message:
    return Message(f"{_has(reader, balance)}\n{small(reader.say(PLAY_MONEY))}")


def _has(reader: Reader, balance: Balance) -> str:
    who, chips = mention(balance.user_id), reader.chips(balance.free)
    if not balance.held:
        return reader.say("{who} has {chips}.", who=who, chips=chips)
    return reader.say(
        "{who} has {chips}, and {held} more staked in open rounds.",
        who=who,
        chips=chips,
        held=balance.held,
    )


def daily_message(reader: Reader, daily: Daily) -> Message:
    collected = reader.say(
        "{who} collects {gift} and now has {chips}. More {when}.",
        who=mention(daily.user_id),
        gift=reader.chips(daily.amount),
        chips=reader.chips(daily.balance),
        when=countdown(daily.next_at),
    )
    return Message(f"{collected}\n{small(reader.say(PLAY_MONEY))}")


def stats_message(reader: Reader, stats: Stats) -> Message:
    lines = [_has(reader, Balance(stats.user_id, stats.balance, 0))]
    if stats.records:
        lines.append(block(_record_table(reader, stats.records)))
    else:
        lines.append(reader.say("No finished rounds yet. `/deal` starts one."))
    if len(stats.recent_balances) > 1:
        low, high = min(stats.recent_balances), max(stats.recent_balances)
        lines.append(reader.say("Recent balances, between {low} and {high}:", low=low, high=high))
        lines.append(block([_chart(stats.recent_balances)]))
    return Message("\n".join(lines))


def _record_table(reader: Reader, records: Sequence[Record]) -> list[str]:
    """A column for each game, which keeps it narrow enough for a phone."""
    names = {game.value: reader.say(name) for game, name in GAME_NAMES.items()}
    names[GameName.DUEL] = reader.say("Duel")
    rows = {
        "": [names[record.game] for record in records],
        reader.say("Wins"): [reader.number(record.wins) for record in records],
        reader.say("Losses"): [reader.number(record.losses) for record in records],
        reader.say("Draws"): [reader.number(record.draws) for record in records],
        reader.say("Streak"): [_streak(reader, record.streak) for record in records],
        reader.say("Best streak"): [_streak(reader, record.best_streak) for record in records],
        reader.say("Net chips"): [reader.signed(record.net) for record in records],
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


def leaderboard_message(reader: Reader, board: Leaderboard) -> Message:
    by_chips = board.by is Ranking.CHIPS

    def score(standing: Standing) -> str:
        if by_chips:
            return reader.chips(standing.score)
        return reader.count("{n} win", "{n} wins", standing.score)

    title = reader.say("Top players by chips") if by_chips else reader.say("Top players by wins")
    # In bold, because Discord would renumber a plain list and so hide shared ranks.
    lines = [bold(title)]
    lines += [f"**{each.rank}.** {mention(each.user_id)} · {score(each)}" for each in board.top]
    if own := board.own:
        lines.append(
            reader.say("Your rank: **{rank}**, with {score}.", rank=own.rank, score=score(own))
        )
    elif by_chips:
        lines.append(reader.say("You are not ranked yet. A bet or `/daily` puts you on the board."))
    else:
        lines.append(reader.say("You are not ranked yet. A win puts you on the board."))
    return Message("\n".join(lines))
