"""Duel: two players draw from one deck, one after the other, and the higher total wins."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine.cards import TWENTY_ONE, Cards, score_hand
from bot.engine.draw import Shoe, deal_card, deal_cards
from bot.engine.game import Game, Move, Position, Result, values_of
from bot.engine.rules import Rules

PLAYERS = 2


@dataclass(frozen=True, slots=True)
class Duel(Game):
    hands: tuple[Cards, ...]  # Player 2 has none until Player 1 is done

    @classmethod
    def deal(cls, rules: Rules, bets: tuple[int, ...], shoe: Shoe) -> Self:
        if len(bets) != PLAYERS or bets[0] != bets[1]:
            raise ValueError("a duel has two seats with equal bets")
        return cls(rules, bets, shoe, None, ())._next_player()

    def total(self, seat: int) -> int:
        return score_hand(self.hands[seat], self.rules.aces)

    def bust(self, seat: int) -> bool:
        return self.total(seat) > TWENTY_ONE

    def _apply(self, move: Move) -> Self:
        if move is Move.STAND:
            return self._next_player()
        card, shoe = deal_card(self.shoe)
        hands = (*self.hands[:-1], (*self.hands[-1], card))
        return replace(self, shoe=shoe, hands=hands)._pass_if_bust()

    def _next_player(self) -> Self:
        seat = len(self.hands)
        if seat == PLAYERS:
            return replace(self, turn=None)
        cards, shoe = deal_cards(self.shoe, 2)
        return replace(self, shoe=shoe, turn=seat, hands=(*self.hands, cards))._pass_if_bust()

    def _pass_if_bust(self) -> Self:
        return self._next_player() if self.bust(-1) else self

    def result(self, seat: int) -> Result:
        own, rival = (0 if self.bust(each) else self.total(each) for each in (seat, 1 - seat))
        return Result.at_even_money(own - rival, self.bets[seat])

    def position(self) -> Position:
        rival = self.hands[0] if self.turn == 1 else ()
        return Position(self.rules, self.legal_moves, values_of(self.hands[-1]), values_of(rival))
