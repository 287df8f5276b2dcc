"""What is briefly kept of a forgotten wallet, under a hash in place of the member's id."""

from bot.model.times import DAY, FORGOTTEN_DAYS
from bot.model.wallets import Member, Wallet
from bot.store.base import Db, hashed
from bot.store.seasons import PRESENT


def mark_of(member: Member) -> str:
    return hashed(f"{member.user_id}:{member.guild_id}")


def keep(
    db: Db, member: Member, wallet: Wallet, last_week: tuple[int, int], now: float, until: float
) -> None:
    """`last_week` is the last one that they bet in, and its net. Only a loss is kept."""
    week, net = last_week
    db.execute(
        """INSERT INTO forgotten AS f
               (mark, guild_id, balance, daily_day, rescued, rescued_at, week, week_net, at,
                kept_until)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (mark) DO UPDATE SET
               balance = excluded.balance - f.excess, excess = 0, daily_day = excluded.daily_day,
               rescued = excluded.rescued, rescued_at = excluded.rescued_at,
               week = CASE WHEN excluded.week = 0 THEN f.week ELSE excluded.week END,
               week_net = CASE WHEN excluded.week = 0 THEN f.week_net ELSE excluded.week_net END,
               at = excluded.at, kept_until = CASE WHEN f.excess > 0
                   AND f.kept_until > excluded.kept_until THEN f.kept_until
                   ELSE excluded.kept_until END""",
        *(mark_of(member), member.guild_id, wallet.balance, wallet.daily_day),
        *(wallet.rescued, wallet.rescued_at, week, min(net, 0), now, until),
    )


def keep_season_losses(db: Db, user_id: int, until: float) -> None:
    """Call this before their totals are deleted. A loss that was kept before is part of those."""
    sql = f"""SELECT guild_id, season, season_net FROM players
              WHERE user_id = ? AND season = {PRESENT}"""
    for guild_id, season, net in db.query(sql, user_id):
        mark = mark_of(Member(user_id, guild_id))
        db.execute("DELETE FROM forgotten_losses WHERE mark = ?", mark)
        if net < 0:
            db.execute(
                """INSERT INTO forgotten_losses (mark, guild_id, season, net, kept_until)
                   VALUES (?, ?, ?, ?, ?)""",
                *(mark, guild_id, season, net, until),
            )


def find(db: Db, member: Member) -> Wallet | None:
    sql = "SELECT balance, 0, daily_day, rescued, rescued_at FROM forgotten WHERE mark = ?"
    rows = db.query(sql, mark_of(member))
    return Wallet(*rows[0]) if rows else None


def set_excess(db: Db, member: Member, excess: int) -> None:
    db.execute("UPDATE forgotten SET excess = ? WHERE mark = ?", excess, mark_of(member))


def limit_excess(db: Db, member: Member, most: int) -> None:
    sql = "UPDATE forgotten SET excess = ? WHERE mark = ? AND excess > ?"
    db.execute(sql, most, mark_of(member), most)


def reset_for_season(db: Db, guild_id: int, balance: int) -> None:
    """Everyone has the starting chips again, so no loss needs remembering for longer than usual."""
    sql = """UPDATE forgotten SET balance = ?, excess = 0, rescued = 0, kept_until = at + ?
             WHERE guild_id = ?"""
    db.execute(sql, balance, FORGOTTEN_DAYS * DAY, guild_id)
    db.execute("DELETE FROM forgotten_losses WHERE guild_id = ?", guild_id)
