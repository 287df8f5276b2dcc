"""What managers do and see, and what a server is told of it."""

from enum import StrEnum
from typing import NamedTuple

from bot.model.standings import Ranking, Standing
from bot.model.wallets import Balance, Reason


class Person(NamedTuple):
    user_id: int
    name: str | None = None


class ManagerAction(StrEnum):
    """The values are stored."""

    GIVE = "give"
    TAKE = "take"
    BAN = "ban"
    UNBAN = "unban"
    CLOSE = "close"
    EXPORT = "export"
    END_SEASON = "end-season"
    START_TOURNAMENT = "start-tournament"
    CANCEL_TOURNAMENT = "cancel-tournament"
    STOP_REPEATING = "stop-repeating"
    LOST_CHANNEL = "lost-channel"  # The bot has stopped a tournament's repeats.
    SET = "set"


class SettingChange(NamedTuple):
    name: str
    before: str | int | None
    after: str | int | None


class AuditEntry(NamedTuple):
    at: float
    manager: Person
    action: ManagerAction
    member: Person | None = None
    chips: int | None = None
    setting: SettingChange | None = None


class Page(NamedTuple):
    number: int = 1
    has_more: bool = False


class AuditLog(NamedTuple):
    entries: tuple[AuditEntry, ...]  # newest first
    page: Page


class Done(NamedTuple):
    entry: AuditEntry
    balance: int | None = None  # the member's, after a gift or a taking


class Change(NamedTuple):
    at: float
    reason: Reason
    amount: int
    balance: int


class Transfer(NamedTuple):
    """Chips won from another member in duels; below zero, lost to them."""

    user_id: int
    name: str | None
    net: int


class Ledger(NamedTuple):
    balance: Balance
    banned: bool
    changes: tuple[Change, ...]  # newest first
    transfers: tuple[Transfer, ...]
    page: Page


class Day(NamedTuple):
    number: int  # from 1970
    players: int
    rounds: int


class ExportRow(NamedTuple):
    user_id: int
    name: str | None
    chips: int
    wins: int
    losses: int
    draws: int
    net: int


class SeasonResult(NamedTuple):
    number: int
    top: tuple[Standing, ...]
    starting_chips: int
    by: Ranking = Ranking.SEASON
    pinged: tuple[int, ...] = ()
    role_id: int | None = None  # only if Discord has given it to every champion
