"""The value of splitting a pair, which is the one estimate in the odds.

Each new hand is valued as if it were played alone, with the pair out of the shoe; the hands that
resplits add are then counted by their chances. That leaves out only what the hands' cards tell
about one another.
"""

import numpy as np

from bot.engine.cards import ACE, TWENTY_ONE, Aces
from bot.engine.casino import MAX_HANDS
from bot.engine.game import Position
from bot.engine.odds.hands import Flags, Floats
from bot.engine.odds.player import NOW, Prospects
from bot.engine.odds.rival import Rival, stand_values
from bot.engine.odds.unseen import Unseen


class Split:
    """`player` is one of the new hands, before its second card."""

    def __init__(self, position: Position, dealer: Rival) -> None:
        self._position = position
        self._card = position.hand[0]
        self._unseen = Unseen.at(position)
        self.player = Prospects(
            (self._card,),
            self._unseen,
            Aces.BEST,
            hole_is_not=dealer.next_card_is_not,
            most_hits=1 if self._card == ACE else TWENTY_ONE,
        )
        self._stand = stand_values(self.player, dealer, self._unseen)

    def played_best(self) -> float:
        player, stand = self.player, self._stand
        if self._card == ACE:
            return self._with_resplits(stand)
        drawing = player.hit(stand, stops_at=TWENTY_ONE)
        if self._position.rules.double_after_split:
            drawing = np.maximum(drawing, 2 * player.one_card(stand))
        best = np.where(player.totals < TWENTY_ONE, np.maximum(stand, drawing), stand)
        return self._with_resplits(best)

    def played_by(self, hits: Flags, doubles: Flags) -> float:
        """If each new hand doubles where it may and `doubles` says so, or else follows `hits`."""
        if self._card == ACE:
            return self._with_resplits(self._stand)
        played = self.player.follow(self._stand, hits)
        if self._position.rules.double_after_split:
            played = np.where(doubles, 2 * self.player.one_card(self._stand), played)
        return self._with_resplits(played)

    def _with_resplits(self, hand_values: Floats) -> float:
        """The whole split's value, from the value of each hand if it is not split again."""
        card, second_card = self._card, self.player.next_card[:, NOW]
        # A card that the shoe has run out of leads past the last hand, and has no chance.
        played = np.append(hand_values, 0.0)[self.player.after_hit[:, NOW]]
        most_hands = 0 if card == ACE else MAX_HANDS
        # The second cards are drawn as from an urn of those that pair the hand again and the rest.
        size = max(int(self._unseen.counts.sum()), 2 * MAX_HANDS)
        pairing = float(second_card[card - 1]) * size
        paired = float(played[card - 1])
        unpaired = _mean_without(card, played, second_card)

        def value(waiting: int, hands: int, pairing: float, size: int) -> float:
            """Of the `waiting` hands that have no second card yet."""
            if waiting == 0:
                return 0.0
            on_pair = paired + value(waiting - 1, hands, pairing - 1, size - 1)
            if hands < most_hands:
                on_pair = max(on_pair, value(waiting + 1, hands + 1, pairing - 1, size - 1))
            otherwise = unpaired + value(waiting - 1, hands, pairing, size - 1)
            chance = min(max(pairing / size, 0.0), 1.0)
            return chance * on_pair + (1 - chance) * otherwise

        return value(2, self._position.hands + 1, pairing, size)


def _mean_without(card: int, values: Floats, chances: Floats) -> float:
    return float(np.average(np.delete(values, card - 1), weights=np.delete(chances, card - 1)))
