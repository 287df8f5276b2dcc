"""Migrations: the files in `migrations/`, each applied once. A released one never changes."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from importlib.resources import files

from bot.store.base import CannotOpen, Db

VERSION = "SELECT COALESCE(MAX(version), 0) FROM schema_versions"


class Missing(CannotOpen):
    def __init__(self, place: str) -> None:
        super().__init__(
            f"There is no database of the bot's at {place}: "
            "run this in the bot's folder, or set DATABASE_URL"
        )


class Outdated(CannotOpen):
    def __init__(self, found: int) -> None:
        super().__init__(
            f"The database is from an older release (schema {found}; this release uses "
            f"{latest()}), and was left as it is: start the bot to upgrade it, then run this again"
        )


def migrations() -> list[str]:
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def latest() -> int:
    return len(migrations())


def version(db: Db) -> int:
    """The schema's version, unless this release is too old to read it."""
    found = int(db.query(VERSION)[0][0])
    if found > latest():
        raise CannotOpen(
            f"The database is from a newer release (schema {found}; this release knows "
            f"{latest()}): upgrade the bot, or restore a backup made by this release"
        )
    return found


def require_current(found: int) -> None:
    if found < latest():
        raise Outdated(found)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):  # Not if that ; is in a string or a comment.
            yield statement
            statement = ""
    if statement:  # The script ends in a comment, or in a mistake that the database will name.
        yield statement


def migrate(db: Db, *, sqlite: bool, up_to: int | None = None) -> None:
    """Apply what is missing. The caller's transaction keeps other processes out meanwhile."""
    db.execute("CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER PRIMARY KEY)")
    applied = version(db)
    if applied < latest() and not sqlite:
        db.execute("LOCK TABLE schema_versions")  # Every transaction that writes reads it first.
    for number, script in enumerate(migrations()[applied:up_to], start=applied + 1):
        for statement in _statements(script):
            db.execute(statement if sqlite else re.sub(r"WITHOUT ROWID\s*;$", ";", statement))
        db.execute("INSERT INTO schema_versions (version) VALUES (?)", number)


@cache
def tables(of_version: int) -> dict[str, list[str]]:
    """The columns of each table that holds data. A table comes after those that it refers to."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";\n".join(migrations()[:of_version]))
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {
            name: [column for _, column, *_ in connection.execute(f"PRAGMA table_info({name})")]
            for (name,) in names.fetchall()
        }
