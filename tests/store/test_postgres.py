"""PostgreSQL far away, behind a pooler, on a small plan, and when it fails."""

import asyncio
import gc
import os
from contextlib import aclosing, suppress
from functools import partial

import psycopg
import pytest
from psycopg_pool import AsyncConnectionPool

from bot.store import open_store, receipts, schema
from bot.store.backends import postgres, postgres_setup
from bot.store.backends.postgres import (
    CONNECTIONS,
    READERS,
    WRITERS,
    WRITERS_A_LOCK,
    Limits,
    PostgresStore,
)
from bot.store.base import CannotOpen, Duplicate, Shared, Unavailable
from tests.databases import OURS, connect, locked, on_postgres, sql, until, until_waiting_for_a_lock
from tests.pgbouncer import pgbouncer
from tests.postgres import PostgresServer
from tests.proxy import Proxy
from tests.store.work import pause_for, write, written

pytestmark = on_postgres

HASTY = Limits(idle_in_transaction=0.5, lock_wait=0.8, silence=1)
LOCK = os.getpid() << 8  # Tests that run side by side share the server's locks.


@pytest.fixture
def proxy(database_url):
    with Proxy(database_url) as proxy:
        yield proxy


@pytest.fixture
async def hasty(proxy):
    """A store behind the proxy, with short limits, and all its connections open."""
    async with aclosing(PostgresStore(proxy.url, HASTY)) as store:
        await on_every_writer(store)
        yield store


@pytest.fixture
def own_server(database_url):
    with PostgresServer() as server:
        yield server


async def on_every_writer(store):
    """Fails unless all the writers are free, and leaves a connection open for each."""
    present = set()

    def wait_for_the_others(db):
        present.update(db.query("SELECT pg_backend_pid()"))
        while len(present) < WRITERS:
            db.query("SELECT pg_sleep(0.005)")

    async with asyncio.timeout(30):
        await asyncio.gather(*(store.run(wait_for_the_others) for _ in range(WRITERS)))


def write_unasked(number):
    return lambda db: receipts.take_or_fail(db, number, 0)


async def test_a_statement_that_is_used_again_gives_its_own_rows_of_any_type(hasty):
    values = [1, "one", 1.5, 2**40, "two"]

    def ask(db):
        for value in values:
            db.execute("SELECT ? WHERE ?", value, True)
            yield (
                db.query("SELECT ? WHERE ?", value, False),
                db.query("SELECT ? WHERE ?", value, True),
            )

    assert await hasty.run(lambda db: list(ask(db))) == [([], [(value,)]) for value in values]


async def test_a_connection_keeps_neither_every_statement_nor_a_long_answer(hasty):
    def rows_kept():
        cursors = [each for each in gc.get_objects() if type(each) is psycopg.AsyncRawCursor]
        return sum(max(0, each.rowcount) for each in cursors)

    gc.collect()
    before = rows_kept()
    await hasty.read(lambda db: [db.query(f"SELECT {number}") for number in range(500)])
    assert rows_kept() - before < 100
    await hasty.read(lambda db: db.query("SELECT generate_series(1, 500)"))
    assert rows_kept() - before < 100


async def test_only_a_query_and_the_commit_cost_a_round_trip(hasty, proxy):
    def move(db):
        write_unasked(1)(db)
        write(2)(db)
        write_unasked(3)(db)
        write_unasked(4)(db)

    before = proxy.round_trips
    await hasty.run(move, (LOCK, LOCK + 1))
    assert proxy.round_trips - before == 2


@pytest.mark.parametrize("copies", [2, 2000], ids=["after the sending", "during it"])
async def test_a_duplicate_key_costs_no_connection(store, copies):
    def backend(db):
        return db.query("SELECT pg_backend_pid()")

    before = await store.run(backend)
    with pytest.raises(Duplicate):
        await store.run(lambda db: [write_unasked(1)(db) for _ in range(copies)])
    assert await store.run(backend) == before


async def test_work_that_hides_an_error_is_not_confirmed(store):
    def careless(db):
        write(1)(db)
        with suppress(psycopg.Error):
            db.query("SELECT 1 / 0")

    with pytest.raises(Unavailable):
        await store.run(careless)


