"""The text that a round's rules and moves are stored as, and its states, worked out from that."""

import json
from dataclasses import astuple
from functools import cache, lru_cache
from typing import NamedTuple

from bot.engine import Aces, Game, GameName, Move, Payout, Rules, open_shoe, start
from bot.model.rounds import RecordedMove
from bot.model.scene import Scene, scene_of

# What may follow a move's name, in the order of `RecordedMove`'s fields.
_MARKS = "$!#?~^"


def write_move(recorded: RecordedMove) -> str:
    move, *facts = recorded
    return f"{move}" + "".join(mark for mark, holds in zip(_MARKS, facts, strict=True) if holds)


@cache
def read_move(text: str) -> RecordedMove:
    return RecordedMove(Move(text.rstrip(_MARKS)), *(mark in text for mark in _MARKS))


@cache
def write_rules(rules: Rules) -> str:
    return json.dumps(astuple(rules), separators=(",", ":"))


@cache
def read_rules(text: str) -> Rules:
    game, aces, decks, hit_soft_17, pays, *allowed = json.loads(text)
    return Rules(GameName(game), Aces(aces), decks, hit_soft_17, Payout(pays), *allowed)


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
