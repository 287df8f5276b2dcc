"""Copying PostgreSQL's rows to an SQLite file and back, as a stream and with no other program."""

import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import psycopg

from bot.store import processes, schema
from bot.store.backends.postgres_setup import (
    COPYING_LOCK,
    Session,
    allow_long_work,
    connection_parameters,
    require_schema,
    transaction,
    version_of,
)
from bot.store.backends.sqlite_file import SqliteDb, connect_existing, give_to_the_owner_of
from bot.store.backups import drafts, files, records
from bot.store.backups.files import Progress
from bot.store.backups.records import Record
from bot.store.base import LOCK_WAIT_SECONDS, MIGRATION_LOCK, CannotOpen, Db, Row, marks

# The daily copy holds the interpreter's lock while it reads this many, and moves wait meanwhile.
_ROWS_AT_A_TIME = 1000
# A bot writes these as it starts, before anybody has played.
_BOOKKEEPING = {
    "origin",
    *("shards", "outages", "processes", "registrations"),
    *("login_turns", "receipts", "server_use"),
}
_UNREADABLE = (psycopg.ProgrammingError, psycopg.InternalError)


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


def _copy_out(source: Session, draft: Path, progress: Progress) -> None:
    def report(share: float) -> None:
        files.require_room(draft.parent.parent)
        progress(share)

    # Some hosts round floating-point numbers as they send them.
    source.execute("SET LOCAL extra_float_digits = 3")
    version = require_schema(source)
    tables = schema.tables(version)
    tally = _Tally(source, tables, report)
    with closing(connect_existing(draft)) as copy:
        copy.execute("BEGIN")
        schema.migrate(SqliteDb(copy), sqlite=True, up_to=version)
        for table, columns in tables.items():
            copy.execute(f"DELETE FROM {table}")  # A migration may have put a row there.
            with source.connection.cursor(f"backup_of_{table}") as rows:
                rows.itersize = _ROWS_AT_A_TIME
                rows.execute(f"SELECT {', '.join(columns)} FROM {table}")
                insert = f"INSERT INTO {table} VALUES ({marks(columns)})"
                copy.executemany(insert, tally.count(rows))
        copy.execute("COMMIT")


