"""Copying a database out to an SQLite file, and putting such a file back."""

from typing import TYPE_CHECKING

from bot.store import require_postgres_driver, sqlite_path
from bot.store.backups import sqlite

if TYPE_CHECKING:
    from bot.store.backups import postgres


def live(url: str, *, is_stopped: bool = False) -> "sqlite.Live | postgres.Live":
    """With `is_stopped`, the owner's word settles it where a bot may or may not be running."""
    if (path := sqlite_path(url)) is not None:
        return sqlite.Live(path)
    require_postgres_driver()
    from bot.store.backups import postgres

    return postgres.Live(url, is_stopped=is_stopped)
