"""Casino: real blackjack for one to seven seats, against a dealer with a hole card."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.engine.cards import ACE, TWENTY_ONE, Aces, Cards, score_hand
from bot.engine.draw import Shoe, deal_cards
from bot.engine.game import Game, Move, Outcome, Position, Result, Verdict, values_of
from bot.engine.rules import Rules

MAX_SEATS = 7
MAX_HANDS = 4
DEALER_STANDS_ON = 17

# Decides win, loss or draw for a seat that bet nothing. No payout on it needs rounding.
_NOTIONAL_BET = 100


class Hand(NamedTuple):
    seat: int
    cards: Cards
    split: bool = False
    last_move: Move | None = None  # the move that ended it: stand, double or surrender

    @property
    def total(self) -> int:
        return score_hand(self.cards, Aces.BEST)

    @property
    def blackjack(self) -> bool:
        return not self.split and _is_blackjack(self.cards)

    @property
    def bets(self) -> int:
        return 2 if self.last_move is Move.DOUBLE else 1

    @property
    def done(self) -> bool:
        split_ace = self.split and self.cards[0].value == ACE
        return self.last_move is not None or split_ace or self.total >= TWENTY_ONE

    @property
    def awaits_dealer(self) -> bool:
        decided = self.last_move is Move.SURRENDER or self.blackjack
        return not decided and self.total <= TWENTY_ONE


@dataclass(frozen=True, slots=True)
class Casino(Game):
    dealer: Cards  # the up card, the hole card, then any drawn
    hands: tuple[Hand, ...]  # in playing order
    in_play: int | None = None  # index into hands; None while insurance is asked, and at the end
    insured: tuple[bool, ...] = ()  # each seat's answer so far

    @classmethod
    def deal(cls, rules: Rules, bets: tuple[int, ...], shoe: Shoe) -> Self:
        seats = len(bets)
        if not 1 <= seats <= MAX_SEATS:
            raise ValueError(f"a casino round has 1 to {MAX_SEATS} seats")
        cards, shoe = deal_cards(shoe, 2 * (seats + 1))
        *pairs, dealer = zip(cards[: seats + 1], cards[seats + 1 :], strict=True)
        hands = tuple(Hand(seat, pair) for seat, pair in enumerate(pairs))
        game = cls(rules, bets, shoe, 0, dealer, hands)
        return game if dealer[0].value == ACE else game._peek()

    @property
    def asks_insurance(self) -> bool:
        return not self.over and self.in_play is None

    @property
    def hand(self) -> Hand:
        """The hand that the question is about."""
        index = self.turn if self.in_play is None else self.in_play
        if index is None:
            raise ValueError("the round is over")
        return self.hands[index]

    def hands_of(self, seat: int) -> list[Hand]:
        return [hand for hand in self.hands if hand.seat == seat]

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.over:
            return ()
        if self.asks_insurance:
            return (Move.INSURE, Move.NO_INSURANCE)
        hand = self.hand
        moves = [Move.HIT, Move.STAND]
        if len(hand.cards) == 2:
            if self.rules.double_after_split or not hand.split:
                moves.append(Move.DOUBLE)
            first, second = hand.cards
            if first.value == second.value and len(self.hands_of(hand.seat)) < MAX_HANDS:
                moves.append(Move.SPLIT)
            if self.rules.surrender and not hand.split:
                moves.append(Move.SURRENDER)
        return tuple(moves)

    @property
    def passive_move(self) -> Move:
        return Move.NO_INSURANCE if self.asks_insurance else Move.STAND

    def looking_ahead(self, seat: int) -> Self | None:
        if self.turn is None or seat <= self.turn:
            return None
        if self.asks_insurance:
            return replace(self, turn=seat)
        index = [hand.seat for hand in self.hands].index(seat)
        return None if self.hands[index].done else replace(self, turn=seat, in_play=index)

    def cost(self, move: Move) -> int:
        bet = self.bets[self.hand.seat]
        if move is Move.INSURE:
            return bet // 2
        return bet if move in (Move.DOUBLE, Move.SPLIT) else 0

    def stake(self, seat: int) -> int:
        bet = self.bets[seat]
        insurance = bet // 2 if self.has_insurance(seat) else 0
        return insurance + sum(bet * hand.bets for hand in self.hands_of(seat))

    def has_insurance(self, seat: int) -> bool:
        return seat < len(self.insured) and self.insured[seat]

    def position(self) -> Position:
        hand = self.hand
        others = (card for other in self.hands if other is not hand for card in other.cards)
        return Position(
            self.rules,
            self.legal_moves,
            values_of(hand.cards),
            values_of(self.dealer[:1]),
            values_of(others),
            len(self.hands_of(hand.seat)),
        )

    def _apply(self, move: Move) -> Self:
        if self.in_play is None:
            return self._answer_insurance(move is Move.INSURE)
        hand, shoe = self.hand, self.shoe
        if move is Move.SPLIT:
            drawn, shoe = deal_cards(shoe, 2)
            pairs = zip(hand.cards, drawn, strict=True)
            played = [Hand(hand.seat, pair, split=True) for pair in pairs]
        else:
            drawn, shoe = deal_cards(shoe, 1 if move in (Move.HIT, Move.DOUBLE) else 0)
            last_move = None if move is Move.HIT else move
            played = [Hand(hand.seat, hand.cards + drawn, hand.split, last_move)]
        hands = (*self.hands[: self.in_play], *played, *self.hands[self.in_play + 1 :])
        return self._next_hand(hands, shoe)

    def _answer_insurance(self, taken: bool) -> Self:
        insured = (*self.insured, taken)
        game = replace(self, insured=insured, turn=len(insured))
        return game if len(insured) < len(self.bets) else game._peek()

    def _peek(self) -> Self:
        if _is_blackjack(self.dealer):
            return replace(self, turn=None)
        return self._next_hand(self.hands, self.shoe)

    def _next_hand(self, hands: tuple[Hand, ...], shoe: Shoe) -> Self:
        for index, hand in enumerate(hands):
            if not hand.done:
                return replace(self, shoe=shoe, hands=hands, turn=hand.seat, in_play=index)
        dealer = self.dealer
        if any(hand.awaits_dealer for hand in hands):
            while self._dealer_hits(dealer):
                drawn, shoe = deal_cards(shoe, 1)
                dealer += drawn
        return replace(self, shoe=shoe, hands=hands, dealer=dealer, turn=None, in_play=None)

    def _dealer_hits(self, dealer: Cards) -> bool:
        total = score_hand(dealer, Aces.BEST)
        if total == DEALER_STANDS_ON and self.rules.hit_soft_17:
            return score_hand(dealer, Aces.ONE) != total
        return total < DEALER_STANDS_ON

    def verdict(self, hand: Hand) -> Verdict:
        if _is_blackjack(self.dealer):
            return Verdict.DRAW if hand.blackjack else Verdict.DEALER_BLACKJACK
        if hand.blackjack:
            return Verdict.BLACKJACK
        if hand.last_move is Move.SURRENDER:
            return Verdict.SURRENDER
        own, dealer = hand.total, score_hand(self.dealer, Aces.BEST)
        if own > TWENTY_ONE:
            return Verdict.BUST
        if dealer > TWENTY_ONE:
            return Verdict.DEALER_BUST
        return Verdict.WIN if own > dealer else Verdict.LOSS if own < dealer else Verdict.DRAW

    def result(self, seat: int) -> Result:
        bet = self.bets[seat]
        net = self._net(seat, bet or _NOTIONAL_BET)
        return Result(Outcome.by_margin(net), net if bet else 0)

    @property
    def insurance_pays(self) -> bool:
        return _is_blackjack(self.dealer)

    def _net(self, seat: int, bet: int) -> int:
        net = sum(self._hand_net(hand, bet * hand.bets) for hand in self.hands_of(seat))
        if self.has_insurance(seat):
            net += (bet // 2) * (2 if self.insurance_pays else -1)
        return net

    def _hand_net(self, hand: Hand, stake: int) -> int:
        match self.verdict(hand):
            case Verdict.BLACKJACK:
                return self.rules.blackjack_pays.on(stake)
            case Verdict.WIN | Verdict.DEALER_BUST:
                return stake
            case Verdict.DRAW:
                return 0
            case Verdict.SURRENDER:
                return stake // 2 - stake
            case Verdict.LOSS | Verdict.BUST | Verdict.DEALER_BLACKJACK:
                return -stake


def _is_blackjack(cards: Cards) -> bool:
    return len(cards) == 2 and score_hand(cards, Aces.BEST) == TWENTY_ONE
