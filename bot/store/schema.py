"""Migrations: the files in `migrations/`, each applied once. A released one never changes."""

import re
import sqlite3
from collections.abc import Iterator
from importlib.resources import files

from bot.store.base import CannotOpen, Db


def migrations() -> list[str]:
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def missing(place: str) -> CannotOpen:
    return CannotOpen(
        f"There is no database of the bot's at {place}: "
        "run this in the bot's folder, or set DATABASE_URL"
    )


def _version(db: Db) -> int:
    """The schema's version, unless this release is too old to read it."""
    version = int(db.query("SELECT COALESCE(MAX(version), 0) FROM schema_versions")[0][0])
    known = len(migrations())
    if version > known:
        raise CannotOpen(
            f"The database is from a newer release (schema {version}; this release knows {known}): "
            "upgrade the bot, or restore a backup made by this release"
        )
    return version


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):  # Not if that ; is in a string or a comment.
            yield statement
            statement = ""
    if statement:  # The script ends in a comment, or in a mistake that the database will name.
        yield statement


def migrate(db: Db, *, sqlite: bool) -> None:
    """Apply what is missing. The caller's transaction keeps other processes out meanwhile."""
    db.execute("CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER PRIMARY KEY)")
    applied = _version(db)
    for version, script in enumerate(migrations()[applied:], start=applied + 1):
        for statement in _statements(script):
            db.execute(statement if sqlite else re.sub(r"WITHOUT ROWID\s*;$", ";", statement))
        db.execute("INSERT INTO schema_versions (version) VALUES (?)", version)
