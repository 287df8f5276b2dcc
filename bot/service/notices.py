"""What a transaction leaves to be sent once it has committed, besides its own answer."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.model.community import SeasonResult
from bot.model.rounds import RoundView
from bot.model.tournaments import Board
from bot.store.appointments import Appointment


class NoticeKind(Enum):
    SHOW = auto()  # a change that the round's message has yet to show
    RETIRE = auto()  # a message that a newer one has taken over from
    PING = auto()
    CLEAR_PING = auto()


@dataclass(frozen=True, slots=True)
class Notice:
    kind: NoticeKind
    view: RoundView
    token: str | None = field(repr=False)  # reaches the message, if it still lives
    message_id: int | None = None  # of a ping


@dataclass(frozen=True, slots=True)
class Bulletin:
    """A new message for the channel that an appointment was made in."""

    appointment: Appointment
    subject: SeasonResult | Board
