"""The SQLite runner: one thread, and one durable COMMIT for all the work that is queued."""

import asyncio
import queue
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from bot.store import schema
from bot.store.base import (
    LOCK_WAIT_SECONDS,
    CannotOpen,
    Db,
    Job,
    Row,
    Store,
    T,
    Unavailable,
    Value,
    answer,
)

# Start-up reads a file up to this size for damage. `blackjack check` reads any.
_CHECKED_AT_START_BYTES = 16 * 2**20
_NEEDS_VERSION = (3, 35)  # for RETURNING


class SqliteDb:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._cursor = connection.cursor()

    def execute(self, sql: str, *values: Value) -> int:
        return self._cursor.execute(sql, values).rowcount

    def query(self, sql: str, *values: Value) -> list[Row]:
        return self._cursor.execute(sql, values).fetchall()


class SqliteStore(Store):
    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self._path = path.resolve()
        self._connection = _open(self._path, lock_wait)
        self._db = SqliteDb(self._connection)
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[Db], T], locks: tuple[int, ...] = ()) -> T:
        # SQLite has one writer at a time, so every transaction holds every lock.
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(Job(work, future))
        return await future

    async def read(self, work: Callable[[Db], T]) -> T:
        def on_snapshot() -> T:
            try:
                with closing(connect_existing(self._path)) as connection:
                    connection.execute("BEGIN")
                    return work(SqliteDb(connection))
            except sqlite3.DatabaseError as error:
                raise Unavailable(str(error)) from error

        return await asyncio.to_thread(on_snapshot)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _serve(self) -> None:
        with closing(self._connection):
            while not self._closing and (job := self._jobs.get()):
                answer(self._commit_with(job))

    def _commit_with(self, job: Job) -> list[Job]:
        batch = [job]
        try:
            try:
                self._db.execute("BEGIN IMMEDIATE")
            finally:
                # Work that came during a wait for the lock shares that wait's outcome.
                batch += self._queued()
            for job in batch:
                self._attempt(job)
            self._db.execute("COMMIT")
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            for job in batch:
                job.error = Unavailable(str(error))
        return batch

    def _queued(self) -> list[Job]:
        jobs = [self._jobs.get() for _ in range(self._jobs.qsize())]
        self._closing = None in jobs
        return [job for job in jobs if job]

    def _attempt(self, job: Job) -> None:
        self._db.execute("SAVEPOINT job")
        try:
            job.value = job.work(self._db)
        except Exception as error:
            if not self._connection.in_transaction and isinstance(error, sqlite3.Error):
                raise  # A full disk takes the whole transaction with it.
            job.error = Unavailable(str(error)) if _is_the_files_fault(error) else error
            self._db.execute("ROLLBACK TO job")
        self._db.execute("RELEASE job")


def _is_the_files_fault(error: Exception) -> bool:
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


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
    connection.execute("BEGIN IMMEDIATE")
    schema.migrate(SqliteDb(connection), sqlite=True)
    connection.execute("COMMIT")
    # Last, so that a file that is refused above is left as it was. SQLite does not wait for the
    # lock that this switch needs, and another process may be starting too.
    give_up_at = time.monotonic() + lock_wait
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError:
            if time.monotonic() > give_up_at:
                raise
            time.sleep(0.05)