async def test_an_idle_store_sends_nothing_that_could_wake_the_database(proxy, monkeypatch):
    """The pool's own upkeep is hurried along here until it has closed the idle connection."""
    monkeypatch.setattr(
        postgres, "AsyncConnectionPool", partial(AsyncConnectionPool, max_idle=0.01)
    )
    async with aclosing(open_store(proxy.url)) as store:
        await store.run(write(1))
        before = proxy.round_trips, proxy.connections_made
        while store._pool.get_stats()["pool_size"]:  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert (proxy.round_trips, proxy.connections_made) == before


async def test_a_server_that_is_down_is_found_at_once_and_so_is_its_return(own_server):
    async with aclosing(
        PostgresStore(own_server.url, Limits(silence=3600, commit_by=3600))
    ) as store:
        await on_every_writer(store)
        own_server.crash()
        for _ in range(2):
            calls = [store.run(write(number)) for number in range(20)]
            outcomes = await asyncio.gather(*calls, return_exceptions=True)
            assert {type(each) for each in outcomes} == {Unavailable}
        own_server.start()
        assert await store.run(write(1))


@pytest.mark.parametrize("fault", [Proxy.cut, Proxy.silence])
@pytest.mark.parametrize("work", [write, write_unasked])
async def test_the_first_move_works_after_idle_connections_fail(
    hasty, proxy, database_url, fault, work
):
    fault(proxy)
    await hasty.run(work(1))
    assert written(database_url) == [1]


async def test_a_read_works_after_idle_connections_go_silent(hasty, proxy):
    proxy.silence()
    assert await hasty.read(lambda db: db.query("SELECT 1")) == [(1,)]


async def test_a_read_may_be_slower_than_a_move(hasty):
    assert await hasty.read(lambda db: db.query("SELECT 1 FROM pg_sleep(1.3)")) == [(1,)]


async def test_every_writer_comes_back_from_silence(hasty, proxy, database_url):
    proxy.silence()
    await asyncio.gather(*(hasty.run(write(number)) for number in range(20)))
    await on_every_writer(hasty)
    assert written(database_url) == list(range(20))


async def test_a_caller_who_gives_up_frees_its_connection(proxy):
    async with aclosing(PostgresStore(proxy.url, Limits(silence=3600))) as store:
        await store.run(write(1))
        proxy.silence()
        caller = asyncio.create_task(store.run(write(2)))
        await asyncio.to_thread(proxy.swallowed.wait)
        caller.cancel()
        await on_every_writer(store)
        assert await store.run(write(2))


async def test_the_server_takes_the_locks_of_a_silent_transaction(proxy, database_url):
    def silenced(db):
        write(1)(db)
        proxy.silence()
        db.query("SELECT 1")

    async with aclosing(PostgresStore(proxy.url, Limits(0.5, silence=3600))) as store:
        stranded = asyncio.create_task(store.run(silenced, (LOCK,)))
        assert await asyncio.to_thread(proxy.swallowed.wait, 30)
        async with aclosing(open_store(database_url)) as other:
            await other.run(write(2), (LOCK,))
        assert written(database_url) == [2]
        stranded.cancel()
        proxy.cut()


async def test_locks_stranded_within_a_round_trip_are_freed(hasty, proxy, database_url):
    proxy.silence_at(b"INSERT INTO receipts")
    stranded = asyncio.create_task(hasty.run(write(1), (LOCK,)))
    assert await asyncio.to_thread(proxy.swallowed.wait, 30)
    proxy.vanish()
    stranded.cancel()
    async with aclosing(PostgresStore(database_url, Limits(5, 40, 50, 60))) as patient:
        await patient.run(write(2), (LOCK,))
    assert written(database_url) == [2]


async def test_another_programs_session_of_the_same_name_is_left_alone(proxy, database_url):
    def wait_for_a_row():
        with psycopg.connect(proxy.url) as other, other.pipeline():
            other.execute("SELECT 1")
            other.execute("SELECT 'slow to arrive'")

    proxy.silence_at(b"slow to arrive")
    other_program = asyncio.create_task(asyncio.to_thread(wait_for_a_row))
    stalled = f"SELECT COUNT(*) {OURS} AND state = 'active' AND wait_event = 'ClientRead'"
    await until(database_url, f"{stalled} AND state_change < now() - interval '0.6 s'", 1)
    async with aclosing(PostgresStore(database_url, HASTY)) as store:
        await on_every_writer(store)
    assert sql(database_url, stalled) == [(1,)]
    proxy.cut()
    with pytest.raises(psycopg.OperationalError):
        await other_program


