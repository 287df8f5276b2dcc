"""Play chips."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.model.buttons import Press
from bot.model.times import DAY, FORGOTTEN_DAYS

# On this day of a streak, and after it, the daily chips are double.
BEST_STREAK_DAY = 7
RESCUE_SECONDS = 4 * 60 * 60
# A second account could otherwise pass each rescue on by losing a duel. /forget must not end this.
RESCUE_LOCK_SECONDS = FORGOTTEN_DAYS * DAY


class Member(NamedTuple):
    """A member in one server, which is whom a wallet and statistics belong to."""

    user_id: int
    guild_id: int


class Wallet(NamedTuple):
    balance: int
    held: int  # staked in open rounds, on top of the balance
    daily_day: int
    rescued: int = 0  # chips that it was given for being empty, in a run of such gifts
    rescued_at: float = 0  # the latest of them

    def kept_from_duels(self, now: float) -> int:
        return self.rescued if now < self.rescued_at + RESCUE_LOCK_SECONDS else 0


class Reason(StrEnum):
    """Why a balance changed. The values are stored."""

    START = "start"
    DAILY = "daily"
    RESCUE = "rescue"
    STAKE = "stake"
    PAYOUT = "payout"
    REFUND = "refund"
    GIVEN = "given"
    TAKEN = "taken"
    PRIZE = "prize"
    SEASON = "season"


class Source(Enum):
    DAILY_NOW = auto()
    DAILY = auto()
    COMEBACK = auto()
    SEASON = auto()
    MANAGER = auto()


class NextChips(NamedTuple):
    """When a member who cannot bet gets more chips, and by what."""

    source: Source
    at: float = 0


class Streak(NamedTuple):
    days: int = 0
    last_day: int = 0  # UTC, from 1970
    forgiven_day: int = 0


class Balance(NamedTuple):
    user_id: int
    free: int
    held: int
    next_chips: NextChips | None = None  # in their own, if it does not cover a bet


class Daily(NamedTuple):
    user_id: int
    amount: int
    balance: int
    next_at: int
    streak: int = 0  # It is 0 for a rescue.
    next_amount: int = 0
    offers: tuple[Press, ...] = ()
    was_forgiven: bool = False  # They have just missed a day.
    next_chips: NextChips | None = None  # if they still cannot cover a bet
