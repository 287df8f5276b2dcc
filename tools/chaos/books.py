"""A second set of books, kept apart from the bot's: what each member should have won or been given.

`blackjack audit` shows that the ledger adds up. This shows that its rows are the right ones.
"""

from collections import Counter, defaultdict

from bot.engine import Outcome
from bot.model.rounds import Status
from tests.databases import sql

_MATCHES = ("match", "later-hand")


def problems(url, stored, gifts):
    return [*_winnings(url, stored), *_gifts(url, gifts), *_free_chips(url)]


def _winnings(url, stored):
    """The rounds of a match are booked together, because it has one stake."""
    series = dict(sql(url, f"SELECT id, series_id FROM rounds WHERE kind IN {_MATCHES}"))
    due, matches = Counter(), defaultdict(list)
    for view in stored:
        if view.kind in _MATCHES:
            matches[series[view.id]].append(view)
        elif view.status is Status.FINISHED and view.kind != "tournament":
            for seat, scene in zip(view.seats, view.scene.seats, strict=True):
                due[view.id, seat.user_id] = scene.result.net
    for series_id, hands in matches.items():
        for user_id, net in _match_result(hands).items():
            due[series_id, user_id] = net
    paid = Counter()
    for round_id, user_id, amount in sql(
        url, "SELECT round_id, user_id, amount FROM ledger WHERE round_id IS NOT NULL"
    ):
        paid[series.get(round_id, round_id), user_id] += amount
    for key in due.keys() | paid.keys():
        if due[key] != paid[key]:
            yield f"round {key[0]} owed member {key[1]} {due[key]} chips, and paid {paid[key]}"


def _match_result(hands):
    wins = Counter({seat.user_id: 0 for view in hands for seat in view.seats})
    for view in (each for each in hands if each.status is Status.FINISHED):
        for seat, scene in zip(view.seats, view.scene.seats, strict=True):
            wins[seat.user_id] += scene.result.outcome is Outcome.WIN
    if len(set(wins.values())) < 2 or any(view.status.called_off for view in hands):
        return {}
    (winner, _), (loser, _) = wins.most_common()
    return {winner: hands[0].bet, loser: -hands[0].bet}


def _gifts(url, gifts):
    paid = Counter(sql(url, "SELECT user_id, amount FROM ledger WHERE reason = 'given'"))
    asked = Counter(each[:2] for each in gifts)
    confirmed = Counter(each[:2] for each in gifts if each[2])
    yield from (f"a gift that no manager asked for: {each}" for each in paid - asked)
    yield from (f"a gift that was confirmed and not paid: {each}" for each in confirmed - paid)


def _free_chips(url):
    """A run is too short for a second rescue."""
    rows = sql(
        url,
        "SELECT user_id, guild_id, reason, at FROM ledger "
        "WHERE reason IN ('start', 'daily', 'rescue')",
    )
    times = Counter((*row[:3], row[2] == "daily" and row[3] // 86_400) for row in rows)
    yield from (f"free chips were paid twice: {each}" for each, n in times.items() if n > 1)
