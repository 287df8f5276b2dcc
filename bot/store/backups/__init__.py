"""Copying a database out to an SQLite file, and putting such a file back."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from bot.store import require_postgres_driver, sqlite_path
from bot.store.backups import sqlite
from bot.store.backups.files import Progress
from bot.store.backups.records import Record


class Live(Protocol):
    """The bot's own database, which a backup is made of or restored to."""

    def back_up(self, target: Path, progress: Progress) -> None:
        """Copy one moment of it to a file, whichever release's schema it has."""

    def require_tables(self) -> None:
        """Raise `schema.Missing` if it has none of the bot's."""

    def require_free(self) -> None:
        """Raise CannotOpen if the bot is running on it."""

    def read_record(self) -> Record | None:
        """Returns None if there is nothing to replace."""

    def workspace(self) -> AbstractContextManager[Path]:
        """Give a folder in which to prepare the backup. A bot that starts meanwhile waits."""

    def take(self, prepared: Path, aside: Path, progress: Progress) -> None:
        """Take in that up-to-date SQLite file. What it replaces is kept as `aside`."""


def live(url: str, *, is_stopped: bool = False) -> Live:
    """With `is_stopped`, the owner's word settles it where a bot may or may not be running."""
    if (path := sqlite_path(url)) is not None:
        return sqlite.Live(path)
    require_postgres_driver()
    from bot.store.backups import postgres

    return postgres.Live(url, is_stopped=is_stopped)
