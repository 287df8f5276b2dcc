"""The turn of the dealer, or of Player 2, against every hand that the player could stand on.

The rival's hands are visited once each, from the highest down. A visit averages over the next
card for all of the player's hands in one array operation, which is where the speed comes from.
"""

from dataclasses import dataclass

import numpy as np

from bot.engine.cards import Aces
from bot.engine.game import total_of
from bot.engine.odds.hands import (
    AFTER_HIT,
    BUST,
    CARDS,
    TOTALS,
    VALUES,
    Flags,
    Floats,
    Ints,
    count_values,
    grown_from,
    number_of,
)
from bot.engine.odds.player import Prospects
from bot.engine.odds.unseen import Unseen, weights


@dataclass(frozen=True, slots=True)
class Rival:
    hand: tuple[int, ...]
    aces: Aces
    may_hit: Flags  # for each hand of the table
    may_stand: Flags  # where both are open, the rival does what is worst for the player
    next_card_is_not: int | None = None


def stand_values(player: Prospects, rival: Rival, unseen: Unseen) -> Floats:
    """The value to the player of standing on each hand."""
    return play_out(rival, unseen, player.shoes, payoffs_of(player.totals))


def payoffs_of(totals: Ints) -> Floats:
    """What each of the player's totals wins, in a row for each total that the rival can end on."""
    payoffs: Floats = np.sign(totals - np.arange(BUST + 1)[:, None]).astype(np.float64)
    payoffs[BUST] = 1.0
    return payoffs


def play_out(rival: Rival, unseen: Unseen, shoes: Floats, payoffs: Floats) -> Floats:
    """The mean of each column of payoffs, when the rival draws from that column's shoe."""
    totals = TOTALS[rival.aces]
    playing = np.flatnonzero(grown_from(rival.hand, unseen.stock, rival.aces) & rival.may_hit)

    # A row for each total that the rival can end on, then one for each hand still playing.
    values = np.empty((BUST + 1 + len(playing), shoes.shape[1]))
    values[: BUST + 1] = payoffs
    rows = np.append(totals, BUST)
    rows[playing] = np.arange(BUST + 1, len(values))

    start = number_of(rival.hand)
    if start not in playing:
        return np.asarray(values[min(total_of(rival.hand, rival.aces), BUST)])

    # A value's weight depends only on how many of it the rival has drawn, so each is found once.
    drawn = (CARDS[:, playing] - count_values(rival.hand)).T
    left = np.concatenate([weights(shoes - copies) for copies in range(drawn.max() + 1)])
    rows_left = drawn * len(VALUES) + np.arange(len(VALUES))
    after_hit = rows[AFTER_HIT[:, playing]].T
    for place, number in reversed(list(enumerate(playing.tolist()))):
        shares = left.take(rows_left[place], axis=0)
        if number == start and rival.next_card_is_not is not None:
            shares[rival.next_card_is_not - 1] = 0
        reached = values.take(after_hit[place], axis=0)
        value = np.einsum("vh,vh->h", shares, reached) / shares.sum(axis=0)
        if rival.may_stand[number]:
            value = np.minimum(value, values[totals[number]])
        values[rows[number]] = value
    return np.asarray(value)
