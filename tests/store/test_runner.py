"""What `Store.run` promises, on both databases."""

import asyncio
import sqlite3
from contextlib import closing

import psycopg
import pytest

from bot.store import open_store, receipts, schema, sqlite_path
from bot.store.backends.postgres import Limits, PostgresStore
from bot.store.backends.sqlite import SqliteStore
from bot.store.base import LOCK_WAIT_SECONDS, CannotOpen, Duplicate, Unavailable
from tests.databases import locked, on_postgres, on_sqlite, sql
from tests.store.work import pause_for, write, written


async def test_work_is_committed_before_its_caller_wakes(store, database_url):
    assert await store.run(write(1)) is True
    assert written(database_url) == [1]


async def test_work_that_fails_is_undone_alone(store, database_url):
    def fail(db):
        write(2)(db)
        raise KeyError

    outcomes = await asyncio.gather(
        *map(store.run, [write(1), fail, write(3)]), return_exceptions=True
    )
    assert [type(each) for each in outcomes] == [bool, KeyError, bool]
    assert written(database_url) == [1, 3]


async def test_a_cancelled_caller_disturbs_nobody(store, database_url):
    loop = asyncio.get_running_loop()

    def cancel_then_write(db):
        loop.call_soon_threadsafe(caller.cancel)
        write(1)(db)
        write(2)(db)

    caller = asyncio.create_task(store.run(cancel_then_write, (7,)))
    with pytest.raises(asyncio.CancelledError):
        await caller
    await store.run(write(3), (7,))
    assert written(database_url) in ([3], [1, 2, 3])


@on_postgres
async def test_work_that_was_given_up_on_does_not_commit_later(store, database_url):
    begun = asyncio.Event()

    def slow(db):
        write(1)(db)
        begun.set()
        db.query("SELECT pg_sleep(60)")

    caller = asyncio.create_task(store.run(slow, (7,)))
    await begun.wait()
    caller.cancel()
    await store.run(write(2), (7,))
    assert written(database_url) == [2]


@on_sqlite
async def test_each_request_has_its_own_wait_for_the_lock(store, database_url):
    with locked(database_url):
        early, late = (asyncio.create_task(store.run(write(number))) for number in (1, 2))
        await asyncio.sleep(0)
        store._jobs[0].queued_at -= LOCK_WAIT_SECONDS
        with pytest.raises(Unavailable):
            await early
    await late
    assert written(database_url) == [2]


async def test_work_under_one_lock_never_overlaps(store, database_url):
    def count(db):
        write(db.query("SELECT COUNT(*) FROM receipts")[0][0])(db)

    await asyncio.gather(*(store.run(count, (7,)) for _ in range(30)))
    assert written(database_url) == list(range(30))


async def test_a_locked_database_is_unavailable_and_then_recovers(store, database_url):
    if path := sqlite_path(database_url):
        hasty = SqliteStore(path, lock_wait=0.05)
    else:
        hasty = PostgresStore(database_url, Limits(lock_wait=0.05))
    with closing(hasty):
        with locked(database_url), pytest.raises(Unavailable):
            await hasty.run(write(1))
        await hasty.run(write(2))
    assert written(database_url) == [2]


async def test_a_failed_commit_is_reported_and_writes_nothing(store, database_url):
    sql(
        database_url,
        "CREATE TABLE orphans (id BIGINT REFERENCES receipts (id) DEFERRABLE INITIALLY DEFERRED)",
    )

    def doomed(db):
        write(1)(db)
        db.execute("INSERT INTO orphans VALUES (99)")

    with pytest.raises((Unavailable, psycopg.IntegrityError)):
        await store.run(doomed)
    await store.run(write(2))
    assert written(database_url) == [2]


