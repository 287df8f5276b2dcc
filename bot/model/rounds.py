"""A round as the layers above the use cases know it: no seed, no token, no hidden card."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.engine import Move, Rules
from bot.model.buttons import Action
from bot.model.scene import Scene

# Stands for a member who has used /forget.
FORGOTTEN = 0


class Status(StrEnum):
    """The values are stored."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class RecordedMove(NamedTuple):
    move: Move
    short_of_chips: bool = False  # some other legal move could not be afforded
    timed_out: bool = False


class Seat(NamedTuple):
    number: int  # gives the order, and may have gaps
    user_id: int
    bet: int
    balance: int | None = None  # the wallet's now, or as the round left it
    name: str | None = None  # as the member wrote it: escape it


class ShowReason(Enum):
    """Why a round is shown although the request has changed nothing."""

    RESUMED = auto()  # a command found it open already
    LATE = auto()  # a button from an earlier step
    DEALT_BEFORE = auto()  # by an earlier press of this Play again, and over since


@dataclass(frozen=True, slots=True)
class RoundView:
    id: int
    guild_id: int
    channel_id: int
    rules: Rules
    status: Status
    bet: int  # the opener's
    seats: tuple[Seat, ...]
    invited_id: int | None
    commitment: str
    deadline: float | None
    scenes: tuple[Scene, ...]  # after the deal and after each move; none until it is dealt
    moves: tuple[RecordedMove, ...]
    offers: tuple[Move | Action, ...]  # its buttons
    anyone_may_move: bool
    multiplayer: bool
    owner_id: int | None  # the member whose round it is, unless several share it
    welcomes: bool = False  # It is their first classic round.
    reason: ShowReason | None = None
    ping: int | None = None  # a member just challenged, or whose turn has just come

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def step(self) -> int:
        return len(self.moves)

    @property
    def mover(self) -> Seat | None:
        turn = self.scene.turn if self.scenes else None
        return None if turn is None else self.seats[turn]

    @property
    def progress(self) -> tuple[object, ...]:
        """Differs between two views when a message that shows one is out of date for the other."""
        return (self.id, self.status, self.step, *(seat[:3] for seat in self.seats))
