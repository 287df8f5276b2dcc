"""Notices that an open database's files are gone. SQLite would write on, to files with no name."""

import os
from pathlib import Path

from bot.store.base import Unavailable


class FileWatch:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._log = Path(f"{database}-wal")
        self._opened = {path: path.stat() for path in (self._database, self._log)}

    def database_is_in_place(self) -> bool:
        return self._is_in_place(self._database)

    def require_in_place(self) -> None:
        if not self.database_is_in_place():
            raise Unavailable(
                f"{self._database} was deleted, moved or replaced while the bot ran, so no move "
                "can be kept: stop the bot, put the file back or restore a backup, and start it"
            )
        if not self._is_in_place(self._log):
            raise Unavailable(
                f"{self._log} was deleted, moved or replaced while the bot ran, so no move can be "
                "kept: restart the bot without killing it, since a clean stop saves the moves "
                "that the file held"
            )

    def _is_in_place(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), self._opened[path])
        except OSError:
            return False
