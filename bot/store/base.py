"""What the two database runners have in common."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = tuple[Any, ...]
Value = int | float | str | None

LARGEST_ID = 2**63 - 1
# How long a transaction waits for a lock. Longer than a hiccup, shorter than a player's patience.
LOCK_WAIT_SECONDS = 8


class CannotOpen(Exception):
    """The database cannot be used as it is. The message names the cause and the fix."""


class Unavailable(Exception):
    """The database is locked, full or away. The transaction was not half written."""


class Duplicate(Exception):
    """A row with that key exists already."""


# Discord's ids are the keys of members' and channels' locks. Servers' keys lie below these.
MIGRATION_LOCK, REGISTRATION_LOCK, PRUNING_LOCK = -1, -2, -3


class Shared(int):
    """A lock that many may hold at once, but not while one holds it exclusively."""


def marks(values: Collection[Value]) -> str:
    """The parameters for `IN (...)`."""
    return ", ".join("?" * len(values))


def hashed(text: str) -> str:
    """What is stored in place of an id that must not be kept."""
    return hashlib.sha256(text.encode()).hexdigest()


class Db(Protocol):
    """One open transaction. Parameters are written `?`, and booleans come back as 1 and 0."""

    def execute(self, sql: str, *values: Value) -> None:
        """Run a statement. It may travel with the next query, and then its error comes there."""

    def query(self, sql: str, *values: Value) -> list[Row]: ...


def column(db: Db, sql: str, *values: Value) -> list[Any]:
    return [each for (each,) in db.query(sql, *values)]


class Store(ABC):
    @abstractmethod
    async def run(self, work: Callable[[Db], T], locks: tuple[int, ...] = ()) -> T:
        """Run `work` in a transaction, and return once that is on disk.

        Transactions that name the same lock run one after the other. If `work` raises, all that
        it wrote is undone. It may be run again after a conflict, and it cannot await, so no call
        to Discord can happen inside it. Cancelling the call undoes it, unless its COMMIT has begun.
        """

    @abstractmethod
    async def read(self, work: Callable[[Db], T]) -> T:
        """Run read-only `work` on a snapshot, holding up no move."""

    @abstractmethod
    async def ping(self) -> None:
        """Raise Unavailable unless a move could be kept now. It commits a write to find out."""

    @abstractmethod
    def check_at_rest(self) -> None:
        """Raise Unavailable for any fault that can be seen without using the database."""

    @abstractmethod
    def close(self) -> None:
        """Close a store that has run no work in an event loop."""

    async def aclose(self) -> None:
        """Close it from the event loop that it has worked in."""
        self.close()
