"""One moment of a round as someone at the table sees it. Every layout draws from this alone.

A scene has no shoe, and no hole card until the round is over, so no layout can give one away.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.engine import Aces, Game, GameName, Outcome, Result, Rules, score_hand
from bot.engine.cards import TWENTY_ONE, Cards
from bot.engine.casino import Casino
from bot.engine.classic import Classic
from bot.engine.duel import Duel
from bot.engine.game import Verdict

_PLAIN_VERDICTS = {Outcome.WIN: Verdict.WIN, Outcome.DRAW: Verdict.DRAW, Outcome.LOSS: Verdict.LOSS}
_OUTCOMES = {
    Verdict.BLACKJACK: Outcome.WIN,
    Verdict.WIN: Outcome.WIN,
    Verdict.DEALER_BUST: Outcome.WIN,
    Verdict.DRAW: Outcome.DRAW,
}


class HandScene(NamedTuple):
    cards: Cards  # those that are face up
    total: int
    soft: bool = False  # an ace counts 11, and would count 1 to save a bust
    face_down: bool = False  # the dealer's hole card lies beside them
    in_play: bool = False
    doubled: bool = False
    verdict: Verdict | None = None  # a player's hand, once the round is over

    @property
    def bust(self) -> bool:
        return self.total > TWENTY_ONE

    @property
    def outcome(self) -> Outcome | None:
        return _OUTCOMES.get(self.verdict, Outcome.LOSS) if self.verdict else None


class SeatScene(NamedTuple):
    hands: tuple[HandScene, ...]  # several after a split; none for a duellist who is yet to draw
    bet: int
    stake: int  # the bet, and all that doubles, splits and insurance have added
    result: Result | None  # once the round is over
    insured: bool = False

    @property
    def on_hands(self) -> int:
        """The stake without the insurance."""
        return self.stake - self.bet // 2 if self.insured else self.stake


class Scene(NamedTuple):
    rules: Rules
    dealer: HandScene | None  # A duel has none.
    seats: tuple[SeatScene, ...]
    turn: int | None  # an index into `seats`
    asks_insurance: bool = False
    dealer_blackjack: bool = False  # known once the round is over

    @property
    def over(self) -> bool:
        return self.turn is None

    def rival_of(self, index: int) -> HandScene:
        """The hand that a seat plays against: the dealer's, or in a duel the other seat's."""
        return self.dealer or self.seats[1 - index].hands[0]


def scene_of(game: Game) -> Scene:
    return _DESCRIBERS[game.rules.game](game)


def _hand(game: Game, cards: Cards, **facts: Any) -> HandScene:
    aces = game.rules.aces
    total = score_hand(cards, aces)
    return HandScene(cards, total, aces is Aces.BEST and total != score_hand(cards), **facts)


def _seat(game: Game, seat: int, hands: tuple[HandScene, ...], insured: bool = False) -> SeatScene:
    result = game.result(seat) if game.over else None
    return SeatScene(hands, game.bets[seat], game.stake(seat), result, insured)


def _classic(game: Classic) -> Scene:
    verdict = None
    if game.player_total > TWENTY_ONE:
        verdict = Verdict.BUST
    elif game.dealer_total > TWENTY_ONE:
        verdict = Verdict.DEALER_BUST
    elif game.over:
        verdict = _PLAIN_VERDICTS[game.result(0).outcome]
    hand = _hand(game, game.player, in_play=not game.over, verdict=verdict)
    return Scene(game.rules, _hand(game, game.dealer), (_seat(game, 0, (hand,)),), game.turn)


def _duel(game: Duel) -> Scene:
    def hands(seat: int) -> tuple[HandScene, ...]:
        if seat >= len(game.hands):
            return ()
        verdict = _PLAIN_VERDICTS[game.result(seat).outcome] if game.over else None
        if verdict is Verdict.LOSS and game.bust(seat):
            verdict = Verdict.BUST
        return (_hand(game, game.hands[seat], in_play=game.turn == seat, verdict=verdict),)

    seats = tuple(_seat(game, seat, hands(seat)) for seat in range(len(game.bets)))
    return Scene(game.rules, None, seats, game.turn)


def _casino(game: Casino) -> Scene:
    over = game.over
    asked_about = None if over else game.hand

    def hands(seat: int) -> tuple[HandScene, ...]:
        return tuple(
            _hand(
                game,
                hand.cards,
                in_play=hand is asked_about,
                doubled=hand.bets > 1,
                verdict=game.verdict(hand) if over else None,
            )
            for hand in game.hands_of(seat)
        )

    seats = tuple(
        _seat(game, seat, hands(seat), game.has_insurance(seat)) for seat in range(len(game.bets))
    )
    dealer = _hand(game, game.dealer if over else game.dealer[:1], face_down=not over)
    blackjack = over and game.insurance_pays
    return Scene(game.rules, dealer, seats, game.turn, game.asks_insurance, blackjack)


_DESCRIBERS: dict[GameName, Callable[[Any], Scene]] = {
    GameName.CLASSIC: _classic,
    GameName.DUEL: _duel,
    GameName.CASINO: _casino,
}