@pytest.mark.parametrize(("from_server", "kept"), [(True, [1]), (False, [])])
async def test_a_commit_with_an_unknown_fate_is_not_run_again(
    hasty, proxy, database_url, from_server, kept
):
    runs = []
    proxy.silence_at(b"COMMIT\0", from_server=from_server)
    with pytest.raises(Unavailable, match="no answer"):
        await hasty.run(lambda db: runs.append(write(1)(db)), (LOCK,))
    await hasty.run(write(2), (LOCK,))
    assert (runs, written(database_url)) == ([True], [*kept, 2])


async def test_a_commit_behind_a_lock_is_called_back_with_its_caller(database_url):
    async with aclosing(PostgresStore(database_url, Limits(lock_wait=3600))) as store:
        with locked(database_url):
            caller = asyncio.create_task(
                store.run(lambda db: (db.query("SELECT 1"), write_unasked(1)(db)))
            )
            await until_waiting_for_a_lock(database_url, 1)
            caller.cancel()
            await until_waiting_for_a_lock(database_url, 0)
        await store.run(write(2))
    assert written(database_url) == [2]


async def test_work_that_is_too_late_is_not_committed(database_url):
    async with aclosing(PostgresStore(database_url, Limits(commit_by=0.2))) as store:
        with pytest.raises(Unavailable, match="not done"):
            await store.run(lambda db: (write(1)(db), db.query("SELECT pg_sleep(0.2)")))
    assert written(database_url) == []


async def test_the_wait_for_a_named_lock_has_a_limit(database_url):
    async with aclosing(PostgresStore(database_url, Limits(lock_wait=0.05))) as store:
        with connect(database_url) as outsider:
            outsider.execute(f"SELECT pg_advisory_lock({LOCK})")
            with pytest.raises(Unavailable, match="lock timeout"):
                await store.run(write(1), (LOCK,))


def test_a_silent_migration_is_given_up(proxy):
    proxy.silence_at(b"BEGIN")
    with pytest.raises(CannotOpen):
        PostgresStore(proxy.url, Limits(long_work=0.2))


async def test_two_busy_processes_leave_one_of_15_connections_free(database_url):
    def crowd(store):
        moves = [store.run(write(number)) for number in range(1, 20)]
        reads = [store.read(lambda db: db.query("SELECT * FROM receipts")) for _ in range(5)]
        return [*moves, *reads, store.ping(), store.ping()]

    async with aclosing(open_store(database_url)) as old, aclosing(open_store(database_url)) as new:
        with locked(database_url):
            calls = asyncio.gather(*crowd(old), *crowd(new))
            await until_waiting_for_a_lock(database_url, 14)
        await calls
        served = await asyncio.gather(
            *(
                call(lambda db: db.query("SELECT pg_backend_pid(), pg_sleep(0.01)")[0][0])
                for call in (old.run, old.read, new.run, new.read) * 20
            )
        )
    assert len(set(served)) <= 14


async def test_a_pooler_gets_its_connection_back_as_it_was(database_url):
    session = """SELECT current_setting('lock_timeout'),
        current_setting('idle_in_transaction_session_timeout'), current_setting('work_mem'),
        (SELECT COUNT(*) FROM pg_prepared_statements)"""
    with pgbouncer(database_url, pool_size=1) as url:
        async with aclosing(open_store(url)) as store:
            await asyncio.gather(*(store.run(write(number), (LOCK,)) for number in range(1, 60)))
            with pytest.raises(Duplicate):
                await store.run(write_unasked(1))
            await store.ping()
            assert await store.read(lambda db: db.query("SELECT MAX(id) FROM receipts")) == [(59,)]
            assert sql(url, session) == sql(database_url, session)


