"""Copying PostgreSQL's rows to an SQLite file and back, as a stream and with no other program."""

import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import schema
from bot.store.backends.postgres_setup import Session, require_schema, transaction, version_of
from bot.store.backends.sqlite_file import SqliteDb, connect_existing
from bot.store.backups import files
from bot.store.backups.files import Progress
from bot.store.base import LOCK_WAIT_SECONDS, MIGRATION_LOCK, CannotOpen, Db, Row, marks

_ROWS_AT_A_TIME = 5000
# A bot writes these as it starts, before anybody has played.
_BOOKKEEPING = {"shards", "outages", "registrations", "login_turns", "receipts", "server_use"}


class _Tally:
    """Counts rows as they pass, and reports what share of all the tables' rows that is."""

    def __init__(self, source: Db, tables: Iterable[str], progress: Progress) -> None:
        self._total = sum(source.query(f"SELECT COUNT(*) FROM {each}")[0][0] for each in tables)
        self._done = 0
        self._progress = progress

    def count(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if self._done % _ROWS_AT_A_TIME == 0:
                self._progress(self._done / self._total)
            self._done += 1
            yield row


def back_up(url: str, target: Path, progress: Progress) -> None:
    def report(share: float) -> None:
        files.require_room(target.parent)
        progress(share)

    with transaction(url) as source:
        source.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        # Some hosts round floating-point numbers as they send them, or cut long statements short.
        source.execute("SET LOCAL extra_float_digits = 3")
        source.execute("SET LOCAL statement_timeout = 0")
        version = require_schema(source)
        tables = schema.tables(version)
        tally = _Tally(source, tables, report)
        with files.new_backup(target) as draft, closing(connect_existing(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("BEGIN")
            schema.migrate(SqliteDb(copy), sqlite=True, up_to=version)
            for table, columns in tables.items():
                with source.connection.cursor(f"backup_of_{table}") as rows:
                    rows.itersize = _ROWS_AT_A_TIME
                    rows.execute(f"SELECT {', '.join(columns)} FROM {table}")
                    insert = f"INSERT INTO {table} VALUES ({marks(columns)})"
                    copy.executemany(insert, tally.count(rows))
            copy.execute("COMMIT")


class Destination:
    """A PostgreSQL database that a backup is to fill."""

    def __init__(self, url: str) -> None:
        self._url = url

    def require_free(self) -> None:
        with transaction(self._url) as db:
            _require_unused(db)

    @contextmanager
    def workspace(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="blackjack-restore-") as folder:
            yield Path(folder)

    def take(self, prepared: Path, progress: Progress) -> Path | None:
        """It is one transaction, so a restore that is cut off leaves nothing behind."""
        tables = schema.tables(schema.latest())
        with transaction(self._url) as db, closing(connect_existing(prepared)) as source:
            db.execute("SET LOCAL statement_timeout = 0")
            db.execute(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            db.execute("SELECT pg_advisory_xact_lock(?)", MIGRATION_LOCK)  # A start waits for this.
            schema.migrate(db, sqlite=False)
            db.execute(f"LOCK TABLE {', '.join(tables)}")
            _require_unused(db)
            db.execute(f"TRUNCATE {', '.join(tables)}")
            tally = _Tally(SqliteDb(source), tables, progress)
            for table, columns in tables.items():
                _copy_in(db, source, table, ", ".join(columns), tally)
            db.execute(f"ANALYZE {', '.join(tables)}")  # Or the first moves would be planned blind.
        return None


def _copy_in(
    db: Session, source: sqlite3.Connection, table: str, columns: str, tally: _Tally
) -> None:
    with db.connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as stream:
        for row in tally.count(source.execute(f"SELECT {columns} FROM {table}")):
            stream.write_row(row)


def _require_unused(db: Db) -> None:
    """A database that the bot has only started on counts as empty, once the bot has stopped."""
    version = version_of(db)
    if not version:
        return
    for table in schema.tables(version).keys() - _BOOKKEEPING:
        if db.query(f"SELECT 1 FROM {table} LIMIT 1"):
            raise CannotOpen(
                "That PostgreSQL database is not empty, and a restore overwrites nothing there: "
                "stop the bot if it is running, and set DATABASE_URL to a new, empty database"
            )
    if db.query(
        """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
           AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()
           AND (EXISTS (SELECT 1 FROM shards) OR EXISTS (SELECT 1 FROM login_turns))"""
    ):
        raise CannotOpen(
            "The bot is running on that PostgreSQL database: stop it, then restore. "
            "A pooler may keep its connections for some minutes after it stops"
        )
