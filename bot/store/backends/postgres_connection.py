"""One PostgreSQL connection, as a `Db` that waits for the server only when it needs rows.

It keeps no setting in the session, because a pooler may give each transaction another one.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import cached_property

import psycopg
from cachetools import FIFOCache
from greenlet import getcurrent, greenlet

from bot.store.backends.postgres_dialect import number_parameters
from bot.store.base import Db, Row, T, Unavailable, Value

_CANCEL_SECONDS = 1
_GREETING_SECONDS = 10
_CURSORS_KEPT = 48
_MOST_ROWS_KEPT = 20

Cursor = psycopg.AsyncRawCursor[Row]


class Connection(psycopg.AsyncConnection[Row]):
    @cached_property
    def _pipeline_mode(self) -> AsyncExitStack:
        return AsyncExitStack()

    @cached_property
    def _cursors(self) -> FIFOCache[bytes, Cursor]:
        return FIFOCache(_CURSORS_KEPT)

    def cursor_for(self, sql: bytes) -> Cursor:
        """psycopg sets up its adapters anew whenever a cursor is given another statement."""
        try:
            return self._cursors[sql]
        except KeyError:
            cursor = self._cursors[sql] = Cursor(self)
            return cursor

    def drop_cursors(self) -> None:
        """Each holds on to its last rows."""
        self._cursors.clear()

    async def configure(self) -> None:
        # A pooler greets its clients with a made-up process id. Without one, the session is ours
        # alone, and may keep prepared statements, which spare the server half of its work.
        async with asyncio.timeout(_GREETING_SECONDS):
            asked = await self.execute("SELECT pg_backend_pid()")
        if await asked.fetchone() == (self.info.backend_pid,):
            self.prepare_threshold = 1
        # It is never left: that sends a Flush, for which PgBouncer keeps a server connection taken.
        self.open_pipeline = await self._pipeline_mode.enter_async_context(self.pipeline())

    async def close(self) -> None:
        await super().close()
        self.drop_cursors()
        with suppress(psycopg.Error):  # It finds the connection closed.
            await self._pipeline_mode.aclose()


class PostgresDb:
    """One transaction on that connection."""

    def __init__(self, connection: Connection, silence_allowed: float) -> None:
        self.silence_allowed = silence_allowed  # in seconds, for one round trip
        self.has_answered = False
        self._connection = connection
        self._unsent: list[tuple[bytes, tuple[Value, ...]]] = []

    def execute(self, sql: str, *values: Value) -> None:
        self._unsent.append((number_parameters(sql), values))

    def query(self, sql: str, *values: Value) -> list[Row]:
        self.execute(sql, *values)
        event_loop = getcurrent().parent
        assert event_loop is not None, "a query belongs inside `call`"
        rows: list[Row] = event_loop.switch()
        return rows

    async def call(self, work: Callable[[Db], T]) -> T:
        """Run work that cannot await. It has a stack of its own, which pauses at each query."""
        paused = greenlet(work)
        outcome: T = paused.switch(self)
        while not paused.dead:
            try:
                rows = await self._rows_of(await self.send())
            except BaseException as error:  # noqa: BLE001 - it is raised where the query was made
                outcome = paused.throw(error)
            else:
                outcome = paused.switch(rows)
        return outcome

    async def commit(self) -> None:
        self.execute("COMMIT")
        answer = await self.send()
        if answer.statusmessage != "COMMIT":  # The work caught an error and went on.
            raise Unavailable("a statement failed, so the transaction was rolled back")

    async def roll_back(self) -> None:
        self._unsent = [(b"ROLLBACK", ())]
        with suppress(psycopg.Error):  # The pool then finds the connection broken.
            await self.send()

    async def send(self) -> Cursor:
        """Send all the unsent statements in one round trip. Returns the last one's cursor."""
        try:
            # At the first timeout psycopg asks the server to stop, or a COMMIT that stands behind
            # a lock could still happen. At the second it stops waiting for the answer to that.
            async with asyncio.timeout(self.silence_allowed + _CANCEL_SECONDS):
                async with asyncio.timeout(self.silence_allowed):
                    cursor = await self._exchange()
        except TimeoutError:
            await self._connection.close()
            raise psycopg.OperationalError(f"no answer in {self.silence_allowed} s") from None
        self.has_answered = True
        return cursor

    async def _rows_of(self, cursor: Cursor) -> list[Row]:
        if cursor.rowcount > _MOST_ROWS_KEPT:
            self._connection.drop_cursors()
        return await cursor.fetchall() if cursor.rownumber is not None else []

    async def _exchange(self) -> Cursor:
        statements, self._unsent = self._unsent, []
        try:
            for sql, values in statements:
                cursor = await self._connection.cursor_for(sql).execute(sql, values)
        except psycopg.Error:
            with suppress(psycopg.Error):  # The server skips everything until it has this.
                await self._connection.open_pipeline.sync()
            raise
        await self._connection.open_pipeline.sync()
        return cursor
