"""Practice drills and the daily puzzle: one decision each, with no round behind it."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from bot.engine import GameName, Move, Rules
from bot.engine.advice import Advice
from bot.engine.basic_strategy import HIGHEST_HARD, LOWEST_HARD
from bot.engine.cards import Cards
from bot.engine.casino import Casino
from bot.engine.chart import Cell, Section
from bot.engine.game import Game, Position
from bot.engine.play import game_of
from bot.model.buttons import Action, DrillPress
from bot.model.coaching import Accuracy, Hint, Mistake
from bot.model.scene import Scene, scene_of

# An answer's button has the move's place here as its step: never reorder them.
ANSWERS = (
    Move.HIT,
    Move.STAND,
    Move.DOUBLE,
    Move.SPLIT,
    Move.SURRENDER,
    Move.INSURE,
    Move.NO_INSURANCE,
)
SET_SIZE = 10
# It stands for insurance, which is one weak spot whatever the hand.
INSURANCE = Cell(Section.HARD, 0, 0)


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
    asks_insurance: bool = False

    @property
    def _game(self) -> Game:
        game = game_of(self.rules, self.hand, self.up_card)
        assert isinstance(game, Casino)
        return replace(game, in_play=None) if self.asks_insurance else game

    @property
    def position(self) -> Position:
        return self._game.position()

    @property
    def scene(self) -> Scene:
        return scene_of(self._game)


class Answer(NamedTuple):
    problem: Problem
    move: Move
    advice: Advice

    @property
    def hint(self) -> Hint:
        position = self.problem.position
        return Hint(position, self.advice, position.moves)

    @property
    def right(self) -> bool:
        return not self.hint.cost_of(self.move)


class SetSoFar(NamedTuple):
    answered: int = 0
    missed: tuple[Problem, ...] = ()

    def after(self, answer: Answer) -> "SetSoFar":
        answered, missed = self if self.answered < SET_SIZE else SetSoFar()
        return SetSoFar(answered + 1, missed if answer.right else (*missed, answer.problem))


class Progress(NamedTuple):
    cells: tuple[Cell, ...]  # in the order of a printed chart
    known: frozenset[Cell]
    missed: frozenset[Cell]


def weak_spot_of(mistake: Mistake) -> Cell | None:
    """None for a timeout, and outside casino rules."""
    if mistake.situation is None:
        return INSURANCE if mistake.move is Move.INSURE else None
    game, section, row, up = mistake.situation
    if section is Section.HARD:
        row = min(max(row, LOWEST_HARD), HIGHEST_HARD)
    return Cell(section, row, up) if game is GameName.CASINO else None


def drill_press(cell: Cell) -> DrillPress:
    return DrillPress(Action.DRILL, 100 * list(Section).index(cell.section) + cell.row, cell.up)


class Drill(NamedTuple):
    id: int  # Its buttons hold this, so each drill is answered once.
    problem: Problem
    last: Answer | None
    streak: int
    best_streak: int
    accuracy: Accuracy
    uncounted: bool = False  # The press was for some earlier drill.
    earned: int = 0  # achievements
    so_far: SetSoFar = SetSoFar()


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
