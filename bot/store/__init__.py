"""Storage: plain SQL, written once, and a runner for each of SQLite and PostgreSQL."""

import os
from pathlib import Path

from bot.store.backends import sqlite_file
from bot.store.backends.sqlite import SqliteStore
from bot.store.base import CannotOpen, Store

_SQLITE = "sqlite:///"


def sqlite_path(url: str) -> Path | None:
    """The file that a database URL names, or None when it names a server."""
    if not url.startswith(_SQLITE):
        return None
    # Path.expanduser would raise for "~name" where there is no such user.
    return Path(os.path.expanduser(url.removeprefix(_SQLITE)))  # noqa: PTH111


def open_store(url: str, *, create: bool = True) -> Store:
    """Connect and bring the schema up to date, or raise CannotOpen. Blocks while it does."""
    path = sqlite_path(url)
    if path is not None:
        if not create:
            sqlite_file.check(path)
        return SqliteStore(path)
    try:
        from bot.store.backends.postgres import PostgresStore
    except ImportError as error:
        raise CannotOpen(
            "DATABASE_URL names PostgreSQL, but its driver is not installed: "
            'run pip install ".[postgres]" in the project\'s folder'
        ) from error
    return PostgresStore(url, create=create)
