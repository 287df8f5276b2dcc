"""A table of every hand of up to 21 points, built once.

A hand is known by its number in the table, and the numbers rise with its points (aces as 1), so a
hit always leads to a higher number. In every array of this package the last axis runs over hands,
and an axis of ten runs over card values, from the ace up.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import ACE, TWENTY_ONE, Aces

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

TEN = 10
VALUES = range(ACE, TEN + 1)
BUST = TWENTY_ONE + 1  # stands for every total over 21


def count_values(cards: tuple[int, ...]) -> Ints:
    """How many there are of each value, as a column."""
    return np.array([[cards.count(value)] for value in VALUES])


def _hands_worth(points: int, highest: int = TEN) -> Iterator[tuple[int, ...]]:
    if points == 0:
        yield ()
    for last in range(ACE, min(points, highest) + 1):
        for rest in _hands_worth(points - last, last):
            yield (*rest, last)


_HANDS = [hand for points in range(TWENTY_ONE + 1) for hand in _hands_worth(points)]
_NUMBERS = {hand: number for number, hand in enumerate(_HANDS)}

OFF_TABLE = len(_HANDS)  # the number of any hand of more than 21 points


def number_of(hand: tuple[int, ...]) -> int:
    return _NUMBERS.get(tuple(sorted(hand)), OFF_TABLE)


CARDS: Ints = np.array([[hand.count(value) for hand in _HANDS] for value in VALUES])
POINTS: Ints = np.array([sum(hand) for hand in _HANDS])
AFTER_HIT: Ints = np.array([[number_of((*hand, value)) for hand in _HANDS] for value in VALUES])

_ACES = CARDS[ACE - 1]
TOTALS: dict[Aces, Ints] = {
    Aces.ONE: POINTS,
    Aces.ELEVEN: np.minimum(POINTS + 10 * _ACES, BUST),
    Aces.BEST: np.where((_ACES > 0) & (POINTS + 10 <= TWENTY_ONE), POINTS + 10, POINTS),
}


def grown_from(hand: tuple[int, ...], stock: Ints, aces: Aces) -> Flags:
    """Which hands this one can become without busting, by drawing from `stock`."""
    drawn = CARDS - count_values(hand)
    return np.asarray(((drawn >= 0) & (drawn <= stock)).all(axis=0) & (TOTALS[aces] < BUST))
