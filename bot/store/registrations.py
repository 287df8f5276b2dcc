"""Which slash commands Discord was last given, and where."""

from typing import NamedTuple

from bot.store.base import Db, column


class Registration(NamedTuple):
    digest: str
    claimed_at: float | None


def by_guild(db: Db, application_id: int) -> dict[int, Registration]:
    rows = db.query(
        "SELECT guild_id, fingerprint, claimed_at FROM registrations WHERE application_id = ?",
        application_id,
    )
    return {guild_id: Registration(digest, claimed_at) for guild_id, digest, claimed_at in rows}


def applications(db: Db) -> set[int]:
    """Every application that has run on this database."""
    return set(column(db, "SELECT DISTINCT application_id FROM registrations"))


def save(db: Db, application_id: int, guild_id: int, registration: Registration) -> None:
    db.execute(
        """INSERT INTO registrations (application_id, guild_id, fingerprint, claimed_at)
           VALUES (?, ?, ?, ?) ON CONFLICT (application_id, guild_id)
           DO UPDATE SET fingerprint = excluded.fingerprint, claimed_at = excluded.claimed_at""",
        *(application_id, guild_id, *registration),
    )
