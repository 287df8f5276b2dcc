"""A round's states, worked out from what is stored of it."""

from functools import lru_cache
from typing import NamedTuple

from bot.engine import Game, open_shoe, start
from bot.model.scene import Scene, scene_of
from bot.service.rounds.notation import read_move, read_rules


class Replay(NamedTuple):
    """After the deal, and after each move."""

    states: tuple[Game, ...] = ()
    scenes: tuple[Scene, ...] = ()

    def then(self, game: Game) -> "Replay":
        return Replay((*self.states, game), (*self.scenes, scene_of(game)))


# The arguments are all that a replay depends on, so what is remembered can never be out of date.
@lru_cache(maxsize=256)
def replay_of(rules: str, seed: str, salt: int, bets: tuple[int, ...], moves: str) -> Replay:
    if not moves:
        shoe = open_shoe(bytes.fromhex(seed), salt, read_rules(rules).decks)
        return Replay().then(start(read_rules(rules), shoe, bets))
    earlier, _, last = moves.rpartition(" ")
    before = replay_of(rules, seed, salt, bets, earlier)
    return before.then(before.states[-1].play(read_move(last).move))
