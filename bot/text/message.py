"""A message for Discord."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.model.buttons import Press

MAX_LENGTH = 2000


class Tone(Enum):
    MAIN = auto()
    PLAIN = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    press: Press
    tone: Tone = Tone.PLAIN


class Ping(NamedTuple):
    """The only member whom a message's mentions may notify."""

    user_id: int
    line: str

    def alone(self) -> "Message":
        """For when its message has gone out as an edit, which notifies nobody."""
        return Message(self.line, ping=self)


@dataclass(frozen=True, slots=True)
class Message:
    content: str
    buttons: tuple[Button, ...] = ()
    private: bool = False
    ping: Ping | None = None
