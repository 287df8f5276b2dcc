"""Copying and replacing PostgreSQL beside other work, and on a host with limits of its own."""

import os
import shutil
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.parse import quote

import psycopg
import pytest

from bot.app.scheduler import REST_SECONDS
from bot.model.times import DAY
from bot.store import open_store, processes
from bot.store.backends import postgres_setup
from bot.store.backups import automatic, files, live, postgres
from bot.store.backups.automatic import AutomaticBackups
from bot.store.base import MIGRATION_LOCK, CannotOpen
from tests.databases import connect, contents, fresh_database, locked, on_postgres, sql
from tests.pgbouncer import pgbouncer
from tests.proxy import Proxy
from tests.released import load_released

pytestmark = on_postgres


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def url(database_url):
    """It is up to date, and has one row of a server's."""
    open_store(database_url).close()
    sql(database_url, "INSERT INTO bans VALUES (1, 1)")
    return database_url


@pytest.fixture
def thread():
    with ThreadPoolExecutor() as threads:
        yield threads.submit


@pytest.fixture
def restore(tmp_path):
    """Puts in a database with another row, and calls `meanwhile` while it would be prepared."""
    prepared = f"sqlite:///{tmp_path}/prepared.db"
    open_store(prepared).close()
    sql(prepared, "INSERT INTO bans VALUES (2, 2)")

    def restore(url, meanwhile=lambda destination: None, **options):
        destination = postgres.Live(url, **options)
        destination.require_free()
        with destination.workspace():
            meanwhile(destination)
            destination.take(tmp_path / "prepared.db", tmp_path / "backups/aside.db", Mock())

    return restore


def bans(url):
    return [user_id for (user_id,) in sql(url, "SELECT user_id FROM bans ORDER BY 1")]


def with_setting(url, setting):
    """The host, or the database's user, has that as its default."""
    return url.replace("options=", f"options={quote(f'-c{setting} ')}")


def wait_until_blocked_by(pid, url, running, for_seconds=0):
    """Returns the kind of lock that a session has waited for so long, or None if the work ends."""
    query = f"""SELECT wait_event FROM pg_stat_activity WHERE {pid} = ANY (pg_blocking_pids(pid))
                AND wait_event_type = 'Lock' AND query_start < now() - interval '{for_seconds} s'"""
    with connect(url) as connection:
        while not running.done():
            if found := connection.execute(query).fetchone():
                return found[0]
    return None


@contextmanager
def holding(url, statement):
    """Gives the process id of a session that is in a transaction."""
    with connect(url) as connection, connection.transaction():
        connection.execute(statement)
        yield connection.info.backend_pid


@contextmanager
def copy_under_way(url, thread, target):
    """Gives the process id of its session."""
    begun, go_on = threading.Event(), threading.Event()
    copying = thread(live(url).back_up, target, lambda _: (begun.set(), go_on.wait(60)))
    try:
        assert begun.wait(60)
        query = "SELECT pid FROM pg_locks WHERE relation = 'bans'::regclass"
        yield sql(url, query)[0][0]
    finally:
        go_on.set()
    copying.result()


def idle_for_a_while(url):
    """Returns once the server has ended a session that went idle after the caller's."""
    with psycopg.connect(url) as later, connect(url) as watcher:
        later.execute("SELECT 1")
        query = f"SELECT 1 FROM pg_stat_activity WHERE pid = {later.info.backend_pid}"
        while watcher.execute(query).fetchone():
            pass
        later.close()


# Copying


def test_a_copy_is_of_one_moment_and_holds_up_no_write(url, thread, tmp_path):
    sql(url, "INSERT INTO receipts VALUES (1, 0)")  # This table is copied before the other.
    with copy_under_way(url, thread, tmp_path / "copy.db"):
        sql(with_setting(url, "lock_timeout=1s"), "INSERT INTO bans VALUES (1, 3)")
    assert bans("sqlite:///copy.db") == [1]


def test_a_copy_has_exact_times_where_the_host_rounds_them(url, tmp_path):
    sql(url, "INSERT INTO receipts VALUES (1, 1800000000.1234567)")
    live(with_setting(url, "extra_float_digits=0")).back_up(tmp_path / "copy.db", Mock())
    assert sql("sqlite:///copy.db", "SELECT received_at FROM receipts") == [(1800000000.1234567,)]


@pytest.mark.parametrize("work", ["copy", "restore", "start"])
def test_a_hosts_limit_on_statements_cuts_nothing_short(url, thread, tmp_path, work):
    hasty = with_setting(url, "statement_timeout=300ms")
    destination = postgres.Live(hasty)

    def hold():
        with destination.workspace():
            pass

    lock = f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})" if work == "start" else "LOCK bans"
    with holding(url, lock) as pid:
        running = {
            "copy": lambda: thread(live(hasty).back_up, tmp_path / "copy.db", Mock()),
            "restore": lambda: thread(hold),
            "start": lambda: thread(open_store, with_setting(hasty, "lock_timeout=300ms")),
        }[work]()
        assert wait_until_blocked_by(pid, url, running, for_seconds=0.4)
    running.result()


