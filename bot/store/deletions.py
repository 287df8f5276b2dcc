"""Plain deletions, and a record of who and what was deleted, so that a restore can do it again."""

from collections.abc import Mapping

from bot.model.wallets import Member
from bot.store import schema
from bot.store.base import Db, column, hashed

_MEMBER_COLUMNS = {"user_id", "rival_id", "invited_id", "member_id"}


def of_member(user_id: int) -> str:
    return hashed(f"forget:{user_id}")


def of_server(guild_id: int) -> str:
    return hashed(f"erase:{guild_id}")


def forget_own_rows(db: Db, user_id: int) -> None:
    for table in ("preferences", "practice", "counting", "puzzle_answers"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", user_id)


def prune_small_tables(db: Db, now: float, history_begins: float) -> None:
    db.execute("DELETE FROM forgotten WHERE kept_until < ?", now)
    db.execute("DELETE FROM forgotten_losses WHERE kept_until < ?", now)
    db.execute("DELETE FROM cooldowns WHERE ends_at <= ?", now)
    db.execute("DELETE FROM audit_log WHERE at < ?", history_begins)
    db.execute("DELETE FROM outages WHERE ended_at < ?", history_begins)


def note(db: Db, mark: str, now: float) -> None:
    """A mark's time always grows, whatever the clock says, since that tells two deletions apart."""
    db.execute(
        """INSERT INTO deletions AS last (mark, at) VALUES (?, ?) ON CONFLICT (mark) DO UPDATE
           SET at = CASE WHEN excluded.at > last.at THEN excluded.at ELSE last.at + 0.001 END""",
        *(mark, now),
    )


def noted_since(db: Db, mark: str, moment: float) -> bool:
    return bool(db.query("SELECT 1 FROM deletions WHERE mark = ? AND at >= ?", mark, moment))


def times(db: Db) -> dict[str, float]:
    return dict(db.query("SELECT mark, at FROM deletions"))


def set_times(db: Db, moments: Mapping[str, float]) -> None:
    sql = """INSERT INTO deletions (mark, at) VALUES (?, ?)
             ON CONFLICT (mark) DO UPDATE SET at = excluded.at"""
    for mark, moment in moments.items():
        db.execute(sql, mark, moment)


def stored_user_ids(db: Db) -> list[int]:
    """A hash cannot be turned back, so it is compared with those of all the ids that are stored."""
    selects = [
        f"SELECT {name} FROM {table} WHERE {name} > 0"
        for table, names in schema.tables(schema.latest()).items()
        for name in _MEMBER_COLUMNS.intersection(names)
    ]
    return column(db, " UNION ".join(selects))


def stored_members(db: Db) -> list[Member]:
    sql = "SELECT user_id, guild_id FROM wallets UNION SELECT user_id, guild_id FROM players"
    return [Member(*row) for row in db.query(sql)]


def open_rounds_with(db: Db, user_id: int) -> list[int]:
    """Those that the member is in, is challenged to, or sits out at a table."""
    return column(
        db,
        """SELECT round_id FROM seats WHERE user_id = ? AND open = 1
           UNION SELECT id FROM rounds WHERE invited_id = ? AND ended_at IS NULL
           UNION SELECT present_id FROM sitters JOIN series ON id = series_id
           WHERE user_id = ? AND state <> 'gone'""",
        *(user_id, user_id, user_id),
    )
