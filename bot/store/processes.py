"""Which processes of the bot run on PostgreSQL. An idle one has no connection to tell it by."""

import os
import socket

from bot.store.base import Db

# An idle process records once an hour that its shards are up.
SILENT_SECONDS = 65 * 60


def sign_in(db: Db, first_shard: int, now: float) -> None:
    """It takes the place of the process before, which may have been killed."""
    db.execute(
        """INSERT INTO processes (shard_id, host, pid, started_at) VALUES (?, ?, ?, ?)
           ON CONFLICT (shard_id) DO UPDATE
           SET host = excluded.host, pid = excluded.pid, started_at = excluded.started_at""",
        *(first_shard, socket.gethostname(), os.getpid(), now),
    )


def sign_out(db: Db) -> None:
    sql = "DELETE FROM processes WHERE host = ? AND pid = ?"
    db.execute(sql, socket.gethostname(), os.getpid())


def clear(db: Db) -> None:
    db.execute("DELETE FROM processes")


def hosts_in_use(db: Db, now: float) -> list[str]:
    """The computers on which a process may still be running."""
    rows = db.query(
        """SELECT host, pid FROM processes LEFT JOIN shards ON id = shard_id
           WHERE started_at > ? OR seen_at > ?""",
        *(now - SILENT_SECONDS, now - SILENT_SECONDS),
    )
    return sorted({host for host, pid in rows if not _is_known_to_have_ended(host, pid)})


def _is_known_to_have_ended(host: str, pid: int) -> bool:
    if host != socket.gethostname() or os.name != "posix":  # Windows has no harmless signal.
        return False
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
