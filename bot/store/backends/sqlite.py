"""The SQLite runner: one durable COMMIT for all the work that is queued.

The work itself runs on the event loop, since it takes microseconds and a thread would spend more
than that in passing the interpreter's lock to and fro. What can take long does not: the COMMIT's
disk sync has a thread, and a lock held by another process is awaited.
"""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.store import schema
from bot.store.backends.sqlite_watch import FileWatch
from bot.store.base import (
    LOCK_WAIT_SECONDS,
    CannotOpen,
    Db,
    Duplicate,
    Row,
    Store,
    T,
    Unavailable,
    Value,
)

# Start-up reads a file up to this size for damage. `blackjack check` reads any.
_CHECKED_AT_START_BYTES = 16 * 2**20
# The most work in one commit, which bounds how long the event loop is kept.
_MAX_BATCH = 64
# An event needs a few turns of the loop to get here from its socket. Waiting for those on their
# way makes fuller batches, and a tenth more moves a second.
_TURNS_TO_GATHER = 4
_LOCK_POLL_SECONDS = 0.002
# More than a move writes, since a few bytes may fit on a disk where a move does not.
_PING_BYTES = 128 * 1024
_NEEDS_VERSION = (3, 35)  # for RETURNING
_DUPLICATE_KEY = (sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE)


class SqliteDb:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._cursor = connection.cursor()

    def execute(self, sql: str, *values: Value) -> None:
        self._cursor.execute(sql, values)

    def query(self, sql: str, *values: Value) -> list[Row]:
        return self._cursor.execute(sql, values).fetchall()


@dataclass(slots=True)
class _Job:
    """Work that waits for the database, and then its outcome."""

    work: Callable[[Db], Any]
    future: asyncio.Future[Any]
    queued_at: float = field(default_factory=time.monotonic)
    value: Any = None
    error: Exception | None = None

    def answer(self) -> None:
        if self.future.cancelled():
            return
        if self.error is None:
            self.future.set_result(self.value)
        else:
            self.future.set_exception(self.error)


class SqliteStore(Store):
    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self._path = path.resolve()
        self._connection = _open(self._path, lock_wait)
        self._files = FileWatch(self._path)
        self._db = SqliteDb(self._connection)
        self._lock_wait = lock_wait
        self._jobs: deque[_Job] = deque()
        self._writer: asyncio.Task[None] | None = None
        self._disk = ThreadPoolExecutor(1, "sqlite")

    async def run(self, work: Callable[[Db], T], locks: tuple[int, ...] = ()) -> T:
        # SQLite has one writer at a time, so every transaction holds every lock.
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.append(_Job(work, future))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await future

    async def read(self, work: Callable[[Db], T]) -> T:
        def on_snapshot() -> T:
            try:
                with closing(connect_existing(self._path)) as connection:
                    connection.execute("BEGIN")
                    return work(SqliteDb(connection))
            except sqlite3.DatabaseError as error:
                raise Unavailable(str(error)) from error

        self._files.require_in_place()
        return await asyncio.to_thread(on_snapshot)

    async def ping(self) -> None:
        await self.run(_write_and_take_room)

    def close(self) -> None:
        self._disk.shutdown()
        if not self._files.database_is_in_place():
            # SQLite would leave its log behind, and replay it into whatever file took that name.
            with suppress(sqlite3.Error):
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._connection.close()

    async def _write(self) -> None:
        while self._jobs:
            for _ in range(_TURNS_TO_GATHER):
                await asyncio.sleep(0)
            batch: list[_Job] = []
            try:
                await self._begin()
                batch = self._take(_MAX_BATCH)
                self._files.require_in_place()
                for job in batch:
                    self._attempt(job)
                await asyncio.wrap_future(self._disk.submit(self._connection.commit))
                self._files.require_in_place()  # They may have gone meanwhile.
            except (sqlite3.Error, Unavailable) as error:
                with suppress(sqlite3.Error):
                    self._connection.rollback()
                batch = batch or self._take(1)  # The others' own waits have yet to run out.
                for job in batch:
                    job.error = Unavailable(str(error))
            for job in batch:
                job.answer()

    async def _begin(self) -> None:
        give_up_at = self._jobs[0].queued_at + self._lock_wait
        while not _try(self._connection, "BEGIN IMMEDIATE", give_up_at):  # noqa: ASYNC110
            await asyncio.sleep(_LOCK_POLL_SECONDS)  # Another process cannot set an event.

    def _take(self, most: int) -> list[_Job]:
        return [self._jobs.popleft() for _ in range(min(most, len(self._jobs)))]

    def _attempt(self, job: _Job) -> None:
        if job.future.cancelled():
            return
        self._db.execute("SAVEPOINT job")
        try:
            job.value = job.work(self._db)
        except Exception as error:
            if not self._connection.in_transaction and isinstance(error, sqlite3.Error):
                raise  # A full disk takes the whole transaction with it.
            job.error = _translated(error)
            self._db.execute("ROLLBACK TO job")
        self._db.execute("RELEASE job")


