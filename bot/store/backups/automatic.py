"""The copies that the bot makes of its database unasked: daily, and before an upgrade."""

import logging
import os
import shlex
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.store import backups, schema
from bot.store.backups import drafts, files
from bot.store.backups.copies import Copies
from bot.store.base import CannotOpen

log = logging.getLogger(__name__)

# The start has the disk to itself at first.
FIRST_LOOK_SECONDS = 3
_LOOK_SECONDS = 15 * 60
# To try more often would keep a free database from sleeping.
_RETRY_SECONDS = 60 * 60
# A copy that waits for a silent server is left behind, and the next start clears its draft away.
_STOP_SECONDS = 2


class _Stopping(Exception):
    """The bot is stopping, so the copy in hand is given up."""


class AutomaticBackups:
    def __init__(
        self, url: str, days: int, clock: Callable[[], float] = time.time, *, daily: bool = True
    ) -> None:
        """Without `daily`, another process makes the daily copies."""
        self._url = url
        self._copies = Copies(url)
        self._days = days
        self._clock = clock
        self._daily = daily
        self._stopping = threading.Event()

    def refuse_to_start_afresh(self) -> None:
        """A new, empty database would hide the loss until the copies of the old one expired."""
        try:
            if newest := self._copies.newest():
                backups.live(self._url).require_tables()
        except schema.Missing:
            raise CannotOpen(
                f"The database {self._copies.database or 'on PostgreSQL'} is gone or empty, but "
                "there are backups of it. Put the newest back with blackjack restore "
                f"{shlex.quote(str(newest))}; or, to start afresh, move the folder "
                f"{self._copies.folder} away"
            ) from None

    def before_upgrade(self, version: int) -> None:
        """Raises CannotOpen, which stops the upgrade, if the copy cannot be made.

        The clock may still be wrong, so nothing expires here.
        """
        if not self._days:
            return
        target = self._copies.before_upgrade(self._clock(), version)
        try:
            self._copy_to(target)
            self._copies.count_afresh(target)
        except (CannotOpen, OSError) as error:
            raise CannotOpen(
                f"The database was not upgraded, because no copy of it could be kept first. {error}"
                ". Or make a backup yourself and set BACKUP_DAYS=0, with which the bot makes no "
                "copies, and deletes those that it has made"
            ) from error
        log.info("Kept a copy of the database from before the upgrade: %s", target)

    def keep_up(self) -> bool:
        """Make today's copy if there is none, and delete what has expired. False if that failed."""
        target = self._copies.daily(self._clock())
        try:
            self._tidy()
            if self._days and self._daily and not target.exists():
                with suppress(drafts.InHand):  # Another process of the bot is making it.
                    self._copy_to(target)
                    log.info("Backed up the database to %s", target)
                    self._tidy()
        except (CannotOpen, OSError) as error:
            log.warning("No backup was made, and it will be tried again. %s", error)
            return False
        return True

    @contextmanager
    def running(self) -> Iterator[None]:
        """The copies are made on a thread of their own, from a snapshot, so no move waits."""
        thread = threading.Thread(target=self._run, name="backups", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        pause = FIRST_LOOK_SECONDS
        with suppress(_Stopping):
            while not self._stopping.wait(pause):
                pause = _LOOK_SECONDS if self.keep_up() else _RETRY_SECONDS

    def _copy_to(self, target: Path) -> None:
        def go_on(_: float) -> None:
            if self._stopping.is_set():
                raise _Stopping

        files.make_folder(self._copies.folder)
        backups.live(self._url).back_up(target, go_on)
        os.utime(target, (self._clock(),) * 2)  # A network disk has a clock of its own.

    def _tidy(self) -> None:
        # The newest waits for its successor, which a damaged database would never give.
        spared = self._copies.newest(daily=not self._daily) if self._days else None
        self._copies.delete_expired(self._clock(), self._days, spared)
        for folder in (self._copies.home, self._copies.folder):
            drafts.clear_abandoned(folder)