@pytest.mark.parametrize("work", ["copy", "restore"])
def test_a_hosts_limit_on_idling_cuts_nothing_short(url, restore, tmp_path, work):
    hasty = with_setting(url, "idle_in_transaction_session_timeout=1s")
    if work == "copy":
        live(hasty).back_up(tmp_path / "copy.db", lambda _: idle_for_a_while(hasty))
        assert bans("sqlite:///copy.db") == [1]
    else:
        restore(hasty, lambda _: idle_for_a_while(hasty))
        assert bans(url) == [2]


def test_a_copy_stops_when_the_disk_fills_up(url, tmp_path, monkeypatch):
    sizes = [files.SPARE_BYTES, files.SPARE_BYTES - 1]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=sizes.pop(0)))
    with pytest.raises(CannotOpen, match="too little room"):
        live(url).back_up(tmp_path / "copy.db", Mock())
    assert list(tmp_path.iterdir()) == []


# The automatic copies


def test_the_database_is_woken_once_a_day_and_never_for_a_full_disk(url, clock, monkeypatch):
    with Proxy(url) as proxy:
        backups = AutomaticBackups(proxy.url, 7, clock)
        for _ in range(2 * 24):
            assert backups.keep_up()
            clock.now += 3600
        assert proxy.connections_made == 3
        clock.now += DAY
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        assert (backups.keep_up(), proxy.connections_made) == (False, 3)


def test_a_copy_that_waits_does_not_hold_up_a_stop(url, monkeypatch, tmp_path):
    monkeypatch.setattr(automatic, "FIRST_LOOK_SECONDS", 0)
    monkeypatch.setattr(automatic, "_STOP_SECONDS", 0)
    with holding(url, "LOCK bans") as pid:
        with AutomaticBackups(url, 7).running():
            assert wait_until_blocked_by(pid, url, Mock(done=lambda: False))
        [copying] = [each for each in threading.enumerate() if each.name == "backups"]
        assert copying.daemon
    copying.join()
    assert list((tmp_path / "backups").iterdir()) == []


def test_copies_from_an_earlier_address_expire_but_not_another_bots(url, tmp_path, clock):
    def run(url, application):
        open_store(url).close()
        sql(url, f"INSERT INTO registrations VALUES ({application}, 0, '', NULL)")
        before = set(tmp_path.glob("backups/*"))
        AutomaticBackups(url, 7, clock).keep_up()
        return set(tmp_path.glob("backups/*")) - before

    with fresh_database("postgres", tmp_path) as old, fresh_database("postgres", tmp_path) as other:
        assert run(old, application=1)
        theirs = run(other, application=2)
    clock.now += 7 * DAY
    ours = run(url, application=1)
    assert set(tmp_path.glob("backups/*")) == ours | theirs
    assert len(ours | theirs) == 2


def test_a_new_password_keeps_the_name_of_the_copies(url, clock, tmp_path):
    for password in ("first", "second"):
        AutomaticBackups(f"{url}&sslpassword={password}", 7, clock).keep_up()
    assert len(list(tmp_path.glob("backups/*"))) == 1


def test_of_two_processes_that_start_together_one_copies_before_the_upgrade(database_url, thread):
    def copy_while_another_starts(version):
        query = "SELECT pid FROM pg_locks WHERE relation = 'schema_versions'::regclass"
        [(pid,)] = sql(database_url, query)
        started.append(thread(open_store, stale, before_upgrade=second))
        assert wait_until_blocked_by(pid, database_url, started[0]) == "advisory"

    started, second = [], Mock()
    stale = with_setting(database_url, "default_transaction_isolation=serializable")
    load_released(database_url, 6)
    open_store(database_url, before_upgrade=copy_while_another_starts).close()
    started[0].result()
    second.assert_not_called()


def test_a_start_may_be_silent_only_while_it_copies(database_url, monkeypatch):
    def watch(name):
        def look(db, *arguments):
            limits.append(db.query("SHOW idle_in_transaction_session_timeout")[0][0])
            sessions.append(db)
            return real(db, *arguments)

        real = getattr(postgres_setup, name)
        monkeypatch.setattr(postgres_setup, name, look)

    def copy(_):
        limits.append(sessions[0].query("SHOW idle_in_transaction_session_timeout")[0][0])

    limits, sessions = [], []
    load_released(database_url, 6)
    watch("version_of"), watch("_migrate")
    open_store(database_url, before_upgrade=copy).close()
    assert limits == ["5s", "1h", "5s"]


def test_an_upgrade_waits_for_a_copy_without_holding_up_moves(database_url, thread, tmp_path):
    load_released(database_url, 3)
    with copy_under_way(database_url, thread, tmp_path / "copy.db") as pid:
        upgrading = thread(open_store, database_url)
        assert wait_until_blocked_by(pid, database_url, upgrading) == "advisory"
        sql(with_setting(database_url, "lock_timeout=1s"), "INSERT INTO receipts VALUES (1, 0)")
    upgrading.result()


