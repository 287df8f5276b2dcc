"""One PostgreSQL connection, as a `Db` that waits for the server only when it needs rows.

Round trips are most of what a move costs, so the connection stays in libpq's pipeline mode:
statements that return nothing travel with the next query, or with the COMMIT. It uses psycopg's
`pq` layer, because cursors cost a third of the throughput. Any error but a duplicate key closes
the connection, which rolls the transaction back and leaves no half-read pipeline to repair.
"""

import selectors
from collections.abc import Callable, Iterator
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import ConnStatus, DiagnosticField, ExecStatus
from psycopg.pq.abc import PGresult

from bot.store.base import Row, Value

# Notice a dead network in seconds. The same parameters in DATABASE_URL win over these.
_CONNECT_DEFAULTS: dict[str, Any] = {
    "application_name": "blackjack",
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "keepalives_idle": 30,
    "tcp_user_timeout": 10_000,
}
_TYPES = psycopg.postgres.types
_READERS: dict[int, Callable[[bytes], Value]] = {
    **{_TYPES[name].oid: int for name in ("int4", "int8", "numeric")},
    _TYPES["float8"].oid: float,
    _TYPES["text"].oid: bytes.decode,
}


class PostgresDb:
    def __init__(self, url: str) -> None:
        parameters: dict[str, Any] = _CONNECT_DEFAULTS | conninfo_to_dict(url)
        self._connection = psycopg.connect(**parameters)
        self._libpq = self._connection.pgconn
        self._libpq.nonblocking = 0  # So that a sync sends all that is queued.
        self._libpq.enter_pipeline_mode()
        self._prepared: dict[str, bytes] = {}
        self._socket = selectors.DefaultSelector()
        self._socket.register(self._libpq.socket, selectors.EVENT_READ)

    @property
    def closed(self) -> bool:
        return self._connection.closed

    def close(self) -> None:
        self._socket.close()
        self._connection.close()

    def execute(self, sql: str, *values: Value) -> None:
        name = self._prepared.get(sql) or self._prepare(sql)
        texts: list[Any] = [None if value is None else str(value).encode() for value in values]
        self._libpq.send_query_prepared(name, texts)

    def query(self, sql: str, *values: Value) -> list[Row]:
        self.execute(sql, *values)
        result = self._sync()
        readers = list(enumerate(_READERS[result.ftype(each)] for each in range(result.nfields)))
        return [
            tuple(
                None if (text := result.get_value(row, column)) is None else read(text)
                for column, read in readers
            )
            for row in range(result.ntuples)
        ]

    def begin(self, locks: tuple[int, ...]) -> None:
        self.execute("BEGIN ISOLATION LEVEL READ COMMITTED")  # So that it sees what it waited for.
        for key in locks:
            self.execute("SELECT pg_advisory_xact_lock(?)", key)

    def commit(self) -> None:
        self.query("COMMIT")

    def roll_back(self) -> None:
        try:
            self.query("ROLLBACK")
        except psycopg.Error:  # It was queued behind a statement that failed.
            self.close()

    def _prepare(self, sql: str) -> bytes:
        head, *rest = sql.split("?")
        numbered = head + "".join(f"${number}{text}" for number, text in enumerate(rest, start=1))
        name = f"statement_{len(self._prepared)}".encode()
        self._libpq.send_prepare(name, numbered.encode())
        self._sync()
        self._prepared[sql] = name
        return name

    def _sync(self) -> PGresult:
        """Send what is queued, wait for all of it, and return the last statement's result."""
        try:
            self._libpq.pipeline_sync()
            results = list(self._results())
            for result in results:
                if result.status == ExecStatus.FATAL_ERROR:
                    raise _error_in(result)
        except psycopg.errors.UniqueViolation:
            raise  # Routine while two processes overlap, and the pipeline has been read to its end.
        except BaseException:
            self.close()
            raise
        return results[-1]

    def _results(self) -> Iterator[PGresult]:
        while self._libpq.status == ConnStatus.OK:
            if self._libpq.is_busy():
                self._socket.select()
                self._libpq.consume_input()
            elif (result := self._libpq.get_result()) is not None:
                if result.status == ExecStatus.PIPELINE_SYNC:
                    return
                yield result
        raise psycopg.OperationalError("the connection is lost")


def _error_in(result: PGresult) -> psycopg.Error:
    state = result.error_field(DiagnosticField.SQLSTATE) or b""
    try:
        kind = psycopg.errors.lookup(state.decode())
    except KeyError:  # A lost connection has no state.
        kind = psycopg.OperationalError
    return kind(result.get_error_message())
