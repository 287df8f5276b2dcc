"""Who may hold a champion's role. A row is written before Discord is asked, so none is missed."""

from bot.model.champions import Crown, RoleTrouble
from bot.model.wallets import Member
from bot.store.base import Db, column
from bot.store.jobs import Job


def crowns(db: Db, guild_id: int) -> dict[Crown, bool]:
    """With each, whether Discord is known to have given it, or to lack the member."""
    rows = db.query("SELECT user_id, role_id, settled FROM champions WHERE guild_id = ?", guild_id)
    return {Crown(user_id, role_id): bool(settled) for user_id, role_id, settled in rows}


def holders(db: Db, guild_id: int, role_id: int) -> list[int]:
    sql = """SELECT user_id FROM champions
             WHERE guild_id = ? AND role_id = ? AND settled = 1 AND trouble IS NULL"""
    return column(db, sql, guild_id, role_id)


def save(
    db: Db, job: Job, crown: Crown, *, settled: bool, trouble: RoleTrouble | None = None
) -> None:
    db.execute(
        """INSERT INTO champions (guild_id, channel_id, user_id, role_id, settled, trouble)
           VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (guild_id, user_id, role_id)
           DO UPDATE SET settled = excluded.settled, trouble = excluded.trouble""",
        *(job.guild_id, job.channel_id, *crown, int(settled), trouble),
    )


def unsettle(db: Db, member: Member) -> None:
    db.execute("UPDATE champions SET settled = 0 WHERE user_id = ? AND guild_id = ?", *member)


def remove_refused(db: Db, guild_id: int) -> None:
    db.execute("DELETE FROM champions WHERE guild_id = ? AND trouble IS NOT NULL", guild_id)


def remove(db: Db, guild_id: int, crown: Crown) -> None:
    sql = "DELETE FROM champions WHERE guild_id = ? AND user_id = ? AND role_id = ?"
    db.execute(sql, guild_id, *crown)


def trouble(db: Db, guild_id: int) -> RoleTrouble | None:
    sql = "SELECT MAX(trouble) FROM champions WHERE guild_id = ? AND trouble <> ?"
    [found] = column(db, sql, guild_id, RoleTrouble.ABSENT.value)
    return RoleTrouble(found) if found else None


def places_of(db: Db, user_id: int) -> list[tuple[int, int]]:
    """Each server and its channel."""
    return db.query("SELECT guild_id, channel_id FROM champions WHERE user_id = ?", user_id)
