"""The expected value of each move, from only the cards that the player can see.

What is left in the shoe depends on which cards were drawn, not on their order. So `hands` lists
every hand once, `rival` plays out the dealer (or Player 2) against all the hands that the player
could stand on at the same time, and `player` works back from those results to the move at hand.
`strategy` does the same from an empty hand, which gives every deal against an up card at once.
Nothing is sampled and no position is cached. Importing this package loads NumPy.
"""

from bot.engine.advice import Advice
from bot.engine.game import Position
from bot.engine.odds import casino, classic, duel
from bot.engine.odds.strategy import chart_for
from bot.engine.rules import GameName

__all__ = ["chart_for", "evaluate"]

_ADVISERS = {
    GameName.CLASSIC: classic.advise,
    GameName.DUEL: duel.advise,
    GameName.CASINO: casino.advise,
}


def evaluate(position: Position) -> Advice:
    """Raises ValueError for a hand that has bust, or for cards that the decks cannot hold."""
    return _ADVISERS[position.rules.game](position)
