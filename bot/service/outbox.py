"""What a transaction leaves to be sent once it has committed, besides its own answer."""

import itertools
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.model.champions import Crown
from bot.model.managing import SeasonResult
from bot.model.rounds import RoundView
from bot.model.seating import Unseated
from bot.model.settings import Audience
from bot.model.tournaments import Board, Notice
from bot.store.jobs import Job


@dataclass(frozen=True, slots=True)
class Update:
    """Make one under its channel's lock, so that a later state has a higher order.

    One that is read from a snapshot takes the order of the newest before it.
    """

    view: RoundView
    order: int = field(default_factory=itertools.count().__next__)


class Change(Enum):
    SHOW = auto()  # The round's message is to show its new state.
    RETIRE = auto()  # A newer message has taken over from it, or its buttons are good no longer.
    PING = auto()
    CLEAR_PING = auto()
    UNSEAT = auto()


@dataclass(frozen=True, slots=True)
class RoundNews:
    """This is sent once, at best. The round is stored, and the next press shows it anyway."""

    change: Change
    update: Update
    token: str | None = field(repr=False)  # It reaches the round's message.
    ping_message_id: int | None = None
    unseated: Unseated | None = None
    whole: bool = True  # The message has the transcript so far, and not only the latest frame.
    # The token of an interaction whose answer must have been shown first.
    if_answered: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Result:
    """A contest's result. Its job stays stored, and comes round again, until it has been sent."""

    job: Job
    subject: SeasonResult | Board
    audience: Audience
    # The token of an interaction whose answer carries it, so that it need not be posted.
    if_answered: str | None = field(default=None, repr=False)

    @property
    def key(self) -> str:
        return f"{self.job.kind} {self.job.subject} in {self.job.guild_id}"


@dataclass(frozen=True, slots=True)
class BoardNews:
    """What a tournament's own message is to show. It is sent once, since more soon follows."""

    board: Board
    audience: Audience
    token: str | None = field(repr=False)
    notice: Notice | None = None  # It is posted afterwards.


@dataclass(frozen=True, slots=True)
class PrivateResult:
    """A result that has not been posted, for a winner who has just used the bot."""

    subject: SeasonResult | Board
    audience: Audience
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class RoleChanges:
    """Its job stays stored, and comes round again, until Discord has answered for each."""

    job: Job
    take: tuple[Crown, ...]
    give: tuple[Crown, ...]
    audience: Audience


Outgoing = RoundNews | Result | PrivateResult | BoardNews | RoleChanges
