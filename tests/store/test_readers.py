"""SQLite's connections for reading are kept, but their snapshots are not."""

from contextlib import aclosing

from bot.store import open_store, sqlite_path
from bot.store.backends import sqlite_file
from tests.databases import on_sqlite

pytestmark = on_sqlite


def count(db):
    return db.query("SELECT COUNT(*) FROM receipts")[0][0]


async def test_the_next_read_opens_no_connection_and_sees_what_is_new(store, monkeypatch):
    assert await store.read(count) == 0
    monkeypatch.delattr(sqlite_file, "connect_existing")
    await store.run(lambda db: db.execute("INSERT INTO receipts VALUES (1, 0)"))
    assert await store.read(count) == 1


async def test_a_store_that_has_read_leaves_no_log_behind(database_url):
    async with aclosing(open_store(database_url)) as store:
        await store.read(count)
    path = sqlite_path(database_url)
    assert not path.with_name(f"{path.name}-wal").exists()
