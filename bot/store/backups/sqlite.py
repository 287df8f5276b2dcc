"""Copying an SQLite database, and putting another file in its place."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store import schema
from bot.store.backends import sqlite_file
from bot.store.backups import drafts, files, records
from bot.store.backups.files import Progress
from bot.store.backups.records import Record
from bot.store.base import CannotOpen

_REPORT_SECONDS = 0.02


def make_draft(backup: Path, draft: Path, progress: Progress) -> None:
    with sqlite_file.explained(draft), closing(files.connect_to_copy(backup)) as source:
        draft.touch(mode=0o600)
        _copy(source, draft, progress)


def _copy(source: sqlite3.Connection, draft: Path, progress: Progress) -> None:
    """Fill an empty file with one moment of the database. Deleted rows leave no trace in it."""
    folder = draft.parent.parent  # The draft's own is gone by the time that the owner looks.
    [(size,)] = source.execute(
        """SELECT (page_count - freelist_count) * page_size
           FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    )
    files.require_room(folder, size)

    def report() -> None:
        files.require_room(folder)
        files.sync(draft)  # One large sync at the end would keep a move's own sync waiting.
        progress(min(1, draft.stat().st_size / size))

    _run_and_report(source, lambda: source.execute("VACUUM INTO ?", (str(draft),)), report)


def check_backup(backup: Path) -> None:
    """Raise CannotOpen unless the file is a whole database of the bot's."""
    try:
        backup.open("rb").close()  # SQLite would not say why it cannot.
        with closing(files.connect_to_copy(backup)) as connection:
            _run_and_report(connection, lambda: _check_throughout(connection), lambda: None)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(_why_unusable(backup, error)) from error


def _why_unusable(backup: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        if isinstance(error, PermissionError) and not os.path.isdir(backup):  # noqa: PTH112 - it never raises
            return (
                f"This user has no permission to read {backup}: grant it, on the file and the "
                "folders that hold it, or copy the file to where it can be read"
            )
        return f"There is no file {backup}: name one that blackjack backup has made"
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return (
            f"{backup} has a -wal or -journal file beside it, for which this user needs permission "
            "to read that file and to write in that folder: copy both to a folder of this user's"
        )
    return f"{backup} is damaged or is no backup of the bot's ({error}): try another copy"


def _check_throughout(connection: sqlite3.Connection) -> None:
    version = sqlite_file.version_of(connection)
    if not version:
        raise sqlite3.DatabaseError("it has none of the bot's tables")
    for table, columns in schema.tables(version).items():
        connection.execute(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")
    sqlite_file.refuse_damaged(connection, "integrity_check")


def _run_and_report(
    connection: sqlite3.Connection, work: Callable[[], object], report: Callable[[], None]
) -> None:
    """The work gets a thread, because a long statement would hold up Ctrl-C."""
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(work)
        try:
            while wait([running], _REPORT_SECONDS).not_done:
                report()
        finally:
            while not running.done():
                connection.interrupt()
                wait([running], _REPORT_SECONDS)
        running.result()


class Live:
    """The bot's own file, to be copied or replaced. `postgres.Live` has the same methods."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()

    def back_up(self, target: Path, progress: Progress) -> None:
        self.require_tables()
        path = self._path
        with files.new_backup(target) as draft, closing(sqlite_file.connect_existing(path)) as db:
            _copy(db, draft, progress)

    def require_tables(self) -> None:
        sqlite_file.check(self._path, for_damage=False)

    def require_free(self) -> None:
        """Every process that has the file open holds a shared lock on it, even while it is idle."""
        try:
            with closing(sqlite_file.connect_existing(self._path, lock_wait=0)) as connection:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:  # A missing or damaged file is what a restore is for.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise CannotOpen(
                    f"The bot is running, or another program has {self._path} open: "
                    "stop it, then restore"
                ) from error

    def read_record(self) -> Record | None:
        """Returns None if there is nothing to replace."""
        if not self._path.is_file():
            return None
        return records.of_file(self._path, sqlite_file.connect_existing)

    @contextmanager
    def workspace(self) -> Iterator[Path]:
        """The folder is on the same disk, so that the files can be swapped in one step."""
        path = self._path
        with (
            sqlite_file.explained(path),
            sqlite_file.write_lock(path),
            drafts.folder_for(path) as folder,
        ):
            yield folder

    def take(self, prepared: Path, aside: Path, progress: Progress) -> None:
        """Take in that up-to-date SQLite file. What it replaces is kept as `aside`."""
        self.require_free()  # Closing the file also folds a killed bot's log into it.
        path = self._path
        if path.exists():
            _give_a_second_name(path, aside)
        for suffix in files.COMPANIONS:  # SQLite would replay an old log into the new file.
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
        sqlite_file.give_to_the_owner_of(path, prepared)
        files.move_into_place(prepared, path)


def _give_a_second_name(path: Path, name: Path) -> None:
    """A rename would leave a moment with no database, in which a kill would seem to lose it."""
    try:
        name.hardlink_to(path)
    except FileExistsError:
        raise
    except OSError:  # Some disks have no links.
        shutil.copy2(path, name)
