"""Practice in counting cards: its steps, a question, and what a member is shown."""

from enum import IntEnum
from typing import NamedTuple

from bot.engine import Move, Rules
from bot.engine.cards import Cards
from bot.engine.counting import Index, Indices, running_count
from bot.model.coaching import Accuracy
from bot.model.scene import Scene

COUNTING = "counting"  # the topic's name


class Step(IntEnum):
    """The values are stored, and buttons hold them."""

    VALUES = 1
    RUNNING_COUNT = 2
    TRUE_COUNT = 3
    INDEX_PLAYS = 4


class Question(NamedTuple):
    step: Step
    scene: Scene
    cards: Cards  # those that the scene shows
    earlier: Cards  # those that had left the shoe before them
    choices: tuple[int | Move, ...]
    right: int | Move
    shuffled: bool = False
    decks_left: float = 0
    asked: Index | None = None  # the index play
    true_count: int = 0  # for an index play

    @property
    def count_before(self) -> int:
        return running_count(card.value for card in self.earlier)

    @property
    def count_after(self) -> int:
        return running_count(card.value for card in self.earlier + self.cards)


class Answered(NamedTuple):
    question: Question
    given: int | Move

    @property
    def right(self) -> bool:
        return self.given == self.question.right


class Lesson(NamedTuple):
    id: int  # Its buttons hold this, so each question is answered once.
    question: Question
    score: Accuracy  # of this step
    last: Answered | None = None
    opening: bool = False
    uncounted: bool = False  # The press was for some earlier question.


class IndexPage(NamedTuple):
    rules: Rules
    indices: Indices
