"""Practice drills and the daily puzzle: one decision each, with no round behind it."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine import Move, Rules
from bot.engine.advice import NEGLIGIBLE, Advice
from bot.engine.cards import Cards
from bot.engine.game import Position
from bot.engine.play import game_of
from bot.model.coaching import Accuracy
from bot.model.scene import Scene, scene_of

# An answer's button has the move's place here as its step: never reorder them.
ANSWERS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class Topic(StrEnum):
    """The values are stored."""

    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Problem(NamedTuple):
    rules: Rules
    hand: Cards
    up_card: Cards

    @property
    def position(self) -> Position:
        return game_of(self.rules, self.hand, self.up_card).position()

    @property
    def scene(self) -> Scene:
        return scene_of(game_of(self.rules, self.hand, self.up_card))


class Answer(NamedTuple):
    problem: Problem
    move: Move
    advice: Advice

    @property
    def right(self) -> bool:
        return self.advice.cost_of(self.move) <= NEGLIGIBLE


class Drill(NamedTuple):
    id: int  # Its buttons hold this, so each drill is answered once.
    problem: Problem
    last: Answer | None
    streak: int
    best_streak: int
    accuracy: Accuracy
    uncounted: bool = False  # The press was for some earlier drill.
    earned: int = 0  # achievements


class Run(NamedTuple):
    """Days in a row on which the puzzle was answered, and how many of those it was solved."""

    days: int = 0
    solved: int = 0


class Attempt(NamedTuple):
    answer: Answer
    run: Run
    tally: dict[Move, int] | None  # of this server's first tries; None outside a server


class Puzzle(NamedTuple):
    day: int  # UTC, from 1970
    problem: Problem
    attempt: Attempt | None = None
    earned: int = 0  # achievements
