"""Storage: plain SQL, written once, and a runner for each of SQLite and PostgreSQL."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from bot.store.backends.sqlite import SqliteStore
from bot.store.base import CannotOpen, Store

_SQLITE = "sqlite:///"


def sqlite_path(url: str) -> Path | None:
    """The file that a database URL names, or None when it names a server."""
    if not url.startswith(_SQLITE):
        return None
    # Path.expanduser would raise for "~name" where there is no such user.
    return Path(os.path.expanduser(url.removeprefix(_SQLITE)))  # noqa: PTH111


def open_store(
    url: str, *, migrate: bool = True, before_upgrade: Callable[[int], None] | None = None
) -> Store:
    """Connect, or raise CannotOpen. It blocks meanwhile.

    Without `migrate`, the schema is neither created nor changed, and must be up to date.
    `before_upgrade` is given the version of a database that is about to be upgraded.
    """
    if (path := sqlite_path(url)) is not None:
        return SqliteStore(path, migrate=migrate, before_upgrade=before_upgrade)
    require_postgres_driver()
    from bot.store.backends.postgres import PostgresStore

    return PostgresStore(url, migrate=migrate, before_upgrade=before_upgrade)


def require_postgres_driver() -> None:
    try:
        for name in ("psycopg", "psycopg_pool", "greenlet"):
            import_module(name)
    except ImportError as error:
        raise CannotOpen(
            "DATABASE_URL names PostgreSQL, but its driver is not installed. In the project's "
            'folder, install the bot again as you did before: pip install ".[postgres]", '
            'pipx install --force ".[postgres]" or uv tool install --reinstall ".[postgres]". '
            "On a 32-bit Raspberry Pi, run pip install psycopg psycopg-pool greenlet and "
            "sudo apt install libpq5"
        ) from error
