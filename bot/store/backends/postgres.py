"""The PostgreSQL runner: when a piece of work is run again, and when it is given up."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakValueDictionary

import psycopg
from psycopg import errors
from psycopg_pool import AsyncConnectionPool, PoolClosed, PoolTimeout

from bot.store.backends.postgres_connection import Connection, PostgresDb
from bot.store.backends.postgres_dialect import ADAPTERS
from bot.store.backends.postgres_setup import connection_parameters, first_line, open_schema
from bot.store.base import LOCK_WAIT_SECONDS, Db, Duplicate, Shared, Store, T, Unavailable

# The smallest hosted plans allow 15 connections: 7 for each of the two processes of a deploy, and
# one for the owner. Writes leave one for reads. Reads and one server's writes leave one together.
CONNECTIONS = 7
WRITERS = 6
READERS = 3
WRITERS_A_LOCK = 3
_ATTEMPTS = 3
# Hosts make a full database read-only, which is an InternalError, or take away the right to insert.
_SERVER_TROUBLE = (psycopg.OperationalError, psycopg.InternalError, errors.InsufficientPrivilege)

# It would repeat, at every try, what the caller of `run` logs once.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


@dataclass(frozen=True, slots=True)
class Limits:
    """These are in seconds, each longer than the last.

    So a silent transaction loses its locks before those who wait for them give up, and the server
    has refused a late COMMIT before its caller is told to try again.
    """

    idle_in_transaction: float = 5
    lock_wait: float = LOCK_WAIT_SECONDS
    silence: float = 10  # for one round trip
    commit_by: float = 15  # counted from the call, with its wait for a connection
    long_work: float = 600  # in place of those, for a read or a migration


class PostgresStore(Store):
    def __init__(
        self,
        url: str,
        limits: Limits | None = None,
        *,
        migrate: bool = True,
        before_upgrade: Callable[[int], None] | None = None,
    ) -> None:
        self._limits = limits or Limits()
        open_schema(url, self._limits.long_work, migrate=migrate, before_upgrade=before_upgrade)
        self._parameters = connection_parameters(url)
        self._pool: AsyncConnectionPool[Connection] | None = None
        self._closing: set[asyncio.Task[None]] = set()
        # Each is kept only while it is in use.
        self._shares: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, work: Callable[[Db], T], locks: tuple[int, ...] = ()) -> T:
        give_up_at = time.monotonic() + self._limits.commit_by
        # The first lock is the server's. Its queue would otherwise hold every connection.
        of_its_server = self._share(locks[0], WRITERS_A_LOCK) if locks else nullcontext()
        async with of_its_server, self._share("writes", WRITERS), self._share("all", CONNECTIONS):
            outcome = await self._transact(work, locks, give_up_at)
        # The next in line starts first, or its connection would be idle while this one is answered.
        await asyncio.sleep(0)
        return outcome

    async def read(self, work: Callable[[Db], T]) -> T:
        async with self._share("reads", READERS), self._share("all", CONNECTIONS):
            return await self._transact(work, None, time.monotonic() + self._limits.long_work)

    async def ping(self) -> None:
        await self.run(_write_and_take_room)

    def check_at_rest(self) -> None:
        """Only a query would tell, and that would wake a database that sleeps."""

    def close(self) -> None:
        """Connections belong to the event loop, and `aclose` closes them."""

    async def aclose(self) -> None:
        self._discard(self._pool)
        await asyncio.gather(*self._closing)

    def _share(self, key: object, size: int) -> asyncio.Semaphore:
        return self._shares.get(key) or self._shares.setdefault(key, asyncio.Semaphore(size))

    async def _open_pool(self) -> AsyncConnectionPool[Connection]:
        # Our own BEGIN travels with the first query. psycopg's would cost a round trip.
        ours = {"autocommit": True, "prepare_threshold": None, "context": ADAPTERS}
        self._pool = pool = AsyncConnectionPool(
            connection_class=Connection,
            kwargs=self._parameters | ours,
            configure=Connection.configure,
            min_size=0,  # An idle database may sleep.
            max_size=CONNECTIONS,
            reconnect_timeout=0,
            reconnect_failed=self._fail_those_who_wait,
            open=False,
        )
        await pool.open()
        return pool

    def _fail_those_who_wait(self, pool: AsyncConnectionPool[Connection]) -> None:
        if not pool.get_stats()["pool_size"]:  # Otherwise one of its connections will come free.
            self._discard(pool)

    def _discard(self, pool: AsyncConnectionPool[Connection] | None) -> None:
        """The next transaction opens a new pool, with no stale connection and no back-off."""
        if pool is not None and pool is self._pool:
            self._pool = None
            self._closing.add(closing := asyncio.create_task(pool.close()))
            closing.add_done_callback(self._closing.discard)

    async def _transact(
        self, work: Callable[[Db], T], locks: tuple[int, ...] | None, give_up_at: float
    ) -> T:
        """With `locks` None, it reads a snapshot."""
        for attempts_left in reversed(range(_ATTEMPTS)):
            pool = self._pool or await self._open_pool()
            try:
                connection = await pool.getconn(min(self._limits.silence, _time_left(give_up_at)))
            except PoolClosed:
                continue
            except PoolTimeout:
                break
            db, commit_sent = PostgresDb(connection, self._limits.silence), False
            try:
                await self._begin(db, locks, connection.info.server_version)
                outcome = await db.call(work)
                if not db.has_answered:  # A COMMIT must not set out on a connection that has died.
                    await db.send()
                _time_left(give_up_at)
                commit_sent = True
                await db.commit()
                return outcome
            except (errors.LockNotAvailable, errors.DeadlockDetected) as error:
                await db.roll_back()  # One server's queue says nothing about the connections.
                if not (attempts_left and isinstance(error, errors.DeadlockDetected)):
                    raise Unavailable(first_line(error)) from error
            except _SERVER_TROUBLE as error:
                # Once a COMMIT is on its way, a lost connection leaves its fate unknown.
                undone = connection.closed and not commit_sent
                await connection.close()
                self._discard(pool)  # What has closed or restricted this one has done so to all.
                if not (attempts_left and undone):
                    raise Unavailable(first_line(error)) from error
            except Exception as error:
                await db.roll_back()
                if isinstance(error, errors.UniqueViolation):
                    raise Duplicate(first_line(error)) from error
                raise
            except BaseException:  # The caller was cancelled.
                await connection.close()
                raise
            finally:
                await pool.putconn(connection)
        raise Unavailable("cannot connect; blackjack check says why")

    async def _begin(self, db: PostgresDb, locks: tuple[int, ...] | None, version: int) -> None:
        limits = self._limits
        if locks is None:
            db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            db.execute(_limit(limits.lock_wait, limits.long_work, 0, ()))
            await db.send()  # From here on, a slow query cannot be told from a silent connection.
            db.silence_allowed = limits.long_work
            return
        db.execute("BEGIN ISOLATION LEVEL READ COMMITTED")  # So that it sees what it waited for.
        lifetime = limits.commit_by if version >= 170_000 else 0
        shared = tuple([isinstance(lock, Shared) for lock in locks])
        sql = _limit(limits.lock_wait, limits.idle_in_transaction, lifetime, shared)
        db.execute(sql, *map(int, locks))


@lru_cache
def _limit(lock_wait: float, idle: float, lifetime: float, shared: tuple[bool, ...]) -> str:
    """The statement that sets a transaction's time limits, and then takes its locks."""
    # The limit on idling does not run between two statements of one round trip, so a connection
    # that died just there would keep its locks for hours. Keepalives find it dead in 8 seconds.
    settings: dict[str, object] = {
        "tcp_keepalives_idle": 3,
        "tcp_keepalives_interval": 1,
        "tcp_keepalives_count": 5,
        "lock_timeout": f"{lock_wait}s",
        "idle_in_transaction_session_timeout": f"{idle}s",
    }
    if lifetime:  # PostgreSQL has this from version 17.
        settings["transaction_timeout"] = f"{lifetime}s"
    calls = [f"set_config('{name}', '{value}', true)" for name, value in settings.items()]
    calls += [f"pg_advisory_xact_lock{'_shared' if each else ''}(?)" for each in shared]
    return f"SELECT {', '.join(calls)}"


def _time_left(give_up_at: float) -> float:
    if (seconds := give_up_at - time.monotonic()) <= 0:
        raise Unavailable("not done in time")
    return seconds


def _write_and_take_room(db: Db) -> None:
    db.execute("INSERT INTO receipts VALUES (0, 0) ON CONFLICT (id) DO UPDATE SET received_at = 0")
    for table in ("rounds", "seats", "wallets", "ledger"):  # It is refused if a move's would be.
        db.execute(f"INSERT INTO {table} SELECT * FROM {table} WHERE false")
    # That row fits in its page even on a full disk. These spill to a temporary file of some 200 kB,
    # which leaves nothing to log or vacuum.
    db.execute("SET LOCAL work_mem = '64kB'")
    db.execute("SELECT COUNT(*) FROM generate_series(1, 15000)")