class Live:
    def __init__(self, url: str, *, is_stopped: bool = False) -> None:
        self._url = url
        self._is_stopped = is_stopped
        self._held: Session | None = None

    def back_up(self, target: Path, progress: Progress) -> None:
        # The folder is tried first, so that one that cannot be used wakes no database.
        with files.new_backup(target) as draft:
            files.require_room(target.parent)
            with transaction(self._url) as db:
                db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                allow_long_work(db)
                # A snapshot from before an upgrade or a restore would find the tables empty.
                if not db.query(f"SELECT pg_try_advisory_xact_lock_shared({COPYING_LOCK})")[0][0]:
                    raise CannotOpen(
                        "The database is being upgraded or restored: try again afterwards"
                    )
                _copy_out(db, draft, progress)

    def require_tables(self) -> None:
        with transaction(self._url) as db:
            require_schema(db)

    def require_free(self) -> None:
        with self._transaction() as db:
            _require_known_tables(db)
            self._require_no_bot(db)

    def read_record(self) -> Record | None:
        with nullcontext(self._held) if self._held else self._transaction() as db:

            def rows(sql: str) -> list[Row]:
                with db.connection.transaction():  # One table's failure must not end the others.
                    return db.query(sql)

            return records.read(rows, _UNREADABLE) if _is_used(db) else None

    @contextmanager
    def workspace(self) -> Iterator[Path]:
        """It is one transaction, so a restore that is cut off leaves nothing behind."""
        name = Path(tempfile.gettempdir(), f"blackjack-restore-{os.getpid()}")
        with drafts.folder_for(name) as folder, self._transaction() as db:
            db.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            allow_long_work(db)
            db.execute(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            db.execute("SELECT pg_advisory_xact_lock(?)", MIGRATION_LOCK)  # A start waits for this.
            db.execute(f"SELECT pg_advisory_xact_lock({COPYING_LOCK})")
            if version := version_of(db):  # What was written from here on would be lost.
                db.execute(f"LOCK TABLE {', '.join(schema.tables(version))}")
            self._require_no_bot(db)
            self._held = db
            try:
                yield folder
            finally:
                self._held = None

    def take(self, prepared: Path, aside: Path, progress: Progress) -> None:
        db, tables = self._held, schema.tables(schema.latest())
        assert db is not None, "it belongs inside `workspace`"
        if _is_used(db):
            _set_aside(db, aside, lambda share: progress(share / 2))
        schema.migrate(db, sqlite=False)
        db.execute(f"TRUNCATE {', '.join(tables)}")
        with closing(connect_existing(prepared)) as source:
            tally = _Tally(SqliteDb(source), tables, lambda share: progress((1 + share) / 2))
            for table, columns in tables.items():
                _copy_in(db, source, table, ", ".join(columns), tally)
        db.execute(f"ANALYZE {', '.join(tables)}")  # Or the first moves would be planned blind.

    def _transaction(self) -> AbstractContextManager[Session]:
        """It has a name of its own, or its last connection could be taken for the bot's."""
        return transaction(self._url, application_name="blackjack restore")

    def _require_no_bot(self, db: Session) -> None:
        if not (version := version_of(db)):
            return
        # A pooler makes up a process id, and keeps a bot's connections long after it has stopped.
        is_direct = db.query("SELECT pg_backend_pid()") == [(db.connection.info.backend_pid,)]
        if is_direct and db.query(
            """SELECT 1 FROM pg_stat_activity
               WHERE datname = current_database() AND application_name = ?
               AND (EXISTS (SELECT 1 FROM shards) OR EXISTS (SELECT 1 FROM login_turns))""",
            connection_parameters(self._url)["application_name"],
        ):
            raise CannotOpen(
                "The bot is running on that PostgreSQL database: stop it, then restore"
            )
        if self._is_stopped or "processes" not in schema.tables(version):
            return
        [(now,)] = db.query("SELECT CAST(EXTRACT(EPOCH FROM now()) AS DOUBLE PRECISION)")
        if hosts := processes.hosts_in_use(db, now):
            raise CannotOpen(
                f"The bot is running on that PostgreSQL database (from {', '.join(hosts)}), or was "
                "killed within the last hour: stop it, then restore. If you are sure that it has "
                "stopped, add --stopped"
            )


def _require_known_tables(db: Db) -> None:
    try:
        for table, columns in schema.tables(version_of(db)).items():
            db.query(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")
    except (CannotOpen, psycopg.errors.UndefinedTable, psycopg.errors.UndefinedColumn) as error:
        raise CannotOpen(
            "That PostgreSQL database is damaged or is from a newer release, so it cannot be set "
            "aside: set DATABASE_URL to an empty database, and restore into that"
        ) from error


def _set_aside(db: Session, aside: Path, progress: Progress) -> None:
    try:
        files.make_folder(aside.parent)
        with files.new_backup(aside) as draft:
            _copy_out(db, draft, progress)
        give_to_the_owner_of(aside.parent, aside)
    except CannotOpen as error:
        raise CannotOpen(
            f"Nothing was restored, because the present data could not be set aside. {error}. "
            "Or set DATABASE_URL to an empty database"
        ) from error


def _copy_in(
    db: Session, source: sqlite3.Connection, table: str, columns: str, tally: _Tally
) -> None:
    with db.connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as stream:
        for row in tally.count(source.execute(f"SELECT {columns} FROM {table}")):
            stream.write_row(row)


def _is_used(db: Db) -> bool:
    """A database that the bot has only started on counts as empty."""
    tables = schema.tables(version_of(db)).keys() - _BOOKKEEPING
    return any(db.query(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)
