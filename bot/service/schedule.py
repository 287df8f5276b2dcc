"""What the scheduler is given to do. It need not know what kind of thing has fallen due."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.rounds import RoundView
from bot.service.context import Tx

_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 60 * 60


class Shards(NamedTuple):
    """The servers whose deadlines a process acts on."""

    ids: frozenset[int]
    total: int


@dataclass(frozen=True, slots=True)
class Notice:
    """A change that nobody asked for, which its channel has yet to see."""

    view: RoundView
    token: str | None = field(repr=False)  # edits the round's latest message, if it still lives


class Due(NamedTuple):
    name: str  # unique, and fit for the log
    channel_id: int  # `act` runs under this channel's lock.
    act: Callable[[Tx], Notice | None]
    back_off: Callable[[Tx], None]  # after `act` has failed


def retry_seconds(failures: int) -> float:
    return min(_FIRST_RETRY_SECONDS << (failures - 1), _LONGEST_RETRY_SECONDS)
