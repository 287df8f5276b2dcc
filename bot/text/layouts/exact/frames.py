"""The exact text of a round: hand lines, frames, and what each game must say."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine import Card, Move
from bot.engine.cards import write_cards
from bot.model.scene import Scene

LABEL_WIDTH = 16
FIELD_WIDTH = 20


def labelled(label: str, text: str) -> str:
    return f"{label.ljust(LABEL_WIDTH)}: {text}"


def field_line(label: str, field: str, total: int | str) -> str:
    """A field that is too long is never cut, and one space follows it."""
    return labelled(label, f"{field.ljust(FIELD_WIDTH - 1)} ({total})")


def hand_line(label: str, cards: Iterable[Card], total: int) -> str:
    return field_line(label, write_cards(cards), total)


def question(label: str) -> str:
    return f"{label.ljust(LABEL_WIDTH)}?"


class Frame(NamedTuple):
    """The text that follows the deal or one move, up to the next question or the verdict."""

    lines: Sequence[str]
    question: str | None = None
    lead_in: Sequence[str] = ()  # comes first, and may be dropped when room is short

    @property
    def statements(self) -> list[str]:
        return [*self.lead_in, *self.lines]

    def __str__(self) -> str:
        return "\n".join([*self.statements, self.question] if self.question else self.statements)


class Seating(NamedTuple):
    """What a frame shows that the scene does not know."""

    at_table: bool = False
    balances: Sequence[int | None] = (None,)


class Narrator(ABC):
    """One game's words."""

    after_answer = "\n\n"
    shows_history = True  # whether a button edits its message to the whole transcript

    @abstractmethod
    def frame(self, before: Scene | None, scene: Scene, seating: Seating) -> Frame: ...

    def answer(self, move: Move) -> str:
        return str(move)

    def summary(self, scene: Scene) -> list[str]:
        """The lines of a second code block in Discord, if the game has one."""
        return []

    def passages(
        self, scenes: Sequence[Scene], moves: Sequence[Move], seating: Seating
    ) -> list[str]:
        """The transcript, one piece for each frame, with the answers written in."""
        befores = [None, *scenes]
        frames = [self.frame(befores[i], scene, seating) for i, scene in enumerate(scenes)]
        answered = zip(frames[:-1], moves, strict=True)
        return [
            *(f"{frame} {self.answer(move)}{self.after_answer}" for frame, move in answered),
            str(frames[-1]),
        ]
