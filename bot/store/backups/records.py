"""What a database or a copy records that must outlast a restore: deletions and breaks.

It may be of any release or be damaged, so each table is read as far as it can be.
"""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.store.backups.files import connect_to_copy
from bot.store.base import Row

_SCHEMA_WITH_BREAKS, _SCHEMA_WITH_DELETIONS = 5, 7


@dataclass(frozen=True, slots=True)
class Record:
    deletions: dict[str, float] = field(default_factory=dict)  # when each mark's was done
    cooldowns: dict[str, float] = field(default_factory=dict)  # when each mark's ends
    applications: frozenset[int] = frozenset()  # These tell which bot's it is.
    moment: float = 0  # when a bot last used it
    has_members: bool = False
    is_whole: bool = False  # Its deletions and breaks could all be read.
    records_all_deletions: bool = False
    origin: str | None = None  # It has none before schema 7.
    is_older_than_its_origin: bool = False

    def follows(self, backup: "Record") -> bool:
        """A new database that has taken a lost one's place can be read, but knows nothing."""
        if not self.is_whole:
            return False
        if backup.origin or not backup.has_members:
            return self.origin == backup.origin or not backup.has_members
        return self.is_older_than_its_origin if self.origin else self.has_members


@dataclass(frozen=True, slots=True)
class Sources:
    """All that a restore has to go by."""

    backup: Record
    replaced: Record | None
    copies: list[Record]

    @property
    def deletions(self) -> dict[str, float]:
        return _latest(each.deletions for each in self._others)

    @property
    def cooldowns(self) -> dict[str, float]:
        return _latest(each.cooldowns for each in self._others)

    @property
    def replaced_knows(self) -> bool:
        return self.replaced is not None and self.replaced.follows(self.backup)

    @property
    def copies_know_until(self) -> float | None:
        """Returns None unless one is newer than the backup."""
        moments = [each.moment for each in self.copies if each.follows(self.backup)]
        return max((each for each in moments if each > self.backup.moment), default=None)

    @property
    def _others(self) -> list[Record]:
        return [self.replaced, *self.copies] if self.replaced else self.copies


def _latest(several: Iterable[dict[str, float]]) -> dict[str, float]:
    latest: dict[str, float] = {}
    for moments in several:
        for mark, moment in moments.items():
            latest[mark] = max(moment, latest.get(mark, moment))
    return latest


def of_file(path: Path, connect: Callable[[Path], sqlite3.Connection] = connect_to_copy) -> Record:
    with suppress(sqlite3.Error, OSError), closing(connect(path)) as connection:
        connection.execute("PRAGMA writable_schema = ON")  # Or a file cut short gives nothing.
        return read(connection.execute, (sqlite3.Error, UnicodeError))
    return Record()


def read(query: Callable[[str], Iterable[Row]], failures: tuple[type[Exception], ...]) -> Record:
    failed: set[str] = set()

    def rows(columns: str, table: str, limit: str = "") -> list[Row]:
        found: list[Row] = []
        try:
            found.extend(query(f"SELECT {columns} FROM {table} {limit}"))
        except failures:
            failed.add(table)
        return found

    def greatest(column: str, table: str) -> float:
        found = rows(f"MAX({column})", table)
        return max((each for (each,) in found if isinstance(each, int | float)), default=0)

    def moments(column: str, table: str) -> dict[str, float]:
        found = rows(f"mark, {column}", table)
        return {mark: at for mark, at in found if isinstance(mark, str) and isinstance(at, float)}

    version = greatest("version", "schema_versions")
    deletions = moments("at", "deletions")
    if "deletions" in failed:
        deletions |= moments("at", "forgotten")
    cooldowns = moments("ends_at", "cooldowns")
    origin, is_older = next(iter(rows("id, is_older", "origin")), (None, 0))
    received_at = "received_at" if version >= _SCHEMA_WITH_DELETIONS else "taken_at"
    needed = {"deletions" if version >= _SCHEMA_WITH_DELETIONS else "forgotten"}
    if version >= _SCHEMA_WITH_BREAKS:
        needed.add("cooldowns")
    return Record(
        deletions,
        cooldowns,
        frozenset(each for (each,) in rows("application_id", "registrations")),
        moment=max(greatest("seen_at", "shards"), greatest(received_at, "receipts")),
        has_members=any(rows("1", table, "LIMIT 1") for table in ("players", "wallets")),
        is_whole=version > 0 and not needed & failed,
        records_all_deletions=version >= _SCHEMA_WITH_DELETIONS,
        origin=origin,
        is_older_than_its_origin=bool(is_older),
    )