def _write_and_take_room(db: Db) -> None:
    db.execute("INSERT INTO settings (guild_id, body) VALUES (-1, zeroblob(?))", _PING_BYTES)
    db.execute("DELETE FROM settings WHERE guild_id = -1")  # Its pages are still written.


def _try(connection: sqlite3.Connection, sql: str, give_up_at: float) -> bool:
    """False while another process holds the lock, and an error once that has lasted too long."""
    try:
        connection.execute(sql)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY") and time.monotonic() < give_up_at:
            return False
        raise
    return True


def _translated(error: Exception) -> Exception:
    if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
        return Unavailable(str(error))
    if isinstance(error, sqlite3.IntegrityError) and error.sqlite_errorcode in _DUPLICATE_KEY:
        return Duplicate(str(error))
    return error


def connect_existing(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)


def refuse_damaged(connection: sqlite3.Connection) -> None:
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


def explain(path: Path, error: sqlite3.Error | OSError) -> CannotOpen:
    if type(error) is sqlite3.DatabaseError:
        fix = "it is damaged or is no database. Restore a backup, or move it away to start afresh"
    elif "locked" in str(error):
        fix = "close the program that holds it"
    elif "already exists" in str(error):
        fix = "it belongs to another program. Name a new file in DATABASE_URL"
    else:
        fix = "check DATABASE_URL, and that the folder exists, is writable and has room"
    return CannotOpen(f"Cannot use the database {path} ({error}): {fix}")


def _open(path: Path, lock_wait: float) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < _NEEDS_VERSION:
        raise CannotOpen(
            f"SQLite {sqlite3.sqlite_version} is too old: use a Python with SQLite 3.35 or newer"
        )
    try:
        if not path.exists():
            path.touch(mode=0o600)  # It will hold seeds and tokens.
        connection = sqlite3.connect(
            path, timeout=lock_wait, isolation_level=None, check_same_thread=False
        )
        try:
            if path.stat().st_size <= _CHECKED_AT_START_BYTES:
                refuse_damaged(connection)
            _prepare(connection, lock_wait)
        except BaseException:
            connection.close()
            raise
    except (sqlite3.Error, OSError) as error:
        raise explain(path, error) from error
    return connection


def _prepare(connection: sqlite3.Connection, lock_wait: float) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    # A checkpoint slows its commit. At the default of 1,000 pages, that shows in the p99.
    connection.execute("PRAGMA wal_autocheckpoint = 10000")
    connection.execute("PRAGMA temp_store = MEMORY")  # Savepoints would spill to a file.
    connection.execute("BEGIN IMMEDIATE")
    schema.migrate(SqliteDb(connection), sqlite=True)
    connection.execute("COMMIT")
    connection.execute("PRAGMA busy_timeout = 0")  # From here on, waiting is done by `_try`.
    # Last, so that a file that is refused above is left as it was.
    give_up_at = time.monotonic() + lock_wait
    for sql in ("PRAGMA journal_mode = WAL", "PRAGMA schema_version"):  # A read creates the log.
        while not _try(connection, sql, give_up_at):
            time.sleep(_LOCK_POLL_SECONDS)
