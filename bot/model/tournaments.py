"""A tournament: so many casino hands each, from the same stack, with nobody waiting."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine import Rules
from bot.model.buttons import Press

STARTING_STACK = 1000
# With no limit, one all-in would decide it.
MIN_BET, MAX_BET = 10, 500
HANDS = range(5, 101)
MINUTES = range(1, 7 * 24 * 60 + 1)


class Stage(StrEnum):
    """The values are stored."""

    OPEN = "open"
    CLOSED = "closed"
    CANCELLED = "cancelled"
    ERASED = "erased"  # along with all else of its server's


class Tournament(NamedTuple):
    id: int
    channel_id: int
    hands: int
    prize: int
    ends_at: float
    rules: Rules
    stage: Stage = Stage.OPEN
    counted_to: float = 0  # Outages before this are in `ends_at` already.
    message_id: int | None = None  # of its board, once that is known

    def has_a_hand_for(self, entry: "Entry") -> bool:
        return entry.played < self.hands and entry.stack >= MIN_BET


class Entry(NamedTuple):
    user_id: int
    stack: int = STARTING_STACK  # with what is staked
    played: int = 0  # On a board, a hand counts only once it is over.
    round_id: int | None = None
    won: int | None = None  # a winner's share of the prize
    name: str | None = None


class Progress(NamedTuple):
    """One entrant's place in a tournament."""

    tournament: Tournament
    entry: Entry
    offers: tuple[Press, ...]  # the bets for their next hand, if they have one
    break_ends_at: float | None = None  # if that is why they have none


class Board(NamedTuple):
    tournament: Tournament
    entrants: int = 0
    top: tuple[Entry, ...] = ()
    winners: tuple[Entry, ...] = ()
    own: Entry | None = None
    first_wins: tuple[int, ...] = ()  # In a result, the winners for whom it is an achievement.
