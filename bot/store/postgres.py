"""The PostgreSQL runner: a few threads, each with a connection that it renews when needed."""

import asyncio
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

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
)

# The smallest hosted plans allow 20 connections, and a deploy runs two processes at once.
CONNECTIONS = 8
_ATTEMPTS = 3
_GIVE_UP_SECONDS = 20
_MIGRATION_LOCK = -1

# Notice a dead network in seconds. The same parameters in DATABASE_URL win over these.
_CONNECT_DEFAULTS: dict[str, Any] = {
    "application_name": "blackjack",
    "connect_timeout": 5,
    "keepalives_idle": 30,
    "tcp_user_timeout": 10_000,
}


@cache
def _with_numbered_parameters(sql: str) -> bytes:
    head, *rest = sql.split("?")
    return (head + "".join(f"${number}{text}" for number, text in enumerate(rest, 1))).encode()


class PostgresDb:
    def __init__(self, url: str) -> None:
        parameters: dict[str, Any] = _CONNECT_DEFAULTS | conninfo_to_dict(url)
        self.connection = psycopg.connect(autocommit=True, **parameters)
        self._cursor = psycopg.RawCursor(self.connection)

    def execute(self, sql: str, *values: Value) -> int:
        return self._cursor.execute(_with_numbered_parameters(sql), values).rowcount

    def query(self, sql: str, *values: Value) -> list[Row]:
        return self._cursor.execute(_with_numbered_parameters(sql), values).fetchall()

    def begin(self, locks: tuple[int, ...]) -> None:
        # One round trip. Statements that share one cannot take parameters, hence the digits.
        taken = ", ".join(f"pg_advisory_xact_lock({key:d})" for key in locks)
        self._cursor.execute(f"BEGIN; SELECT {taken}".encode(), prepare=False)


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
                job.error = Unavailable(_one_line(error)) if _is_the_servers_fault(error) else error
            with suppress(RuntimeError):  # The loop has closed.
                job.future.get_loop().call_soon_threadsafe(job.answer)
        self._disconnect()

    def _transact(self, job: Job, attempts: int = _ATTEMPTS) -> Any:
        try:
            db = self._begin(job.locks)
            value = job.work(db)
            db.connection.commit()
        except Exception as error:
            self._roll_back()
            if attempts > 1 and isinstance(error, psycopg.errors.DeadlockDetected):
                return self._transact(job, attempts - 1)
            raise
        return value

    def _begin(self, locks: tuple[int, ...]) -> PostgresDb:
        if self._db is not None:
            try:
                self._db.begin(locks)
                return self._db
            except psycopg.Error:
                if not self._db.connection.broken:
                    raise
                self._disconnect()  # It died while idle, so nothing was written.
        self._db = PostgresDb(self._url)
        self._db.execute(f"SET lock_timeout = {self._lock_wait_ms:d}")
        # A frozen process must not keep its locks from the others.
        self._db.execute(f"SET idle_in_transaction_session_timeout = {_GIVE_UP_SECONDS * 1000:d}")
        self._db.begin(locks)
        return self._db

    def _roll_back(self) -> None:
        if self._db is not None:
            try:
                self._db.connection.rollback()
            except psycopg.Error:
                self._disconnect()

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.connection.close()
            self._db = None


class PostgresStore(Store):
    def __init__(self, url: str, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        _migrate(url)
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
                db = PostgresDb(self._url)
                with db.connection:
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


def _is_the_servers_fault(error: Exception) -> bool:
    # InternalError covers a server that has become read-only, as hosts make a full one.
    return isinstance(error, psycopg.OperationalError | psycopg.InternalError)


def _one_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _migrate(url: str) -> None:
    try:
        conninfo_to_dict(url)
    except psycopg.Error:
        # The driver's own message quotes the URL, password and all.
        raise CannotOpen(
            "DATABASE_URL is not a valid PostgreSQL URL: check the parameters after its ?, "
            "and write special characters of the password as %40 and the like"
        ) from None
    try:
        db = PostgresDb(url)
        with db.connection:
            db.begin((_MIGRATION_LOCK,))
            schema.migrate(db, sqlite=False)
    except psycopg.Error as error:
        raise CannotOpen(
            f"Cannot use the PostgreSQL database ({_one_line(error)}): check DATABASE_URL, "
            "that the server is running, and that the database is the bot's own"
        ) from error
