"""The owner's tools for an SQLite file, all safe while the bot runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.base import CannotOpen
from bot.store.sqlite import connect_existing, explain, refuse_damaged


def require(path: Path) -> None:
    if not path.is_file():
        raise CannotOpen(
            f"There is no database at {path.resolve()}: "
            "run this in the bot's folder, or set DATABASE_URL"
        )


def check(path: Path) -> None:
    """Read the whole file for damage."""
    try:
        with closing(connect_existing(path)) as connection:
            refuse_damaged(connection)
    except sqlite3.Error as error:
        raise explain(path, error) from error


def backup(path: Path, target: Path) -> None:
    """Copy one moment of the database to a new file, which needs no -wal beside it."""
    require(path)
    check(path)
    try:
        target.touch(mode=0o600, exist_ok=False)  # It holds the seeds of open rounds.
    except FileExistsError as error:
        raise CannotOpen(f"{target} exists already: name a new file") from error
    except OSError as error:
        raise CannotOpen(f"Cannot write {target} ({error.strerror}): name another place") from error
    try:
        with closing(connect_existing(path)) as connection:
            connection.execute("VACUUM INTO ?", (str(target.resolve()),))
    except sqlite3.Error as error:
        target.unlink()
        raise CannotOpen(f"Cannot copy to {target} ({error}): check the free space") from error