@on_sqlite
async def test_a_full_disk_fails_exactly_the_work_that_is_not_written(store, database_url):
    def fill(db):
        db.execute("INSERT INTO settings VALUES (1, ?)", "x" * 1_000_000)

    await store.run(lambda db: db.query("PRAGMA max_page_count = 1"))
    outcomes = await asyncio.gather(
        *map(store.run, [write(1), fill, write(3)]), return_exceptions=True
    )
    assert isinstance(outcomes[1], Unavailable)
    assert written(database_url) == [n for n in (1, 3) if outcomes[n - 1] is True]
    await store.run(lambda db: db.query("PRAGMA max_page_count = 100000"))
    await store.run(fill)
    assert sql(database_url, "SELECT COUNT(*) FROM settings") == [(1,)]


@on_sqlite
async def test_sqlite_is_fully_durable(store):
    def pragmas(db):
        return db.query("PRAGMA journal_mode") + db.query("PRAGMA synchronous")

    assert await store.run(pragmas) == [("wal",), (2,)]


@on_postgres
async def test_connections_that_the_server_ended_are_renewed_unnoticed(store, database_url):
    def backend(db):
        return db.query("SELECT pg_backend_pid()")[0][0]

    for pid in set(await asyncio.gather(*(store.run(backend) for _ in range(50)))):
        sql(database_url, f"SELECT pg_terminate_backend({pid})")
    await asyncio.gather(*(store.run(write(number)) for number in range(50)))
    assert written(database_url) == list(range(50))


@pytest.mark.parametrize(
    "then",
    [lambda db: db.query("SELECT 1"), lambda db: None, lambda db: 1 / 0],
    ids=["a query", "the commit", "an error"],
)
async def test_a_duplicate_key_undoes_its_transaction_alone(store, database_url, then):
    def repeat(db):
        write(2)(db)
        receipts.take_or_fail(db, 1, 0)
        then(db)

    await store.run(write(1))
    for number in range(3, 23):  # More often than there are connections.
        with pytest.raises((Duplicate, ZeroDivisionError)):
            await store.run(repeat)
        await store.run(write(number))
    assert written(database_url) == [1, *range(3, 23)]


async def test_values_come_back_as_they_went_in(store):
    def there_and_back(db):
        db.execute("INSERT INTO settings VALUES (?, ?)", 2**63 - 1, "it's ?, é; --")
        db.execute("INSERT INTO receipts VALUES (?, ?)", -1, 1_800_000_000.123456)
        return db.query("SELECT guild_id, body, received_at, NULL FROM settings, receipts")

    assert await store.run(there_and_back) == [
        (2**63 - 1, "it's ?, é; --", 1_800_000_000.123456, None)
    ]


@on_postgres
async def test_a_deadlock_is_retried(store, database_url):
    both_hold_one = set()

    def crossing(first, second):
        def work(db):
            db.execute("SET LOCAL deadlock_timeout = 20")
            write(first)(db)
            both_hold_one.add(first)
            while len(both_hold_one) < 2:
                db.query("SELECT 1")
            write(second)(db)

        return work

    await asyncio.gather(store.run(crossing(1, 2)), store.run(crossing(2, 1)))
    assert written(database_url) == [1, 2]


async def test_processes_that_start_together_migrate_once(database_url):
    stores = await asyncio.gather(*(asyncio.to_thread(open_store, database_url) for _ in range(6)))
    for store in stores:
        store.close()
    versions = sql(database_url, "SELECT version FROM schema_versions ORDER BY 1")
    assert versions == [(n + 1,) for n in range(len(schema.migrations()))]


def test_a_later_migration_runs_whole_or_not_at_all(store, database_url, monkeypatch):
    released = schema.migrations()
    add = "ALTER TABLE receipts ADD COLUMN extra BIGINT;"
    sql(database_url, "INSERT INTO receipts VALUES (1, 0)")
    monkeypatch.setattr(schema, "migrations", lambda: [*released, add + "NOT SQL;"])
    with pytest.raises(CannotOpen):
        open_store(database_url)
    monkeypatch.setattr(schema, "migrations", lambda: [*released, add])
    open_store(database_url).close()
    assert sql(database_url, "SELECT id, extra FROM receipts") == [(1, None)]


