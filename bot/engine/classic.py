"""Classic: one player against a dealer who shows both cards and draws to 18."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine.cards import TWENTY_ONE, Cards, score_hand
from bot.engine.draw import Shoe, deal_card, deal_cards
from bot.engine.game import Game, Move, Position, Result, values_of
from bot.engine.rules import Rules

DEALER_STANDS_ON = 18


@dataclass(frozen=True, slots=True)
class Classic(Game):
    dealer: Cards
    player: Cards

    @classmethod
    def deal(cls, rules: Rules, bets: tuple[int, ...], shoe: Shoe) -> Self:
        if bets != (0,):
            raise ValueError("a classic round has one seat and no bet")
        cards, shoe = deal_cards(shoe, 4)
        return cls(rules, bets, shoe, _turn(cards[2:], rules), cards[:2], cards[2:])

    @property
    def dealer_total(self) -> int:
        return score_hand(self.dealer, self.rules.aces)

    @property
    def player_total(self) -> int:
        return score_hand(self.player, self.rules.aces)

    def _apply(self, move: Move) -> Self:
        if move is Move.HIT:
            card, shoe = deal_card(self.shoe)
            player = (*self.player, card)
            return replace(self, shoe=shoe, player=player, turn=_turn(player, self.rules))
        dealer, shoe = self.dealer, self.shoe
        while score_hand(dealer, self.rules.aces) < DEALER_STANDS_ON:
            card, shoe = deal_card(shoe)
            dealer = (*dealer, card)
        return replace(self, shoe=shoe, dealer=dealer, turn=None)

    def result(self, seat: int) -> Result:
        player, dealer = self.player_total, self.dealer_total
        if player > TWENTY_ONE:
            margin = -1
        elif player == TWENTY_ONE or dealer > TWENTY_ONE:
            margin = 1
        else:
            margin = player - dealer
        return Result.at_even_money(margin, self.bets[seat])

    def position(self) -> Position:
        return Position(
            self.rules, self.legal_moves, values_of(self.player), values_of(self.dealer)
        )


def _turn(player: Cards, rules: Rules) -> int | None:
    """At 21 or over the round ends, and the dealer gets no turn."""
    return 0 if score_hand(player, rules.aces) < TWENTY_ONE else None
