"""Throwaway databases. TEST_POSTGRES_URL names a server on which the tests may create them."""

import asyncio
import os
import sqlite3
import uuid
from contextlib import closing, contextmanager
from functools import cache
from urllib.parse import urlsplit

import psycopg
import pytest

from bot.store import schema, sqlite_path
from bot.store.backends.sqlite_file import SqliteDb

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
OURS = "FROM pg_stat_activity WHERE application_name = current_setting('application_name')"


on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@cache
def _migrated_bytes():
    with closing(sqlite3.connect(":memory:")) as connection:
        schema.migrate(SqliteDb(connection), sqlite=True)
        connection.commit()
        return connection.serialize()


def migrated_file(folder):
    """To copy an SQLite database is many times quicker than to migrate a new one."""
    (path := folder / "migrated.db").write_bytes(_migrated_bytes())
    return f"sqlite:///{path}"


@cache
def _tables():
    return list(reversed(schema.tables(schema.latest())))


def empty(url):
    with connect(url) as connection:
        for statement in ("BEGIN", *(f"DELETE FROM {each}" for each in _tables()), "COMMIT"):
            connection.execute(statement)
    return url


@contextmanager
def fresh_database(kind, folder, server=POSTGRES_URL):
    name = f"blackjack_test_{uuid.uuid4().hex}"
    if kind == "sqlite":
        yield f"sqlite:///{folder / name}.db"
        return
    assert server, "TEST_POSTGRES_URL is not set: run make test-all, which starts a server"
    # A schema is much quicker to make than a database.
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE SCHEMA {name}")
    try:
        joiner = "&" if urlsplit(server).query else "?"
        # The name tells this test's connections from those of tests that run beside it.
        yield f"{server}{joiner}options=-csearch_path%3D{name}&application_name={name}"
    finally:
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"DROP SCHEMA {name} CASCADE")


def by_way_of(port, url):
    """The same PostgreSQL database through a port on loopback, unencrypted."""
    parts = urlsplit(url)
    login, at, _ = parts.netloc.rpartition("@")
    query = "&".join(filter(None, [parts.query, "sslmode=disable"]))
    return parts._replace(netloc=f"{login}{at}127.0.0.1:{port}", query=query).geturl()


def connect(url):
    """A connection of an outsider's, which commits each statement."""
    if path := sqlite_path(url):
        return closing(sqlite3.connect(path, isolation_level=None, timeout=10))
    return psycopg.connect(url, autocommit=True)


def sql(url, statement):
    with connect(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


async def until_waiting_for_a_lock(url, count):
    await until(url, f"SELECT COUNT(*) {OURS} AND wait_event_type = 'Lock'", count)


async def until(url, query, count):
    async with asyncio.timeout(30):
        while await asyncio.to_thread(sql, url, query) != [(count,)]:
            pass


@contextmanager
def locked(url):
    """Keep every writer of the bot waiting."""
    with connect(url) as connection:
        connection.execute("BEGIN IMMEDIATE" if sqlite_path(url) else "BEGIN; LOCK TABLE receipts")
        yield
        connection.execute("ROLLBACK")


def lose(url):
    """Leave nothing of the database."""
    if path := sqlite_path(url):
        path.unlink()
    else:
        sql(url, f"DROP TABLE {', '.join(columns(url))}")


def columns(url):
    """The names of the columns of every table, as the database itself lists them."""
    query = """SELECT table_name, column_name FROM information_schema.columns
               WHERE table_schema = current_schema() ORDER BY ordinal_position"""
    if sqlite_path(url):
        query = """SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c
                   WHERE m.type = 'table' ORDER BY c.cid"""
    found = {}
    for table, column in sql(url, query):
        found.setdefault(table, []).append(column)
    return found


def contents(url):
    """Every row of every table, each as a dictionary, in an order that both databases share."""
    return {
        table: [
            dict(zip(names, row, strict=True))
            for row in sorted(sql(url, f"SELECT * FROM {table}"), key=repr)
        ]
        for table, names in columns(url).items()
    }


def count_ten_rounds(url):
    """Rank everyone who has played in the season, or is about to finish their first round."""
    sql(url, "UPDATE players SET season = COALESCE(season, 0), season_rounds = season_rounds + 9")