def test_a_database_from_a_newer_release_is_refused(store, database_url):
    sql(database_url, "INSERT INTO schema_versions VALUES (999)")
    with pytest.raises(CannotOpen, match="newer release"):
        open_store(database_url)


async def test_the_schema_itself_refuses_a_negative_balance(store):
    overdraw = "INSERT INTO wallets (user_id, guild_id, daily_day, balance) VALUES (1, 1, 0, -1)"
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        await store.run(lambda db: db.execute(overdraw))


async def test_work_that_was_given_up_while_it_waited_is_not_written(store, database_url):
    with locked(database_url):
        caller = asyncio.create_task(store.run(write(1), (7,)))
        await asyncio.sleep(0)
        caller.cancel()
    await store.run(write(2), (7,))
    assert written(database_url) == [2]


@pytest.mark.parametrize(
    ("query", "values", "row"),
    [
        ("SELECT 1 < 2, 2 < 1", (), (1, 0)),
        ("SELECT id FROM receipts WHERE ? AND NOT ? AND id = ?", (True, False, True), (1,)),
        (
            "SELECT AVG(id), SUM(id), AVG(received_at), SUM(received_at) FROM receipts",
            (),
            (1.5, 3, 0.0, 0.0),
        ),
        ("SELECT AVG(id) FROM receipts WHERE id = 2", (), (2.0,)),
        ("SELECT SUM(id + ?) FROM receipts", (2**60,), (2**61 + 3,)),
        ("SELECT 'who?', ?, 'it''s ? 100% %s $1'", ("me",), ("who?", "me", "it's ? 100% %s $1")),
        ('SELECT ? AS "why?" -- who\'s there?\n, /* ? */ ?', (1, 2), (1, 2)),
        ("SELECT 7 % 4, '%'", (), (3, "%")),
        ("SELECT ? % ?, ? * ?", (7, 4, 30_000, 30_000), (3, 900_000_000)),
    ],
)
async def test_sql_means_the_same_on_both_databases(store, query, values, row):
    await store.run(lambda db: (write(1)(db), write(2)(db)))
    assert repr(await store.run(lambda db: db.query(query, *values))) == repr([row])


@pytest.mark.parametrize("column", ["INTEGER", "BOOLEAN"])
async def test_a_boolean_is_stored_in_either_kind_of_column(store, database_url, column):
    def there_and_back(db):
        db.execute("INSERT INTO flags VALUES (?, ?)", True, False)
        return db.query("SELECT * FROM flags WHERE up = ?", True)

    sql(database_url, f"CREATE TABLE flags (up {column}, down {column})")
    assert await store.run(there_and_back) == [(1, 0)]


@pytest.mark.parametrize("ending", ["", ";", "; -- done", " -- done"])
def test_strings_in_a_migration_are_left_as_they_are(database_url, monkeypatch, ending):
    text = "a; b -- c? 100% WITHOUT ROWID;"
    script = f"""-- It's a comment; with a semicolon?
        CREATE TABLE notes (body TEXT PRIMARY KEY) WITHOUT ROWID;
        INSERT INTO notes VALUES ('{text}'){ending}"""
    monkeypatch.setattr(schema, "migrations", lambda: [script])
    open_store(database_url).close()
    assert sql(database_url, "SELECT body FROM notes") == [(text,)]


async def test_a_read_sees_one_moment_and_holds_up_no_move(store):
    loop = asyncio.get_running_loop()

    def count_around_a_move(db):
        before = db.query("SELECT COUNT(*) FROM receipts")
        pause_for(store.run(write(1)), db, loop)
        return before + db.query("SELECT COUNT(*) FROM receipts")

    assert await store.read(count_around_a_move) == [(0,), (0,)]


@pytest.mark.parametrize("mistake", ["SELEKT 1", "SELECT nothing FROM receipts"])
async def test_a_mistake_in_sql_is_no_outage(store, mistake):
    for call in (store.run, store.read):
        with pytest.raises((sqlite3.OperationalError, psycopg.ProgrammingError)):
            await call(lambda db: db.query(mistake))
