"""The true count from which each play is best, found between made-up shoes on either side of it."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from bot.engine.cards import initialize_cards
from bot.engine.counting import DECK_SIZE, PLAYS, Index, Indices, Play, hi_lo, running_count
from bot.engine.game import Move, Position, values_of
from bot.engine.odds.casino import advise
from bot.engine.rules import MAX_DECKS, Rules

_DECK = Counter(values_of(initialize_cards()))
_LOWEST_COUNT, _HIGHEST_COUNT = -5, 8


def indices_for(rules: Rules) -> Indices:
    """A play that does not change at any likely count is left out."""
    plays = [play for play in PLAYS if rules.surrender or play.move is not Move.SURRENDER]
    crossings = ((play, _crossing(rules, play)) for play in plays)
    return tuple(Index(play, round(count)) for play, count in crossings if count is not None)


def _crossing(rules: Rules, play: Play) -> float | None:
    decks = round(rules.decks * 2 / 3)  # So many are left in the middle of a shoe's rounds.
    # Each tilt adds 10 to the running count.
    lowest, highest = math.floor(_LOWEST_COUNT * decks / 10), math.ceil(_HIGHEST_COUNT * decks / 10)
    points = (_count_and_gain(rules, play, decks, tilt) for tilt in range(lowest, highest + 1))
    for (low, loss), (high, gain) in pairwise(points):
        if loss < 0 <= gain:
            return low + (high - low) * loss / (loss - gain)
    return None


def _count_and_gain(rules: Rules, play: Play, decks: int, tilt: int) -> tuple[float, float]:
    """The shoe has `tilt` fewer of each low rank, and as many more of each high one."""
    shoe = Counter({value: n * decks - hi_lo(value) * tilt * n // 4 for value, n in _DECK.items()})
    # The odds know only whole decks, so the shoe is the largest with the other cards face up.
    gone = Counter({value: n * MAX_DECKS for value, n in _DECK.items()}) - shoe
    # An index is for any hand with that total, so the hand's own cards are not the shoe's.
    gone -= Counter(play.hand)
    largest, moves = replace(rules, decks=MAX_DECKS), (play.move, play.otherwise)
    position = Position(largest, moves, play.hand, (play.up,), tuple(sorted(gone.elements())))
    values = advise(position).values
    unseen = shoe - Counter([play.up])
    true_count = -running_count(unseen.elements()) * DECK_SIZE / unseen.total()
    return true_count, values[play.move] - values[play.otherwise]
