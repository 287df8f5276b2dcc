"""Storage: plain SQL, written once, and a runner for each of SQLite and PostgreSQL."""

from pathlib import Path

from bot.store.base import CannotOpen, Store
from bot.store.sqlite import SqliteStore

_SQLITE = "sqlite:///"


def sqlite_path(url: str) -> Path | None:
    """The file that a database URL names, or None when it names a server."""
    return Path(url.removeprefix(_SQLITE)).expanduser() if url.startswith(_SQLITE) else None


def open_store(url: str) -> Store:
    """Connect and bring the schema up to date, or raise CannotOpen. Blocks while it does."""
    path = sqlite_path(url)
    if path is not None:
        return SqliteStore(path)
    try:
        from bot.store.postgres import PostgresStore
    except ImportError as error:
        raise CannotOpen(
            "DATABASE_URL names PostgreSQL, but its driver is not installed: "
            'run pip install ".[postgres]" in the project\'s folder'
        ) from error
    return PostgresStore(url)
