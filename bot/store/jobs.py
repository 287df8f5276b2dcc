"""What falls due for a server. A round's own deadline is a column of the round."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from bot.model.languages import ENGLISH
from bot.model.rounds import FORGOTTEN
from bot.store.base import Db, marks


class JobKind(StrEnum):
    """The values are stored."""

    END_MONTH = "end-season"
    FINISH_SEASON = "finish-season"
    RENEW_WALLETS = "renew-wallets"
    CLOSE_TOURNAMENT = "close-tournament"
    SHOW_BOARD = "show-board"
    STEP_OUT = "step-out"
    CLOSE_CHANNEL = "close-channel"
    CROWN = "crown"
    ERASE = "erase"
    POST_SEASON = "post-season"
    POST_TOURNAMENT = "post-tournament"
    POST_CALL_OFF = "post-call-off"


class Job(NamedTuple):
    guild_id: int
    kind: str
    due_at: float
    channel_id: int = 0  # the one to tell
    language: str = ENGLISH
    subject: int = 0  # It tells apart a server's jobs of one kind: a season, a channel, a round.
    body: str | None = None  # JSON, in which a member's id is a string
    failures: int = 0


_COLUMNS = ", ".join(Job._fields)
_KEY = "guild_id = ? AND kind = ? AND subject = ?"


def schedule(db: Db, job: Job) -> None:
    """It takes the place of any job of the same server, kind and subject."""
    changes = ", ".join(f"{name} = excluded.{name}" for name in Job._fields)
    sql = f"""INSERT INTO jobs ({_COLUMNS}) VALUES ({marks(job)})
              ON CONFLICT (guild_id, kind, subject) DO UPDATE SET {changes}"""
    db.execute(sql, *job)


def schedule_unless_waiting(db: Db, job: Job) -> None:
    db.execute(f"INSERT INTO jobs ({_COLUMNS}) VALUES ({marks(job)}) ON CONFLICT DO NOTHING", *job)


def exists(db: Db, guild_id: int, kind: JobKind) -> bool:
    return bool(db.query(f"SELECT 1 FROM jobs WHERE {_KEY}", guild_id, kind, 0))


def cancel(db: Db, guild_id: int, kind: str, subject: int = 0) -> None:
    db.execute(f"DELETE FROM jobs WHERE {_KEY}", guild_id, kind, subject)


def drop(db: Db, job: Job) -> None:
    """A job that has taken its place since then stays."""
    sql = f"DELETE FROM jobs WHERE {_KEY} AND due_at = ?"
    db.execute(sql, job.guild_id, job.kind, job.subject, job.due_at)


def take(db: Db, job: Job, now: float) -> Job | None:
    """Remove the job if it is due. Of two processes, only one gets it."""
    sql = f"DELETE FROM jobs WHERE {_KEY} AND due_at <= ? RETURNING {_COLUMNS}"
    rows = db.query(sql, job.guild_id, job.kind, job.subject, now)
    return Job(*rows[0]) if rows else None


def earliest(db: Db, shard_ids: Collection[int], shard_count: int, limit: int) -> list[Job]:
    sql = f"""SELECT {_COLUMNS} FROM jobs WHERE (guild_id >> 22) % ? IN ({marks(shard_ids)})
              ORDER BY due_at LIMIT ?"""
    return [Job(*row) for row in db.query(sql, shard_count, *shard_ids, limit)]


def forget(db: Db, user_id: int) -> None:
    sql = "UPDATE jobs SET body = REPLACE(body, ?, ?) WHERE body IS NOT NULL"
    db.execute(sql, f'"{user_id}"', f'"{FORGOTTEN}"')
