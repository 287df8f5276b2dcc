"""The moment of a round that a hand and the dealer's face-up cards describe."""

from bot.engine.cards import TWENTY_ONE, Cards, score_hand
from bot.engine.casino import Casino, Hand
from bot.engine.classic import Classic
from bot.engine.draw import open_shoe
from bot.engine.game import Game
from bot.engine.rules import GameName, Rules


class NoSuchPosition(ValueError):
    """No round asks a player to move with these cards."""


def game_of(rules: Rules, hand: Cards, dealer: Cards) -> Game:
    """For classic, or for casino after the peek. It can be looked at, but not played on."""
    total = score_hand(hand, rules.aces)
    if len(hand) < 2:
        raise NoSuchPosition("a hand has at least two cards")
    if total >= TWENTY_ONE:
        raise NoSuchPosition(f"the hand totals {total}, so there is no move left to make")
    shoe = open_shoe(b"", 0)  # Nothing is drawn from it.
    match rules.game:
        case GameName.CASINO:
            if len(dealer) != 1:
                raise NoSuchPosition("under casino rules the dealer shows one card")
            return Casino(rules, (0,), shoe, 0, dealer, (Hand(0, hand),), in_play=0)
        case GameName.CLASSIC:
            if len(dealer) != 2:
                raise NoSuchPosition(
                    "under classic rules the dealer shows two cards; under casino, one"
                )
            return Classic(rules, (0,), shoe, 0, dealer, hand)
        case GameName.DUEL:
            raise NoSuchPosition("a duel has no dealer")
