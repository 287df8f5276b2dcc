"""The PostgreSQL runner: a few threads, each with a connection that it renews when needed."""

import asyncio
import queue
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from bot.store import schema
from bot.store.backends.postgres_db import PostgresDb
from bot.store.base import (
    LOCK_WAIT_SECONDS,
    CannotOpen,
    Db,
    Duplicate,
    Job,
    Store,
    T,
    Unavailable,
)

# The smallest hosted plans allow 20 connections, and a deploy runs two processes at once.
CONNECTIONS = 8
_ATTEMPTS = 3
_GIVE_UP_SECONDS = 20
_MIGRATION_LOCK = -1


class _Worker:
    """One thread's connection. A pool would back off after an outage; this tries at every move."""

    def __init__(self, url: str, lock_wait: float) -> None:
        self._url = url
        self._lock_wait_ms = round(lock_wait * 1000)
        self._db: PostgresDb | None = None

    def serve(self, jobs: queue.SimpleQueue[Job | None]) -> None:
        while job := jobs.get():
            if job.future.cancelled():
                continue
            try:
                job.value = self._transact(job)
            except Exception as error:  # noqa: BLE001 - it is raised again in the caller
                job.error = _translated(error)
            with suppress(RuntimeError):  # The loop has closed.
                job.future.get_loop().call_soon_threadsafe(job.answer)
        if self._db is not None:
            self._db.close()

    def _transact(self, job: Job, attempts: int = _ATTEMPTS) -> Any:
        was_idle = self._db is not None and not self._db.closed
        db = self._connected()
        committing = False
        try:
            db.begin(job.locks)
            value = job.work(db)
            if job.future.cancelled():  # The player has been told to try again, and may have.
                raise Unavailable("nobody waits for the answer")
            committing = True
            db.commit()
        except Exception as error:
            db.roll_back()
            # Once a COMMIT is on its way, a lost connection leaves its fate unknown.
            died_while_idle = was_idle and not committing and _is_a_lost_connection(error)
            if attempts > 1 and (died_while_idle or isinstance(error, errors.DeadlockDetected)):
                return self._transact(job, attempts - 1)
            raise
        return value

    def _connected(self) -> PostgresDb:
        if self._db is None or self._db.closed:
            self._db = PostgresDb(self._url)
            # The second keeps a frozen process from holding its locks for ever.
            self._db.query(
                """SELECT set_config('lock_timeout', ?, false),
                          set_config('idle_in_transaction_session_timeout', ?, false)""",
                *(self._lock_wait_ms, _GIVE_UP_SECONDS * 1000),
            )
        return self._db


class PostgresStore(Store):
    def __init__(self, url: str, lock_wait: float = LOCK_WAIT_SECONDS, create: bool = True) -> None:
        _migrate(url, create)
        self._url = url
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._threads = [
            threading.Thread(target=_Worker(url, lock_wait).serve, args=[self._jobs], daemon=True)
            for _ in range(CONNECTIONS)
        ]
        for thread in self._threads:
            thread.start()

    async def run(self, work: Callable[[Db], T], locks: tuple[int, ...] = ()) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(Job(work, future, locks))
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                return await future
        except TimeoutError as error:
            raise Unavailable(f"no answer in {_GIVE_UP_SECONDS} s") from error

    async def read(self, work: Callable[[Db], T]) -> T:
        def on_snapshot() -> T:
            try:
                with closing(PostgresDb(self._url)) as db:
                    db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
                    return work(db)
            except psycopg.OperationalError as error:
                raise Unavailable(_one_line(error)) from error

        return await asyncio.to_thread(on_snapshot)

    def close(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join(timeout=1)


def _is_a_lost_connection(error: Exception) -> bool:
    stopped = errors.AdminShutdown | errors.CrashShutdown | errors.IdleSessionTimeout
    return type(error) is psycopg.OperationalError or isinstance(error, stopped)


def _translated(error: Exception) -> Exception:
    # InternalError covers a server that has become read-only, as hosts make a full one.
    if isinstance(error, psycopg.OperationalError | psycopg.InternalError):
        return Unavailable(_one_line(error))
    return Duplicate(_one_line(error)) if isinstance(error, errors.UniqueViolation) else error


def _one_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _migrate(url: str, create: bool) -> None:
    try:
        conninfo_to_dict(url)
    except psycopg.Error:
        # The driver's own message quotes the URL, password and all.
        raise CannotOpen(
            "DATABASE_URL is not a valid PostgreSQL URL: check the parameters after its ?, "
            "and write special characters of the password as %40 and the like"
        ) from None
    try:
        with closing(PostgresDb(url)) as db:
            db.begin((_MIGRATION_LOCK,))
            if not (create or db.query("SELECT 1 WHERE to_regclass('schema_versions') NOTNULL")):
                raise schema.missing("that PostgreSQL address")
            schema.migrate(db, sqlite=False)
            db.commit()
    except psycopg.Error as error:
        raise CannotOpen(
            f"Cannot use the PostgreSQL database ({_one_line(error)}): check DATABASE_URL, "
            "that the server is running, and that the database is the bot's own"
        ) from error
