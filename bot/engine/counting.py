"""The Hi-Lo count, and the plays that it changes. `bot.engine.odds` works out from which count."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import ACE
from bot.engine.game import Move
from bot.engine.rules import Rules

DECK_SIZE = 52


class Play(NamedTuple):
    hand: tuple[int, ...]  # the sorted values of a typical hand
    up: int
    move: Move
    otherwise: Move  # the move at a lower count


class Index(NamedTuple):
    play: Play
    start: int  # the whole true count from which the play's move is best


Indices = tuple[Index, ...]


@dataclass(frozen=True, slots=True)
class IndicesFor:
    """Asks for the indices, where the rules alone would ask for a chart."""

    rules: Rules


def _plays(move: Move, otherwise: Move, hand: tuple[int, ...], *ups: int) -> list[Play]:
    return [Play(hand, up, move, otherwise) for up in ups]


# These come often enough, at counts that a shoe reaches, to be worth learning.
PLAYS = (
    *_plays(Move.INSURE, Move.NO_INSURANCE, (8, 9), ACE),
    *_plays(Move.STAND, Move.HIT, (2, 10), 2, 3, 4, 5, 6),
    *_plays(Move.STAND, Move.HIT, (3, 10), 2, 3),
    *_plays(Move.STAND, Move.HIT, (5, 10), 10),
    *_plays(Move.STAND, Move.HIT, (6, 10), 9, 10),
    *_plays(Move.DOUBLE, Move.HIT, (4, 5), 2, 7),
    *_plays(Move.DOUBLE, Move.HIT, (4, 6), 10, ACE),
    *_plays(Move.DOUBLE, Move.HIT, (4, 7), ACE),
    *_plays(Move.SPLIT, Move.STAND, (10, 10), 5, 6),
    *_plays(Move.SURRENDER, Move.HIT, (4, 10), 10),
    *_plays(Move.SURRENDER, Move.HIT, (5, 10), 9, 10, ACE),
    *_plays(Move.SURRENDER, Move.HIT, (6, 10), 9),
)


def hi_lo(value: int) -> int:
    if value in (ACE, 10):
        return -1
    return 1 if value <= 6 else 0


def running_count(values: Iterable[int]) -> int:
    return sum(map(hi_lo, values))
