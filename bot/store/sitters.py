"""Who has a seat at each channel's table."""

from bot.model.series import Plan, Sitter
from bot.store.base import Db


def at(db: Db, channel_id: int, round_id: int) -> list[Sitter]:
    rows = db.query(
        """SELECT s.number, s.user_id, s.bet, s.plan, s.missed, p.name FROM sitters s
           LEFT JOIN players p ON p.user_id = s.user_id AND p.guild_id = s.guild_id
           WHERE s.channel_id = ? AND s.round_id = ?""",
        *(channel_id, round_id),
    )
    return [Sitter(*row)._replace(plan=Plan(row[3])) for row in rows]


def save(db: Db, guild_id: int, channel_id: int, round_id: int, sitter: Sitter) -> None:
    db.execute(
        """INSERT INTO sitters (guild_id, channel_id, round_id, number, user_id, bet, plan, missed)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (channel_id, user_id) DO UPDATE SET
               round_id = excluded.round_id, number = excluded.number, bet = excluded.bet,
               plan = excluded.plan, missed = excluded.missed""",
        *(guild_id, channel_id, round_id, sitter.number, sitter.user_id),
        *(sitter.bet, sitter.plan.value, sitter.missed),
    )


def remove(db: Db, channel_id: int, user_id: int) -> None:
    db.execute("DELETE FROM sitters WHERE channel_id = ? AND user_id = ?", channel_id, user_id)


def clear(db: Db, channel_id: int) -> None:
    db.execute("DELETE FROM sitters WHERE channel_id = ?", channel_id)


def channels_of(db: Db, user_id: int) -> list[int]:
    """Only those whose table is open: the release before may have ended one during a deploy."""
    rows = db.query(
        """SELECT s.channel_id FROM sitters s JOIN rounds r ON r.id = s.round_id
           WHERE s.user_id = ? AND r.ended_at IS NULL""",
        user_id,
    )
    return [channel_id for (channel_id,) in rows]


def forget(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM sitters WHERE user_id = ?", user_id)
