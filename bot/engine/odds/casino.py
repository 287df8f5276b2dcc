"""Odds in a casino round. Past insurance, all are given that the peek found no blackjack.

A split is the one estimate. Each new hand is valued as if it were played alone, with the pair out
of the shoe; the hands that resplits add are then counted by their chances. That leaves out only
what the hands' cards tell about one another.
"""

import numpy as np

from bot.engine.advice import Advice
from bot.engine.cards import ACE, TWENTY_ONE, Aces
from bot.engine.casino import DEALER_STANDS_ON, MAX_HANDS
from bot.engine.game import Move, Position
from bot.engine.odds.hands import POINTS, TEN, TOTALS, Floats
from bot.engine.odds.player import NOW, Prospects
from bot.engine.odds.rival import Rival, stand_values
from bot.engine.odds.unseen import Unseen

_COMPLETES_BLACKJACK = {ACE: TEN, TEN: ACE}


def advise(position: Position) -> Advice:
    unseen = Unseen.at(position)
    if Move.INSURE in position.moves or Move.NO_INSURANCE in position.moves:
        return _advise_on_insurance(position, unseen)

    dealer = _dealer(position)
    player = Prospects(position.hand, unseen, Aces.BEST, hole_is_not=dealer.next_card_is_not)
    stand = stand_values(player, dealer, unseen)
    values = {
        Move.STAND: stand[NOW],
        Move.HIT: player.hit(stand, stops_at=TWENTY_ONE)[NOW],
        Move.DOUBLE: 2 * player.one_card(stand)[NOW],
        Move.SURRENDER: -0.5,
    }
    if position.hand == (ACE, TEN) and position.hands == 1:
        values[Move.STAND] = position.rules.blackjack_pays.on(100) / 100
    if Move.SPLIT in position.moves:
        values[Move.SPLIT] = _split_value(position, dealer, unseen)
    estimates = {Move.SPLIT, Move.STAND, Move.HIT, Move.DOUBLE} if unseen.runs_dry else {Move.SPLIT}
    return Advice(
        {move: float(values[move]) for move in position.moves},
        player.bust_chance,
        frozenset(estimates.intersection(position.moves)),
    )


def _advise_on_insurance(position: Position, unseen: Unseen) -> Advice:
    blackjack = float(unseen.counts[TEN - 1, 0] / unseen.counts.sum())
    values = {Move.INSURE: 0.5 * (3 * blackjack - 1), Move.NO_INSURANCE: 0.0}
    return Advice({move: values[move] for move in position.moves}, bust=0.0)


def _dealer(position: Position) -> Rival:
    totals = TOTALS[Aces.BEST]
    hits = totals < DEALER_STANDS_ON
    if position.rules.hit_soft_17:
        hits |= (totals == DEALER_STANDS_ON) & (totals != POINTS)
    (up_card,) = position.against
    return Rival((up_card,), Aces.BEST, hits, ~hits, _COMPLETES_BLACKJACK.get(up_card))


def _split_value(position: Position, dealer: Rival, unseen: Unseen) -> float:
    card = position.hand[0]
    second_card, played = _split_hands(position, dealer, unseen)
    most_hands = 0 if card == ACE else MAX_HANDS
    # The draws of second cards, as an urn of cards that pair the hand again and cards that do not.
    size = max(int(unseen.counts.sum()), 2 * MAX_HANDS)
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

    return value(2, position.hands + 1, pairing, size)


def _split_hands(position: Position, dealer: Rival, unseen: Unseen) -> tuple[Floats, Floats]:
    """For each second card of a split hand: its chance, and the hand's value with no resplit."""
    card = position.hand[0]
    player = Prospects(
        (card,),
        unseen,
        Aces.BEST,
        hole_is_not=dealer.next_card_is_not,
        most_hits=1 if card == ACE else TWENTY_ONE,
    )
    best = stand = stand_values(player, dealer, unseen)
    if card != ACE:
        drawing = player.hit(stand, stops_at=TWENTY_ONE)
        if position.rules.double_after_split:
            drawing = np.maximum(drawing, 2 * player.one_card(stand))
        best = np.where(player.totals < TWENTY_ONE, np.maximum(stand, drawing), stand)
    # A card that the shoe has run out of leads past the last hand, and has no chance.
    return player.next_card[:, NOW], np.append(best, 0.0)[player.after_hit[:, NOW]]


def _mean_without(card: int, values: Floats, chances: Floats) -> float:
    return float(np.average(np.delete(values, card - 1), weights=np.delete(chances, card - 1)))
