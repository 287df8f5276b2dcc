"""The owner's tools for an SQLite file, all safe while the bot runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import players, schema
from bot.store.backends.sqlite import SqliteDb, connect_existing, explain, refuse_damaged
from bot.store.base import CannotOpen


def check(path: Path) -> None:
    """Raise CannotOpen unless the file is the bot's database, and undamaged throughout."""
    if not path.is_file():
        raise schema.missing(str(path.resolve()))
    try:
        with closing(connect_existing(path)) as connection:
            refuse_damaged(connection)
            if not connection.execute("PRAGMA table_info(schema_versions)").fetchall():
                raise schema.missing(str(path.resolve()))
    except sqlite3.Error as error:
        raise explain(path, error) from error


def backup(path: Path, target: Path) -> None:
    """Copy one moment of the database to a new file, which needs no -wal beside it."""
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
        # By the time of a restore, these may have been played and revealed.
        with closing(connect_existing(target)) as copy:
            players.drop_next_seeds(SqliteDb(copy))
    except sqlite3.Error as error:
        target.unlink()
        raise CannotOpen(f"Cannot copy to {target} ({error}): check the free space") from error
