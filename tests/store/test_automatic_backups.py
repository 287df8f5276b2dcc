"""The copies that the bot makes unasked."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from bot.model.times import DAY
from bot.store import open_store, schema
from bot.store.backups import files, live, sqlite
from bot.store.backups.automatic import AutomaticBackups
from bot.store.base import CannotOpen
from tests.databases import contents, sql
from tests.released import load_released
from tests.store.work import write, written

YEAR = 365 * DAY


pytestmark = pytest.mark.slow  # Each makes and checks real copies.


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "blackjack.db"


@pytest.fixture
def url(path):
    return f"sqlite:///{path}"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def on_day(url, folder, clock):
    """Looks after the backups on that day of January, and gives the days that have one."""

    def on_day(day, days=3):
        clock.now = 1_798_790_400 + (day - 1) * DAY
        AutomaticBackups(url, days, clock).keep_up()
        return sorted(int(each.stem[-2:]) for each in folder.glob("blackjack-2027-01-??.db"))

    return on_day


def leave_free(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))


def test_one_copy_is_made_a_day_and_stays_for_the_days_that_are_set(url, on_day, folder):
    open_store(url).close()
    assert on_day(1) == [1]
    sql(url, "INSERT INTO receipts VALUES (1, 0)")
    assert on_day(1.5) == [1]
    assert written(f"sqlite:///{folder}/blackjack-2027-01-01.db") == []
    (folder / "blackjack-mine.db").touch()
    os.utime(folder / "blackjack-mine.db", (0, 0))
    assert [on_day(day) for day in (2, 3, 4, 20)] == [[1, 2], [1, 2, 3], [2, 3, 4], [20]]
    assert on_day(21, days=0) == []
    assert [each.name for each in folder.iterdir()] == ["blackjack-mine.db"]


def test_the_last_copy_stays_while_no_new_one_can_be_made(url, path, on_day, caplog):
    open_store(url).close()
    assert (on_day(1), on_day(2)) == ([1], [1, 2])
    path.write_bytes(path.read_bytes()[:8192] + b"\xff" * 100_000)
    assert on_day(20) == [2]
    assert "No backup was made" in caplog.text


def test_a_copy_leaves_room_for_moves(url, path, on_day, folder, monkeypatch, caplog):
    open_store(url).close()
    leave_free(monkeypatch, files.SPARE_BYTES + path.stat().st_size // 2)
    assert on_day(1) == []
    assert (list(folder.iterdir()), "too little room" in caplog.text) == ([], True)
    leave_free(monkeypatch, files.SPARE_BYTES + path.stat().st_size)
    assert on_day(1) == [1]


def test_the_draft_of_a_killed_process_is_cleared_away(url, on_day, folder):
    open_store(url).close()
    draft = folder / "blackjack-2026-12-31.db.a_1.unfinished"
    draft.mkdir(parents=True)
    (draft / "copy").touch()
    assert (on_day(1), draft.exists()) == ([1], False)


async def test_a_move_is_kept_while_a_copy_is_under_way(url, path, tmp_path, monkeypatch):
    def connect_and_move_halfway(*arguments):
        def move():
            if not moves and any(
                each.stat().st_size for each in tmp_path.glob("*.unfinished/copy")
            ):
                moves.append(asyncio.run_coroutine_threadsafe(store.run(write(1)), loop).result(30))

        connection = connect(*arguments)
        connection.set_progress_handler(move, 1000)
        return connection

    moves, loop, connect = [], asyncio.get_running_loop(), sqlite.sqlite_file.connect_existing
    async with aclosing(open_store(url)) as store:
        sql(
            url,
            """WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 300000)
               INSERT INTO receipts SELECT i, 0 FROM n""",
        )
        monkeypatch.setattr(sqlite.sqlite_file, "connect_existing", connect_and_move_halfway)
        await asyncio.to_thread(sqlite.Live(path).back_up, tmp_path / "copy.db", lambda share: None)
    assert moves == [True]
    assert written(f"sqlite:///{tmp_path}/copy.db") == written(url)[1:]


def test_an_upgrade_keeps_a_copy_first_and_waits_if_it_cannot(database_url, folder):
    def start():
        backups = AutomaticBackups(database_url, 7)
        open_store(database_url, before_upgrade=backups.before_upgrade).close()

    load_released(database_url, 3)
    sql(database_url, "UPDATE players SET next_seed = NULL")
    before = contents(database_url)
    folder.write_text("a file in the folder's place")
    with pytest.raises(CannotOpen, match=r"was not upgraded.*is writable.*BACKUP_DAYS=0"):
        start()
    assert contents(database_url) == before

    folder.unlink()
    start()
    start()
    [copy] = folder.iterdir()
    assert (copy.name.endswith("-schema-3.db"), contents(f"sqlite:///{copy}")) == (True, before)
    assert sql(database_url, "SELECT MAX(version) FROM schema_versions") == [(schema.latest(),)]


def test_an_upgrade_on_a_full_disk_names_the_ways_out(database_url, monkeypatch):
    def start(days):
        backups = AutomaticBackups(database_url, days)
        open_store(database_url, before_upgrade=backups.before_upgrade).close()

    load_released(database_url, 6)
    leave_free(monkeypatch, 0)
    with pytest.raises(CannotOpen, match=r"was not upgraded.*free at least.*BACKUP_DAYS=0"):
        start(days=7)
    start(days=0)
    assert sql(database_url, "SELECT MAX(version) FROM schema_versions") == [(schema.latest(),)]


@pytest.mark.parametrize("wrong_by", [-YEAR, YEAR])
def test_an_upgrade_by_a_wrong_clock_deletes_nothing_and_its_copy_stays_its_days(
    url, on_day, folder, clock, wrong_by
):
    load_released(url, 6)
    assert (on_day(1), on_day(2)) == ([1], [1, 2])
    AutomaticBackups(url, 3, lambda: clock.now + wrong_by).before_upgrade(6)
    assert len(list(folder.iterdir())) == 3
    [copy] = folder.glob("*-schema-6.db")
    assert [(on_day(day), copy.exists())[1] for day in (2, 4.9, 5)] == [True, True, False]
    assert list(folder.glob("*-schema-*")) == []


def test_a_second_upgrade_under_the_same_name_counts_its_days_afresh(url, on_day, folder):
    load_released(url, 6)
    for day in (1, 3):
        AutomaticBackups(url, 3, lambda: 0).before_upgrade(6)  # The host has no clock at all.
        on_day(day)
    on_day(5)
    assert len(list(folder.glob("*-schema-6.db"))) == 1


@pytest.mark.parametrize("wrong_by", [-YEAR, 0, YEAR])
@pytest.mark.parametrize("suffixes", [["", "-wal", "-shm"], ["-wal"]])
def test_a_file_that_a_restore_has_set_aside_expires(
    url, on_day, tmp_path, clock, wrong_by, suffixes
):
    open_store(url).close()
    ours = [tmp_path / f"blackjack-before-restore-2026-01-01-120000.db{each}" for each in suffixes]
    others = [
        tmp_path / "other-before-restore-2026-01-01-120000.db",
        tmp_path / "blackjack-before-restore-mine.db",
        tmp_path / "blackjack-2026-01-01.db",
    ]
    on_day(0)
    for file in ours + others:
        file.touch()
        os.utime(file, (clock.now + wrong_by,) * 2)
    on_day(1), on_day(3.9)
    assert all(file.exists() for file in ours)
    on_day(4)
    assert list(tmp_path.glob("blackjack-before-restore-2026*")) == []
    assert all(file.exists() for file in others)


def test_a_daily_copy_from_the_future_stays_only_its_days(url, on_day, folder):
    open_store(url).close()
    on_day(400)
    [copy] = folder.iterdir()
    assert [(on_day(day), copy.exists())[1] for day in (1, 3.9, 4)] == [True, True, False]


def test_two_processes_make_one_copy_between_them(database_url, folder, clock, monkeypatch, caplog):
    def seal_while_another_looks(draft):
        monkeypatch.setattr(files, "_seal", seal)
        assert AutomaticBackups(database_url, 7, clock).keep_up()
        assert list(folder.glob("*.db")) == []
        seal(draft)

    seal = files._seal
    open_store(database_url).close()
    monkeypatch.setattr(files, "_seal", seal_while_another_looks)
    assert AutomaticBackups(database_url, 7, clock).keep_up()
    assert (len(list(folder.iterdir())), caplog.text) == (1, "")


def test_a_copy_stops_when_the_disk_fills_up(url, path, tmp_path, monkeypatch):
    def report_once(connection, work, report):
        report()
        work()

    open_store(url).close()
    sizes = [files.SPARE_BYTES + path.stat().st_size, files.SPARE_BYTES - 1]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=sizes.pop(0)))
    monkeypatch.setattr(sqlite, "_run_and_report", report_once)
    with pytest.raises(CannotOpen, match="too little room"):
        sqlite.Live(path).back_up(tmp_path / "copy.db", lambda share: None)
    assert list(tmp_path.glob("copy*")) == []


def test_no_trace_of_a_next_seed_is_left_where_sqlite_would_leave_one(
    database_url, tmp_path, monkeypatch
):
    def connect_as_most_builds_do(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    connect = sqlite3.connect
    open_store(database_url).close()
    rows = ", ".join(f"({number}, 1, '{'5eed' * 16}')" for number in range(1, 5000))
    sql(database_url, f"INSERT INTO players (user_id, guild_id, next_seed) VALUES {rows}")
    monkeypatch.setattr(sqlite3, "connect", connect_as_most_builds_do)
    live(database_url).back_up(tmp_path / "copy.db", lambda share: None)
    assert b"5eed5eed" not in (tmp_path / "copy.db").read_bytes()


@pytest.mark.parametrize("days", [0, 7])
@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_database_that_is_gone_or_empty_is_not_started_afresh(
    url, path, on_day, days, is_emptied
):
    open_store(url).close()
    on_day(0)
    backups = AutomaticBackups(url, days)
    backups.refuse_to_start_afresh()
    path.write_bytes(b"") if is_emptied else path.unlink()
    with pytest.raises(CannotOpen, match="gone or empty"):
        backups.refuse_to_start_afresh()
