"""Reaching PostgreSQL, and its schema, over a plain connection that blocks."""

import os
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import certifi
import psycopg
from psycopg.conninfo import conninfo_to_dict

from bot.store import schema
from bot.store.backends.postgres_dialect import number_parameters
from bot.store.base import MIGRATION_LOCK, CannotOpen, Db, Row, Value

# The same parameters in DATABASE_URL win over these.
_CONNECT_DEFAULTS: dict[str, Any] = {
    "application_name": "blackjack",
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "keepalives_idle": 30,
    "tcp_user_timeout": 10_000,
}
# A copy holds this shared, and whatever rewrites the tables holds it alone. Each schema has one.
COPYING_LOCK = "1, hashtext(COALESCE(current_schema(), ''))"
_DROP_IF_SILENT = "SET LOCAL idle_in_transaction_session_timeout = '5s'"


def connection_parameters(url: str) -> dict[str, Any]:
    parameters: dict[str, Any] = _CONNECT_DEFAULTS | conninfo_to_dict(url)
    roots = parameters.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    wants_roots = parameters.get("sslmode") == "verify-full" and not _has_own_roots()
    if roots == "system" or (wants_roots and not roots):
        # The driver's wheel looks for the system's roots where the wheel was built. A public root
        # vouches for anybody's certificate, so it proves nothing unless the name is checked too.
        system_roots = ssl.get_default_verify_paths().cafile or certifi.where()
        parameters |= {"sslrootcert": system_roots, "sslmode": "verify-full"}
    return parameters


def _has_own_roots() -> bool:
    """Whether there is the file that libpq uses when it is given none."""
    place = "$APPDATA/postgresql/root.crt" if os.name == "nt" else "~/.postgresql/root.crt"
    return os.path.exists(os.path.expanduser(os.path.expandvars(place)))  # noqa: PTH110, PTH111


class Session:
    def __init__(self, connection: psycopg.Connection) -> None:
        self.connection = connection

    def execute(self, sql: str, *values: Value) -> None:
        psycopg.RawCursor(self.connection).execute(number_parameters(sql), values)

    def query(self, sql: str, *values: Value) -> list[Row]:
        return psycopg.RawCursor(self.connection).execute(number_parameters(sql), values).fetchall()


@contextmanager
def transaction(url: str, **parameters: Any) -> Iterator[Session]:
    """Any failure is raised as CannotOpen."""
    with _explained(url):
        parameters = connection_parameters(url) | parameters
        with psycopg.connect(prepare_threshold=None, **parameters) as connection:
            yield Session(connection)


def allow_long_work(db: Session) -> None:
    """Some hosts cut long work short. A client that has died still loses its locks in the end."""
    db.execute("SET LOCAL statement_timeout = 0")
    db.execute("SET LOCAL idle_in_transaction_session_timeout = '1h'")


def open_schema(
    url: str,
    seconds_allowed: float,
    *,
    migrate: bool,
    before_upgrade: Callable[[int], None] | None = None,
) -> None:
    with transaction(url) as db:
        with _watched(db, seconds_allowed):
            db.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            db.execute("SET LOCAL statement_timeout = 0")
            db.execute("SET LOCAL lock_timeout = 0")
            db.execute(_DROP_IF_SILENT)
            db.execute("SELECT pg_advisory_xact_lock(?)", MIGRATION_LOCK)
            version = version_of(db) if migrate else require_schema(db)
            if not migrate:
                schema.require_current(version)
            if version == schema.latest():
                db.connection.commit()
                return
            allow_long_work(db)
        if before_upgrade and version:  # Under the lock, only one process comes here.
            before_upgrade(version)
        with _watched(db, seconds_allowed):
            db.execute(_DROP_IF_SILENT)
            # To wait for a copy at one of its tables would make every move wait behind that.
            db.execute(f"SELECT pg_advisory_xact_lock({COPYING_LOCK})")
            _migrate(db)
            db.connection.commit()


@contextmanager
def _watched(db: Session, seconds_allowed: float) -> Iterator[None]:
    """The connection is cut once the time is up."""
    with socket.socket(fileno=socket.dup(db.connection.fileno())) as line:
        watchdog = threading.Timer(seconds_allowed, line.shutdown, [socket.SHUT_RDWR])
        watchdog.start()
        try:
            yield
        finally:
            watchdog.cancel()


def _migrate(db: Db) -> None:
    """The release before may still be running, and takes its tables in an order of its own."""
    db.execute("SAVEPOINT before_migrating")
    while True:  # The watchdog ends it, if need be.
        try:
            return schema.migrate(db, sqlite=False)
        except psycopg.errors.DeadlockDetected:
            db.execute("ROLLBACK TO before_migrating")


def version_of(db: Db) -> int:
    """0 for a database that is not the bot's."""
    has_schema = db.query("SELECT 1 WHERE to_regclass('schema_versions') NOTNULL")
    return schema.version(db) if has_schema else 0


def require_schema(db: Db) -> int:
    if version := version_of(db):
        return version
    if not db.query("SELECT 1 WHERE has_schema_privilege(current_schema(), 'CREATE')"):
        raise CannotOpen(
            "That PostgreSQL database has none of the bot's tables, and its user may not create "
            "them: make that user the database's owner, or GRANT CREATE ON SCHEMA public to it"
        )
    raise schema.Missing("that PostgreSQL address")


@contextmanager
def _explained(url: str) -> Iterator[None]:
    try:
        conninfo_to_dict(url)
    except psycopg.Error:
        # The driver's own message quotes the URL, password and all.
        raise CannotOpen(
            "DATABASE_URL is not a valid PostgreSQL URL: check the parameters after its ?, "
            "and write special characters of the password as %40 and the like"
        ) from None
    try:
        yield
    except psycopg.Error as error:
        if "certificate" in first_line(error):
            fix = (
                "its certificate could not be checked. Add sslrootcert=FILE to DATABASE_URL, with "
                "your host's CA file; or write sslmode=require alone, to encrypt without checking"
            )
        elif isinstance(error, psycopg.errors.LockNotAvailable):
            fix = "a backup, the bot or another program is using it. Stop that, or wait for it"
        else:
            fix = (
                "check DATABASE_URL, that the server is running, "
                "and that the database is the bot's own"
            )
        raise CannotOpen(
            f"Cannot use the PostgreSQL database ({first_line(error)}): {fix}"
        ) from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