def test_every_kind_of_copy_works_through_a_pooler(database_url, restore, clock, tmp_path):
    load_released(database_url, 6)
    with pgbouncer(database_url, pool_size=2) as pooled:
        backups = AutomaticBackups(pooled, 7, clock)
        open_store(pooled, before_upgrade=backups.before_upgrade).close()
        assert backups.keep_up()
        sql(database_url, "INSERT INTO shards VALUES (9, 0)")
        restore(pooled)  # The pooler still has the connections of the bot.
    assert (len(list(tmp_path.glob("backups/*.db"))), bans(database_url)) == (3, [2])


# Restoring


@pytest.mark.parametrize("version", [1, 6])
def test_what_a_restore_replaces_is_set_aside(database_url, restore, version):
    load_released(database_url, version)
    sql(database_url, "UPDATE players SET next_seed = NULL")
    before = contents(database_url)
    restore(database_url)
    assert (contents("sqlite:///backups/aside.db"), bans(database_url)) == (before, [2])


def test_an_empty_database_leaves_nothing_to_set_aside(database_url, restore, tmp_path):
    restore(database_url)
    assert (bans(database_url), (tmp_path / "backups").exists()) == ([2], False)
    assert sql(database_url, "SELECT reltuples FROM pg_class WHERE oid = 'bans'::regclass") == [
        (1,)
    ]


def test_nothing_is_replaced_that_cannot_be_set_aside(url, restore, tmp_path):
    (tmp_path / "backups").touch()
    with pytest.raises(CannotOpen, match=r"could not be set aside.*empty database"):
        restore(url)
    assert bans(url) == [1]


@pytest.mark.parametrize(
    "change", ["DROP TABLE seasons", "INSERT INTO schema_versions VALUES (99)"]
)
def test_a_damaged_or_newer_database_is_refused_with_the_way_out(url, restore, change):
    sql(url, change)
    with pytest.raises(CannotOpen, match="set DATABASE_URL to an empty database"):
        restore(url)


def test_a_write_that_a_restore_has_waited_for_is_read_and_set_aside(url, restore, thread):
    seen = []
    stale = with_setting(url, "default_transaction_isolation=serializable")
    with holding(url, "INSERT INTO deletions VALUES ('late', 1)") as pid:
        running = thread(restore, stale, lambda held: seen.append(held.read_record().deletions))
        assert wait_until_blocked_by(pid, url, running)
    running.result()
    assert seen == [{"late": 1}]
    assert sql("sqlite:///backups/aside.db", "SELECT mark FROM deletions") == [("late",)]


def test_a_restore_gives_up_on_a_lock_that_is_not_let_go(url, thread, monkeypatch):
    def hold():
        with postgres.Live(url).workspace():
            pass

    monkeypatch.setattr(postgres, "LOCK_WAIT_SECONDS", 0.05)
    with locked(url), pytest.raises(CannotOpen, match="another program is using it"):
        thread(hold).result(20)


def test_a_start_waits_for_a_restore(url, restore, thread):
    def start(destination):
        started.append(thread(open_store, url))
        pid = destination._held.connection.info.backend_pid
        assert wait_until_blocked_by(pid, url, started[0]) == "advisory"

    started = []
    restore(url, start)
    started[0].result()
    assert bans(url) == [2]


def test_no_copy_is_begun_during_a_restore(url, restore, tmp_path):
    def copy(_):
        with pytest.raises(CannotOpen, match="being upgraded or restored"):
            live(with_setting(url, "lock_timeout=1s")).back_up(tmp_path / "copy.db", Mock())

    restore(url, copy)


def signed_in(url, host, pid, started_ago, seen_ago):
    now = time.time()
    sql(url, f"INSERT INTO processes VALUES (0, '{host}', {pid}, {now - started_ago})")
    sql(url, f"INSERT INTO shards VALUES (0, {now - seen_ago})")


@pytest.mark.parametrize(
    ("host", "started_ago", "seen_ago"),
    [("elsewhere", DAY, REST_SECONDS), ("elsewhere", 0, DAY), (socket.gethostname(), 0, 0)],
    ids=["idle", "starting", "on this computer"],
)
def test_a_bot_with_no_connection_stops_a_restore_unless_the_owner_knows_better(
    url, restore, host, started_ago, seen_ago
):
    signed_in(url, host, os.getpid(), started_ago, seen_ago)
    with pytest.raises(CannotOpen, match=r"The bot is running.*--stopped"):
        restore(url)
    restore(url, is_stopped=True)
    assert bans(url) == [2]


@pytest.mark.parametrize("is_here", [True, False])
def test_a_bot_that_is_known_to_be_dead_stops_no_restore(url, restore, is_here):
    with subprocess.Popen(["true"]) as ended:
        pass
    host, ago = (socket.gethostname(), 0) if is_here else ("far", processes.SILENT_SECONDS + 60)
    signed_in(url, host, ended.pid, ago, ago)
    restore(url)
    assert bans(url) == [2]


def test_a_bot_that_connects_while_the_owner_thinks_stops_the_restore(url):
    sql(url, "INSERT INTO shards VALUES (0, 0)")
    destination = postgres.Live(url, is_stopped=True)
    with connect(url), pytest.raises(CannotOpen, match="is running"), destination.workspace():
        pass
