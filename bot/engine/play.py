"""Starting a round of any game, and rebuilding one from its moves."""

from collections.abc import Iterable

from bot.engine.casino import Casino
from bot.engine.classic import Classic
from bot.engine.draw import Shoe
from bot.engine.duel import Duel
from bot.engine.game import Game, Move
from bot.engine.rules import GameName, Rules

_GAMES: dict[GameName, type[Game]] = {
    GameName.CLASSIC: Classic,
    GameName.DUEL: Duel,
    GameName.CASINO: Casino,
}


def start(rules: Rules, shoe: Shoe, bets: tuple[int, ...] = (0,)) -> Game:
    """Deal a round. `bets` has one entry for each seat: 0 where nothing is at stake."""
    if any(bet < 0 for bet in bets):
        raise ValueError("a bet cannot be negative")
    return _GAMES[rules.game].deal(rules, tuple(bets), shoe)


def replay(game: Game, moves: Iterable[Move]) -> list[Game]:
    """The given state, then the state after each move."""
    states = [game]
    for move in moves:
        states.append(states[-1].play(move))
    return states
