"""The games, as immutable values: a state and a move in, a new state out.

Nothing here does I/O, reads a clock or knows who is playing. The names in `__all__` are the
project's public Python API.
"""

from bot.engine.cards import Aces, BadCard, Card, initialize_cards, parse_cards, score_hand
from bot.engine.draw import Shoe, commitment, deal_card, get_random, open_shoe
from bot.engine.game import Game, IllegalMove, Move, Outcome, Result
from bot.engine.play import replay, start
from bot.engine.rules import GameName, Payout, Rules

__all__ = [
    "Aces",
    "BadCard",
    "Card",
    "Game",
    "GameName",
    "IllegalMove",
    "Move",
    "Outcome",
    "Payout",
    "Result",
    "Rules",
    "Shoe",
    "commitment",
    "deal_card",
    "get_random",
    "initialize_cards",
    "open_shoe",
    "parse_cards",
    "replay",
    "score_hand",
    "start",
]
