"""Balances, statistics and the leaderboard."""

from collections.abc import Sequence

from bot.service.chips import Daily, Wallet
from bot.service.standings import Leaderboard, Place, Record, Stats
from bot.text.message import Message
from bot.text.words import PLAY_MONEY, block, chips, countdown, counted, mention, signed, small

_BARS = "▁▂▃▄▅▆▇█"


def balance_message(user_id: int, wallet: Wallet) -> Message:
    staked = f", and {wallet.held:,} more staked in open rounds" if wallet.held else ""
    return Message(f"{mention(user_id)} has {chips(wallet.balance)}{staked}.\n{small(PLAY_MONEY)}")


def daily_message(user_id: int, daily: Daily) -> Message:
    return Message(
        f"{mention(user_id)} collects {chips(daily.amount)} and now has {chips(daily.balance)}. "
        f"More {countdown(daily.next_at)}.\n{small(PLAY_MONEY)}"
    )


def stats_message(stats: Stats) -> Message:
    lines = [f"{mention(stats.user_id)} has {chips(stats.balance)}."]
    if stats.records:
        lines.append(block(_record_table(stats.records)))
    else:
        lines.append("No finished rounds yet. `/deal` starts one.")
    if len(stats.recent_balances) > 1:
        low, high = min(stats.recent_balances), max(stats.recent_balances)
        lines.append(f"Recent balances, between {low:,} and {high:,}:")
        lines.append(block([_chart(stats.recent_balances)]))
    return Message("\n".join(lines))


def _record_table(records: Sequence[Record]) -> list[str]:
    """A column for each game, which keeps it narrow enough for a phone."""
    rows = {
        "": [record.game.capitalize() for record in records],
        "Wins": [f"{record.wins:,}" for record in records],
        "Losses": [f"{record.losses:,}" for record in records],
        "Draws": [f"{record.draws:,}" for record in records],
        "Streak": [_streak(record.streak) for record in records],
        "Best streak": [_streak(record.best_streak) for record in records],
        "Net chips": [signed(record.net) for record in records],
    }
    width = 2 + max(len(cell) for cells in rows.values() for cell in cells)
    return [
        f"{name:<11}" + "".join(cell.rjust(width) for cell in cells) for name, cells in rows.items()
    ]


def _streak(length: int) -> str:
    return f"{abs(length)} {'won' if length > 0 else 'lost'}" if length else "-"


def _chart(values: Sequence[int]) -> str:
    low, spread = min(values), max(values) - min(values) or 1
    return "".join(_BARS[(value - low) * (len(_BARS) - 1) // spread] for value in values)


def leaderboard_message(board: Leaderboard) -> Message:
    def score(place: Place) -> str:
        return counted(place.score, board.by.removesuffix("s"))

    lines = [f"**Top players by {board.by}**"]
    # In bold, because Discord would renumber a plain list and so hide shared ranks.
    lines += [f"**{each.rank}.** {mention(each.user_id)} · {score(each)}" for each in board.top]
    if board.own is None:
        way_in = "A bet or `/daily`" if board.by == "chips" else "A win"
        lines.append(f"You are not ranked yet. {way_in} puts you on the board.")
    else:
        lines.append(f"Your rank: **{board.own.rank:,}**, with {score(board.own)}.")
    return Message("\n".join(lines))
