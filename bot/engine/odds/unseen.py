"""The cards that the player has not seen, and the chance of drawing each."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from bot.engine.cards import initialize_cards
from bot.engine.game import Position, values_of
from bot.engine.odds.hands import VALUES, Floats, Ints, count_values

_DECK = count_values(values_of(initialize_cards()))

# Too small to move a result while any card is left. Once none is, it is all there is to draw
# from, and so stands in for the fresh decks that the engine opens.
_TRACE = _DECK * 1e-30

# About 15 cards. One hand and the dealer need 42 points at most; the rest is for the hands that
# play in between, which matter only if they empty the shoe.
_AMPLE_POINTS = 100


@dataclass(frozen=True, slots=True)
class Unseen:
    counts: Ints  # by value, as a column; the dealer's hole card is among them
    runs_dry: bool  # the round has emptied the shoe, or may yet

    @classmethod
    def at(cls, position: Position) -> Self:
        seen = position.hand + position.against + position.others
        shoe = _DECK * position.rules.decks
        refills = len(seen) // int(shoe.sum())
        counts = shoe * (1 + refills) - count_values(seen)
        if (counts < 0).any():
            raise ValueError("the position has more cards of one value than its decks hold")
        return cls(counts, refills > 0 or int(counts[:, 0] @ VALUES) < _AMPLE_POINTS)

    @property
    def stock(self) -> Ints:
        """The most of each value that a hand could still draw."""
        return self.counts + _DECK if self.runs_dry else self.counts


def weights(shoes: Floats) -> Floats:
    """In proportion to the chance of drawing each value, and never all zero."""
    return np.asarray(np.maximum(shoes, _TRACE))


def chances(shoes: Floats, ruled_out: int | None = None) -> Floats:
    """The chance that a card from each shoe has each value, given one value that it has not."""
    shares = weights(shoes)
    if ruled_out is not None:
        shares[ruled_out - 1] = 0
    return np.asarray(shares / shares.sum(axis=0))
