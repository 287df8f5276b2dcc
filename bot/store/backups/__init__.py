"""Copying a database out to an SQLite file, and putting such a file back."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bot.store import require_postgres_driver, sqlite_path
from bot.store.backends import sqlite_file
from bot.store.backups import sqlite
from bot.store.backups.files import Progress
from bot.store.backups.records import Record


def back_up(url: str, target: Path, progress: Progress) -> None:
    """Copy one moment of the database to a file, whichever release's schema it has."""
    if (path := sqlite_path(url)) is not None:
        sqlite.back_up(path, target, progress)
    else:
        require_postgres_driver()
        from bot.store.backups import postgres

        postgres.back_up(url, target, progress)


def require_database(url: str) -> None:
    """Raise `schema.Missing` if it has none of the bot's tables."""
    if (path := sqlite_path(url)) is not None:
        sqlite_file.check(path, for_damage=False)
    else:
        require_postgres_driver()
        from bot.store.backends import postgres_setup

        with postgres_setup.transaction(url) as db:
            postgres_setup.require_schema(db)


class Destination(Protocol):
    """The database that a backup is restored to."""

    def require_free(self) -> None:
        """Raise CannotOpen if the bot is running on it."""

    def read_record(self) -> Record | None:
        """Returns None if there is nothing to replace."""

    def workspace(self) -> AbstractContextManager[Path]:
        """Give a folder in which to prepare the backup. A bot that starts meanwhile waits."""

    def take(self, prepared: Path, aside: Path, progress: Progress) -> None:
        """Take in that up-to-date SQLite file. What it replaces is kept as `aside`."""


def destination(url: str, *, is_stopped: bool = False) -> Destination:
    """With `is_stopped`, the owner's word settles it where a bot may or may not be running."""
    if (path := sqlite_path(url)) is not None:
        return sqlite.Destination(path)
    require_postgres_driver()
    from bot.store.backups import postgres

    return postgres.Destination(url, is_stopped=is_stopped)
