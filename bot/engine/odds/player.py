"""Every hand that the player could come to hold, and the best play of each."""

from collections.abc import Iterator

import numpy as np

from bot.engine.cards import TWENTY_ONE, Aces
from bot.engine.game import total_of
from bot.engine.odds.hands import (
    AFTER_HIT,
    BUST,
    CARDS,
    OFF_TABLE,
    POINTS,
    TOTALS,
    Flags,
    Floats,
    count_values,
    grown_from,
    number_of,
)
from bot.engine.odds.unseen import Unseen, chances

NOW = 0  # where the hand as it is comes in each of a Prospects' arrays


class Prospects:
    """A hand and all that it can become, each with the shoe that it would leave.

    `hole_is_not` is the value that the dealer's peek has ruled out for the hole card.
    """

    def __init__(
        self,
        hand: tuple[int, ...],
        unseen: Unseen,
        aces: Aces,
        *,
        hole_is_not: int | None = None,
        most_hits: int = TWENTY_ONE,
    ) -> None:
        if total_of(hand, aces) >= BUST:
            raise ValueError("a hand that has bust has no moves")
        within_reach = CARDS.sum(axis=0) <= len(hand) + most_hits
        numbers = np.flatnonzero(grown_from(hand, unseen.stock, aces) & within_reach)
        drawn = CARDS[:, numbers] - count_values(hand)
        self.totals = TOTALS[aces][numbers]
        self.shoes: Floats = np.ascontiguousarray(unseen.counts - drawn, dtype=np.float64)

        # The hole card cannot be drawn. That evens out unless the peek has told something of it.
        hole = 0.0 if hole_is_not is None else chances(self.shoes, hole_is_not)
        self.next_card = chances(self.shoes - hole)

        # A hit that busts leads one past the last hand.
        self._places = np.full(OFF_TABLE + 1, len(numbers))
        self._places[numbers] = np.arange(len(numbers))
        self.after_hit = self._places[AFTER_HIT[:, numbers]]
        self.busts: Flags = np.append(TOTALS[aces], BUST)[AFTER_HIT[:, numbers]] == BUST
        self._points = POINTS[numbers]
        self.soft: Flags = self.totals != self._points

    def place_of(self, hand: tuple[int, ...]) -> int:
        return int(self._places[number_of(hand)])

    def bust_chance(self, place: int = NOW) -> float:
        return min(1.0, float(self.next_card[self.busts[:, place], place].sum()))

    def one_card(self, stand: Floats, bust: float = -1.0) -> Floats:
        """Each hand's value if it takes one card and stands."""
        return np.asarray((self.next_card * np.append(stand, bust)[self.after_hit]).sum(axis=0))

    def hit(self, stand: Floats, bust: Floats | float = -1.0, stops_at: int = BUST) -> Floats:
        """Each hand's value if it hits and then plays best, given the value of standing on each.

        `bust` is the value of busting, which may depend on the card and the hand. A total of
        `stops_at` or more ends the turn.
        """
        hit: Floats = (self.next_card * self.busts * bust).sum(axis=0)
        best = np.zeros(len(stand) + 1)
        for level in self._levels():
            hit[level] += (self.next_card[:, level] * best[self.after_hit[:, level]]).sum(axis=0)
            may_hit = self.totals[level] < stops_at
            best[level] = np.where(may_hit, np.maximum(stand[level], hit[level]), stand[level])
        return hit

    def follow(self, stand: Floats, hits: Flags) -> Floats:
        """Each hand's value to a player who hits just the hands in `hits`, wisely or not."""
        values = np.append(stand, -1.0)
        for level in self._levels():
            hit = (self.next_card[:, level] * values[self.after_hit[:, level]]).sum(axis=0)
            values[level] = np.where(hits[level], hit, stand[level])
        return values[:-1]

    def _levels(self) -> Iterator[slice]:
        """The hands by their points, highest first, so that a hit leads to a level already seen."""
        for points in range(TWENTY_ONE, self._points[NOW] - 1, -1):
            yield slice(*np.searchsorted(self._points, (points, points + 1)))
