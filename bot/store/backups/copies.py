"""The copies of one database that the bot looks after: their names, their ages and their end."""

import hashlib
import logging
import os
import re
import time
from contextlib import suppress
from enum import Enum
from itertools import product
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from bot.model.times import DAY
from bot.store import sqlite_path
from bot.store.backups import drafts, files, records
from bot.store.backups.records import Record

log = logging.getLogger(__name__)

# This empty file lies beside a copy whose own date may be wrong, and has the date to go by.
_DATED = "-dated"
_COMPANIONS = (*files.COMPANIONS, _DATED)
# The bot's clock may be set back a little, and some disks round a file's time up.
_AHEAD_SECONDS = 60
_OF_POSTGRES = re.compile(r"postgres-[0-9a-f]{8}")
_NAMES_A_DATABASE = ("host", "port", "user", "dbname", "options", "service")


class _Kind(Enum):
    """Each value is how such a name ends. The owner's own files are never deleted."""

    DAILY = r"\d{4}-\d\d-\d\d"
    BEFORE_UPGRADE = r"\d{4}-\d\d-\d\d-schema-\d+"
    SET_ASIDE = r"before-restore-\d{4}-\d\d-\d\d-\d{6}"


class _Copy(NamedTuple):
    path: Path  # Only its companions may be left.
    stem: str
    kind: _Kind

    @property
    def dating(self) -> Path:
        return Path(f"{self.path}{_DATED}")

    def date(self) -> float:
        for file in (self.dating, self.path):
            with suppress(FileNotFoundError):  # Another process may be deleting them.
                return file.stat().st_mtime
        return 0


class Copies:
    def __init__(self, url: str) -> None:
        path = sqlite_path(url)
        self.database = path.resolve() if path else None
        self.home = self.database.parent if self.database else Path.cwd()
        self.folder = self.home / "backups"
        self._stem = self.database.stem if self.database else _stem_of_postgres(url)

    def daily(self, now: float) -> Path:
        return self.folder / f"{self._stem}-{_day(now)}.db"

    def before_upgrade(self, now: float, version: int) -> Path:
        return self.folder / f"{self._stem}-{_day(now)}-schema-{version}.db"

    def new_set_aside(self) -> Path:
        """An SQLite file stays in its own folder, where it takes no room to give it a new name."""
        folder, now = self.home if self.database else self.folder, int(time.time())
        while True:
            moment = time.strftime("%Y-%m-%d-%H%M%S", time.gmtime(now))
            if not os.path.lexists(path := folder / f"{self._stem}-before-restore-{moment}.db"):
                return path
            now += 1

    def newest(self, *, daily: bool = False) -> Path | None:
        kinds = {_Kind.DAILY} if daily else {_Kind.DAILY, _Kind.BEFORE_UPGRADE}
        own = [each for each in self._all() if each.stem == self._stem and each.kind in kinds]
        present = [each for each in own if each.path.exists()]
        return max(present, key=_Copy.date).path if present else None

    def records_of_the_same_bot(self, backup: Record) -> list[Record]:
        """A bot that has moved to or from PostgreSQL, or within it, has copies of other names."""
        found = []
        for copy in self._all():
            is_own = copy.stem == self._stem
            if is_own or self.database is None or _OF_POSTGRES.fullmatch(copy.stem):
                record = records.of_file(copy.path)
                if (_may_be_one_bot if is_own else _is_one_bot)(record, backup):
                    found.append(record)
        return found

    def delete_expired(self, now: float, days: int, spared: Path | None) -> None:
        """`now` must be the true time."""
        for copy in self._looked_after():
            try:
                if days:
                    _date_if_in_doubt(copy, now)
                if copy.path != spared and (not days or now - copy.date() >= days * DAY):
                    for suffix in ("", *_COMPANIONS):
                        Path(f"{copy.path}{suffix}").unlink(missing_ok=True)
            except OSError as error:
                log.warning("The copy %s cannot be made to expire (%s)", copy.path, error.strerror)

    def count_afresh(self, path: Path) -> None:
        """A new copy has taken the name of an earlier one."""
        Path(f"{path}{_DATED}").unlink(missing_ok=True)

    def _looked_after(self) -> list[_Copy]:
        """Those from an earlier address of PostgreSQL would otherwise stay for ever."""
        copies = self._all()
        own = [each for each in copies if each.stem == self._stem]
        moved = [each for each in copies if each not in own and _OF_POSTGRES.fullmatch(each.stem)]
        if moved and (newest := self.newest()):
            ours = records.of_file(newest)
            own += [each for each in moved if _is_one_bot(records.of_file(each.path), ours)]
        return own

    def _all(self) -> list[_Copy]:
        """They may be any database's, since several bots can share a folder."""
        found = set()
        for folder, kinds in ((self.folder, list(_Kind)), (self.home, [_Kind.SET_ASIDE])):
            for file, kind in product(drafts.entries(folder), kinds):
                pattern = rf"((.+)-{kind.value}\.db)({'|'.join(_COMPANIONS)})?"
                named = re.fullmatch(pattern, file.name)
                if named and folder / named[1] != self.database:
                    found.add(_Copy(folder / named[1], named[2], kind))
        return sorted(found, key=lambda copy: copy.path)


def _date_if_in_doubt(copy: _Copy, now: float) -> None:
    """Only a daily copy is made once Discord has given the time. Others count from first sight."""
    has_true_date = copy.dating.exists() or copy.kind is _Kind.DAILY
    if not has_true_date or copy.date() > now + _AHEAD_SECONDS:
        copy.dating.touch(mode=0o600)
        os.utime(copy.dating, (now, now))


def _is_one_bot(first: Record, second: Record) -> bool:
    return bool(first.applications) and first.applications == second.applications


def _may_be_one_bot(first: Record, second: Record) -> bool:
    """A database may have had no application yet, or have been given another."""
    ours, theirs = first.applications, second.applications
    return ours <= theirs or theirs <= ours


def _stem_of_postgres(url: str) -> str:
    """It tells databases apart. The password is no part of it, so that may change."""
    parts = urlsplit(url)
    login, _, server = parts.netloc.rpartition("@")
    chosen = sorted(each for each in parse_qsl(parts.query) if each[0] in _NAMES_A_DATABASE)
    address = repr((login.partition(":")[0], server, parts.path, chosen))
    return f"postgres-{hashlib.sha256(address.encode()).hexdigest()[:8]}"


def _day(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(moment))
