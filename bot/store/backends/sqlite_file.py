"""Opening and watching an SQLite file, and what to tell the owner when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.store import schema, uptime
from bot.store.base import LOCK_WAIT_SECONDS, CannotOpen, Row, Unavailable, Value

LOCK_POLL_SECONDS = 0.002
# A backup has this as its `user_version`, so that it is known for one if it is put back by hand.
BACKUP_MARK = 1

# Start-up reads a file up to this size for damage. `blackjack check` reads any.
_CHECKED_AT_START_BYTES = 16 * 2**20
_NEEDS_VERSION = (3, 35)  # for RETURNING
# Another process may be upgrading or restoring the file.
_LONG_WORK_SECONDS = 600


class SqliteDb:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._cursor = connection.cursor()

    def execute(self, sql: str, *values: Value) -> None:
        self._cursor.execute(sql, values)

    def query(self, sql: str, *values: Value) -> list[Row]:
        return self._cursor.execute(sql, values).fetchall()


def connect_existing(
    path: Path, lock_wait: float = LOCK_WAIT_SECONDS, access: str = "mode=rw"
) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?{access}"
    return sqlite3.connect(
        uri, uri=True, timeout=lock_wait, isolation_level=None, check_same_thread=False
    )


def connect_to_write_lock(path: Path, lock_wait: float) -> sqlite3.Connection:
    """A transaction on this empty database is the turn to write to the one at `path`.

    SQLite lets go of its own lock before the checkpoint that may follow a commit. Before version
    3.51.3, another process that writes just then can corrupt the file (the "WAL-reset bug").
    """
    lock_file = Path(f"{path}-lock")
    if not lock_file.exists():
        _create(lock_file)
        give_to_the_owner_of(path, lock_file)
    connection = connect_existing(lock_file, lock_wait)
    connection.execute("PRAGMA journal_mode = MEMORY")
    return connection


@contextmanager
def write_lock(path: Path) -> Iterator[None]:
    with closing(connect_to_write_lock(path, lock_wait=0)) as lock:
        _wait_to(lock, "BEGIN IMMEDIATE", _LONG_WORK_SECONDS)
        yield


def give_to_the_owner_of(database: Path, new_file: Path) -> None:
    """After a command under sudo, the bot's own user must still be able to open the file."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        with suppress(PermissionError):  # A network disk may not trust root.
            os.chown(new_file, owner.st_uid, owner.st_gid)


def try_to(connection: sqlite3.Connection, sql: str, give_up_at: float) -> bool:
    """False while another process holds the lock, and an error once that has lasted too long."""
    try:
        connection.execute(sql)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY") and time.monotonic() < give_up_at:
            return False
        raise
    return True


def check(path: Path, *, for_damage: bool = True) -> int:
    """Return the schema's version. Raises CannotOpen unless the file is the bot's database."""
    if path.is_file():
        with explained(path), closing(connect_existing(path)) as connection:
            if for_damage:
                refuse_damaged(connection)
            if version := version_of(connection):
                return version
    raise schema.Missing(str(path.resolve()))


def version_of(connection: sqlite3.Connection) -> int:
    """0 for a database that is not the bot's."""
    has_schema = connection.execute("PRAGMA table_info(schema_versions)").fetchall()
    return schema.version(SqliteDb(connection)) if has_schema else 0


def open_file(
    path: Path, lock_wait: float, *, migrate: bool, before_upgrade: Callable[[int], None] | None
) -> sqlite3.Connection:
    """Give a connection for writing that never waits for a lock. A refused file is not changed."""
    if sqlite3.sqlite_version_info < _NEEDS_VERSION:
        raise CannotOpen(
            f"SQLite {sqlite3.sqlite_version} is too old: use a Python with SQLite 3.35 or newer"
        )
    if not migrate:
        schema.require_current(check(path))
    with explained(path), write_lock(path), ExitStack() as on_failure:
        _create(path)
        connection = on_failure.enter_context(closing(connect_existing(path, lock_wait)))
        _configure(connection)
        if migrate:
            if path.stat().st_size <= _CHECKED_AT_START_BYTES:
                refuse_damaged(connection)
            _migrate(connection, before_upgrade)
        connection.execute("PRAGMA busy_timeout = 0")
        _wait_to(connection, "PRAGMA journal_mode = WAL", lock_wait)
        _wait_to(connection, "PRAGMA schema_version", lock_wait)  # A read creates the log.
        on_failure.pop_all()
    return connection


def refuse_damaged(connection: sqlite3.Connection, test: str = "quick_check") -> None:
    verdict = connection.execute(f"PRAGMA {test}(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if type(error) is sqlite3.DatabaseError:
            fix = (
                "it is damaged or is no database. Put a backup in its place with "
                "blackjack restore FILE, or move it away to start afresh"
            )
        elif "locked" in str(error):
            fix = "close the program that holds it"
        elif "already exists" in str(error):
            fix = "it belongs to another program. Name a new file in DATABASE_URL"
        else:
            fix = "check DATABASE_URL, and that the folder exists, is writable and has room"
        raise CannotOpen(f"Cannot use the database {path} ({error}): {fix}") from error


def _create(path: Path) -> None:
    # Opening and closing a file that exists would drop the locks that SQLite holds on it.
    if not path.exists():
        path.touch(mode=0o600)  # A database holds seeds and tokens.


def _configure(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    # A checkpoint slows its commit. At the default of 1,000 pages, that shows in the p99.
    connection.execute("PRAGMA wal_autocheckpoint = 10000")
    connection.execute("PRAGMA temp_store = MEMORY")  # Savepoints would spill to a file.


def _migrate(connection: sqlite3.Connection, before_upgrade: Callable[[int], None] | None) -> None:
    version = version_of(connection)
    if before_upgrade and 0 < version < schema.latest():
        before_upgrade(version)
    db = SqliteDb(connection)
    db.execute("BEGIN IMMEDIATE")
    schema.migrate(db, sqlite=True)
    if db.query("PRAGMA user_version") == [(BACKUP_MARK,)]:
        uptime.note_restore(db)
        db.execute("PRAGMA user_version = 0")
    db.execute("COMMIT")


def _wait_to(connection: sqlite3.Connection, sql: str, seconds: float) -> None:
    """SQLite's own waiting would not let a signal through."""
    give_up_at = time.monotonic() + seconds
    while not try_to(connection, sql, give_up_at):
        time.sleep(LOCK_POLL_SECONDS)


class FileWatch:
    """Notices that the files are gone. SQLite would write on, to files with no name."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._log = Path(f"{database}-wal")
        self._opened = {path: path.stat() for path in (self._database, self._log)}

    def database_is_in_place(self) -> bool:
        return self._is_in_place(self._database)

    def require_in_place(self) -> None:
        if not self.database_is_in_place():
            raise Unavailable(
                f"{self._database} was deleted, moved or replaced while the bot ran, so no move "
                "can be kept: stop the bot, put the file back or restore a backup, and start it"
            )
        if not self._is_in_place(self._log):
            raise Unavailable(
                f"{self._log} was deleted, moved or replaced while the bot ran, so no move can be "
                "kept: restart the bot without killing it, since a clean stop saves the moves "
                "that the file held"
            )

    def _is_in_place(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), self._opened[path])
        except OSError:
            return False
