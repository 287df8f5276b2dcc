"""A backup's file, which is whole or absent, never fills the disk, and is not changed later."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.backends.sqlite_file import BACKUP_MARK, connect_existing, give_to_the_owner_of
from bot.store.backups import drafts
from bot.store.base import CannotOpen

# It is told what share of the work is done. If it raises, the work stops and is undone.
Progress = Callable[[float], None]

# Moves need this much to go on, because SQLite's log alone grows to 40 MB.
SPARE_BYTES = 64 * 2**20
# SQLite keeps these beside a database, and they hold its data too.
COMPANIONS = ("-wal", "-shm", "-journal")


def require_room(folder: Path, size: int = 0) -> None:
    if (lacking := size + SPARE_BYTES - shutil.disk_usage(folder).free) > 0:
        raise CannotOpen(
            f"There is too little room in {folder} for a copy of the database: "
            f"free at least {lacking // 2**20 + 1:,} MB there"
        )


def make_folder(folder: Path) -> None:
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            give_to_the_owner_of(folder.parent, folder)
    except OSError as error:
        raise CannotOpen(
            f"Cannot create the folder {folder} ({error.strerror}): "
            f"check that {folder.parent} is writable and has room"
        ) from error


@contextmanager
def new_backup(target: Path) -> Iterator[Path]:
    """Give an empty file to fill. It takes the target's name once it is safely on the disk."""
    try:
        with drafts.folder_for(target) as folder:
            draft = folder / drafts.FILE
            draft.touch(mode=0o600)  # It holds the seeds of open rounds.
            yield draft
            _seal(draft)
            move_into_place(draft, target)
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        fix = "check that the folder exists, is writable and has room"
        if type(error) is sqlite3.DatabaseError:
            fix = "the database is damaged. Put a backup in its place with blackjack restore FILE"
        raise CannotOpen(f"Cannot copy the database to {target} ({cause}): {fix}") from error


def connect_to_copy(path: Path) -> sqlite3.Connection:
    """It changes nothing. Unless the file has a log beside it, it needs only the right to read."""
    has_a_log = any(Path(f"{path}{suffix}").exists() for suffix in ("-wal", "-journal"))
    return connect_existing(path, access="mode=ro" if has_a_log else "mode=ro&immutable=1")


def sync(draft: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def move_into_place(draft: Path, target: Path) -> None:
    sync(draft)
    draft.replace(target)


def _seal(draft: Path) -> None:
    with closing(connect_existing(draft)) as copy:
        # The draft is thrown away on any failure, and a journal would only take room.
        copy.execute("PRAGMA journal_mode = OFF")
        _drop_next_seeds(copy)
        copy.execute(f"PRAGMA user_version = {BACKUP_MARK}")


def _drop_next_seeds(copy: sqlite3.Connection) -> None:
    """Whoever reads a backup must not learn the cards that members will be dealt next.

    The table is written anew, because an UPDATE leaves some old rows in the gaps of its pages.
    """
    names = [name for _, name, *_ in copy.execute("PRAGMA table_info(players)")]
    columns = ", ".join("NULL" if name == "next_seed" else name for name in names)
    copy.execute("PRAGMA secure_delete = ON")
    copy.execute(f"CREATE TABLE seedless AS SELECT {columns} FROM players")
    copy.execute("DELETE FROM players")
    copy.execute("INSERT INTO players SELECT * FROM seedless")
    copy.execute("DROP TABLE seedless")
