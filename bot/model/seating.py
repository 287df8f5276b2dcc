"""A member's place at a channel's table: its states, and what each event makes of them."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class State(StrEnum):
    """The present round is the one in play, or else the next. The values are stored."""

    GONE = "gone"  # They have no seat, and are kept only for the evening's result.
    OUT = "out"  # They have a seat, and are not in the present round.
    SAT_OUT = "sat-out"  # the same, and they have missed a deal
    IN = "in"  # Their stake is held for the present round.
    STAYING = "staying"  # the same, and it will be for each round after it
    QUEUED = "queued"  # They will be in the round that follows the one in play.
    LEAVING = "leaving"  # Their hand stands when its turn comes.

    @property
    def is_in(self) -> bool:
        return self in (State.IN, State.STAYING)

    @property
    def has_a_seat(self) -> bool:
        return self not in (State.GONE, State.LEAVING)


class Event(Enum):
    # Before a deal
    GO_IN = auto()
    STAY_IN = auto()
    TURN_AWAY = auto()  # Their bet could not be placed, or they may not play just now.
    DEAL = auto()
    # During a round
    QUEUE = auto()
    COME_BACK = auto()  # They ask for the next round after their time has run out in this one.
    LEAVE_A_HAND = auto()
    ROUND_END = auto()
    TIMED_OUT = auto()  # The round has ended, and their last move was made for them.
    # At any time
    LEAVE = auto()


_GONE, _OUT, _SAT_OUT, _IN, _STAYING, _QUEUED, _LEAVING = State
# A state that an event does not name stays as it is.
_CHANGES: dict[Event, dict[State, State]] = {
    Event.GO_IN: {_GONE: _IN, _OUT: _IN, _SAT_OUT: _IN},
    Event.STAY_IN: {_OUT: _STAYING, _SAT_OUT: _STAYING, _IN: _STAYING},
    Event.TURN_AWAY: {_IN: _OUT, _STAYING: _OUT},
    Event.DEAL: {_OUT: _SAT_OUT, _SAT_OUT: _GONE},
    Event.QUEUE: dict.fromkeys([_GONE, _OUT, _SAT_OUT, _IN, _LEAVING], _QUEUED),
    Event.COME_BACK: dict.fromkeys(State, _QUEUED),
    Event.LEAVE_A_HAND: {_IN: _LEAVING, _STAYING: _LEAVING, _QUEUED: _LEAVING},
    Event.ROUND_END: {_IN: _OUT, _QUEUED: _IN, _LEAVING: _GONE},
    Event.TIMED_OUT: {_IN: _GONE, _STAYING: _GONE, _QUEUED: _IN, _LEAVING: _GONE},
    Event.LEAVE: dict.fromkeys(State, _GONE),
}


class Sitter(NamedTuple):
    """A member who has, or has had, a seat at a channel's table this evening."""

    number: int
    user_id: int
    bet: int = 0
    state: State = State.GONE
    played: int = 0
    wins: int = 0
    net: int = 0
    name: str | None = None

    def after(self, event: Event) -> "Sitter":
        return self._replace(state=_CHANGES[event].get(self.state, self.state))


class SeatLoss(Enum):
    """Why a member who did not ask to leave a table is out of it, or out of its next round."""

    TIMED_OUT = auto()
    SAT_OUT = auto()
    NOT_DEALT = auto()


class Unseated(NamedTuple):
    sitter: Sitter
    why: SeatLoss
    pinged: bool = True