async def test_ping_follows_what_the_server_allows(own_server):
    sql(own_server.url, "CREATE ROLE bot LOGIN; GRANT ALL ON SCHEMA public TO bot")
    async with aclosing(open_store(own_server.url.replace("blackjack@", "bot@"))) as store:
        for setting, complaint in [
            ("default_transaction_read_only = on", "read-only"),
            ("temp_file_limit = 0", "temporary file"),  # A disk on which no file can grow.
        ]:
            sql(own_server.url, f"ALTER ROLE bot SET {setting}")
            own_server.crash()
            own_server.start()
            with pytest.raises(Unavailable, match=complaint):
                await store.ping()
            sql(own_server.url, "ALTER ROLE bot RESET ALL")
            await store.ping()
            await on_every_writer(store)
        sql(own_server.url, "REVOKE INSERT ON receipts FROM bot")
        with pytest.raises(Unavailable, match="permission denied"):
            await store.run(write(1))


async def test_one_servers_queue_leaves_connections_for_the_others(store, database_url):
    with connect(database_url) as holder:
        holder.execute(f"SELECT pg_advisory_lock({LOCK})")
        queue = [
            asyncio.create_task(store.run(write(number), (Shared(LOCK),)))
            for number in range(1, 2 * CONNECTIONS)
        ]
        await until_waiting_for_a_lock(database_url, WRITERS_A_LOCK)
        await store.run(write(99), (Shared(LOCK + 1),))
        assert (await store.read(lambda db: db.query("SELECT id FROM receipts"))) == [(99,)]
    await asyncio.gather(*queue)


async def test_slow_reads_and_one_servers_queue_leave_a_connection(store, database_url):
    def wait(db):
        db.query(f"SELECT pg_advisory_xact_lock_shared({LOCK})")

    with connect(database_url) as holder:
        holder.execute(f"SELECT pg_advisory_lock({LOCK})")
        queue = [asyncio.create_task(store.read(wait)) for _ in range(CONNECTIONS)]
        queue += [asyncio.create_task(store.run(wait, (Shared(LOCK),))) for _ in range(CONNECTIONS)]
        await until_waiting_for_a_lock(database_url, READERS + WRITERS_A_LOCK)
        await store.run(write(99), (Shared(LOCK + 1),))
        assert not any(each.done() for each in queue)
    await asyncio.gather(*queue)


async def test_a_lock_that_is_not_had_in_time_costs_no_connection(hasty, database_url):
    before = sql(database_url, f"SELECT pid {OURS} AND pid <> pg_backend_pid()")
    with connect(database_url) as holder:
        holder.execute(f"SELECT pg_advisory_lock({LOCK})")
        with pytest.raises(Unavailable, match="lock timeout"):
            await hasty.run(write(1), (LOCK,))
    assert (await hasty.run(lambda db: db.query("SELECT pg_backend_pid()")))[0] in before


async def test_an_upgrade_outlasts_a_deadlock_with_the_release_before(database_url):
    with postgres_setup.transaction(database_url) as db:
        schema.migrate(db, sqlite=False, up_to=3)
        db.connection.commit()
    with connect(database_url) as old, old.transaction():
        old.execute("DELETE FROM rounds")
        upgrading = asyncio.create_task(asyncio.to_thread(PostgresStore, database_url))
        await until_waiting_for_a_lock(database_url, 1)
        await asyncio.to_thread(old.execute, "DELETE FROM receipts")
    await upgrading
    assert sql(database_url, "SELECT MAX(version) FROM schema_versions") == [(schema.latest(),)]


async def test_a_slow_read_holds_up_no_other(store):
    def slow(db):
        return pause_for(store.read(lambda db: db.query("SELECT 1")), db, loop)

    loop = asyncio.get_running_loop()
    assert await store.read(slow) == [(1,)]


async def test_a_user_who_may_not_create_or_write_is_found_out(own_server):
    sql(own_server.url, "CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    as_guest = own_server.url.replace("blackjack@", "guest@")
    with pytest.raises(CannotOpen, match="may not create"):
        open_store(as_guest, migrate=False)
    open_store(own_server.url).close()
    sql(own_server.url, "GRANT ALL ON ALL TABLES IN SCHEMA public TO guest")
    async with aclosing(open_store(as_guest, migrate=False)) as store:
        await store.ping()
        sql(own_server.url, "REVOKE INSERT ON rounds FROM guest")
        with pytest.raises(Unavailable):
            await store.ping()
