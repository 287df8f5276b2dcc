"""The folder of an unfinished copy. Its maker holds a lock in it, which a kill lets go of."""

import os
import re
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.store.backends.sqlite_file import connect_existing
from bot.store.base import CannotOpen

FILE = "copy"
_LOCK = "lock"
# Only a folder with such a name, and nothing but such files, is ever cleared away.
_FOLDER_NAME = re.compile(r".+\.unfinished|blackjack-restore-\w{8}")
_FILE_NAME = re.compile(r"lock|(copy|restored\.db)(-wal|-shm|-journal|-lock)?")


class InHand(CannotOpen):
    def __init__(self, target: Path) -> None:
        super().__init__(f"Another process is making that copy, {target}: wait for it")


@contextmanager
def folder_for(target: Path) -> Iterator[Path]:
    """Give a new folder beside the target. Raises InHand if another process has one for it."""
    lock = None
    while lock is None:  # Until it is locked, another process may clear it away.
        folder = Path(tempfile.mkdtemp(".unfinished", f"{target.name}.", target.parent))
        lock = _try_to_lock(folder, create=True)
    try:
        for other in clear_abandoned(target.parent):
            if other.name != folder.name and other.name.rsplit(".", 2)[0] == target.name:
                raise InHand(target)
        yield folder
    finally:
        _remove(folder, lock)


def clear_abandoned(parent: Path) -> list[Path]:
    """Returns the drafts that are still being worked on."""
    in_hand = []
    for folder in entries(parent):
        with suppress(OSError, sqlite3.Error):  # It may be another user's, or be gone already.
            if not _is_a_draft(folder):
                continue
            if not any(folder.iterdir()):
                folder.rmdir()  # This fails if its maker has come to put the lock in.
            elif not (folder / _LOCK).exists():
                shutil.rmtree(folder)
            elif lock := _try_to_lock(folder):
                _remove(folder, lock)
            elif (folder / _LOCK).exists():
                in_hand.append(folder)
    return in_hand


def entries(folder: Path) -> list[Path]:
    """A folder that is missing or closed to this user has none."""
    with suppress(OSError):
        return list(folder.iterdir())
    return []


def _is_a_draft(folder: Path) -> bool:
    if not _FOLDER_NAME.fullmatch(folder.name) or folder.is_symlink():
        return False
    # Where all users may write, as among the temporary files, another's folder could be a trap.
    if folder.parent.stat().st_mode & stat.S_ISVTX and folder.stat().st_uid != os.geteuid():
        return False
    return all(_FILE_NAME.fullmatch(each.name) for each in folder.iterdir())


def _try_to_lock(folder: Path, *, create: bool = False) -> sqlite3.Connection | None:
    """SQLite's locks work on every system, and between threads too."""
    file = folder / _LOCK
    with ExitStack() as on_failure:
        try:
            lock = connect_existing(file, lock_wait=0, access="mode=rwc" if create else "mode=rw")
            on_failure.callback(lock.close)
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY") or not file.exists():
                return None
            raise
        if not file.exists():  # It was cleared away while this waited its turn.
            return None
        on_failure.pop_all()
    return lock


def _remove(folder: Path, lock: sqlite3.Connection) -> None:
    with closing(lock):
        shutil.rmtree(folder, ignore_errors=True)
    if os.name == "nt":  # It cannot delete the lock while that is open.
        with suppress(OSError):
            (folder / _LOCK).unlink()
            folder.rmdir()
