"""Wallets and their ledger. Only `post` and `reset_for_season` change a balance."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from bot.model.managing import Change
from bot.model.wallets import Member, Reason, Streak, Wallet
from bot.store.base import Db, Row, column, marks


class LedgerEntry(NamedTuple):
    reason: Reason
    amount: int
    held: int = 0  # the change in what is staked
    round_id: int | None = None


_SEASON = "(SELECT COALESCE(MAX(number), 0) FROM seasons WHERE guild_id = ?)"
# One of an earlier season is given as it will be when it has begun again.
_WALLET = """COALESCE((SELECT starting_chips FROM seasons s
                 WHERE s.guild_id = wallets.guild_id AND s.number > wallets.season
                 ORDER BY s.number DESC LIMIT 1), balance), held, daily_day, rescued, rescued_at"""


def find(db: Db, member: Member) -> Wallet | None:
    rows = db.query(f"SELECT {_WALLET} FROM wallets WHERE user_id = ? AND guild_id = ?", *member)
    return Wallet(*rows[0]) if rows else None


def create_empty(db: Db, member: Member, like: Wallet) -> bool:
    """It remembers the free chips that `like` has had. False if a gift has just made one."""
    rows = db.query(
        f"""INSERT INTO wallets (user_id, guild_id, daily_day, rescued, rescued_at, season)
            VALUES (?, ?, ?, ?, ?, {_SEASON}) ON CONFLICT DO NOTHING RETURNING 1""",
        *(*member, like.daily_day, like.rescued, like.rescued_at, member.guild_id),
    )
    return bool(rows)


def reset_for_season(
    db: Db, guild_id: int, user_ids: Collection[int], season: int, balance: int, now: float
) -> None:
    """Bring those that are of an earlier season into this one, with its balance."""
    ids = column(
        db,
        f"""UPDATE wallets SET season = ?, rescued = 0, entries = entries + 1
            WHERE guild_id = ? AND season + 0 < ? AND user_id IN ({marks(user_ids)})
            RETURNING user_id""",
        *(season, guild_id, season),
        *user_ids,
    )
    if ids:
        those = f"guild_id = ? AND user_id IN ({marks(ids)})"
        db.execute(
            f"""INSERT INTO ledger (user_id, guild_id, entry, reason, amount, balance, at)
                SELECT user_id, guild_id, entries, ?, ? - balance, ?, ?
                FROM wallets WHERE {those}""",
            Reason.SEASON.value,
            balance,
            balance,
            now,
            guild_id,
            *ids,
        )
        db.execute(f"UPDATE wallets SET balance = ? WHERE {those}", balance, guild_id, *ids)


def has_played_in(db: Db, member: Member, season: int) -> bool:
    sql = "SELECT 1 FROM wallets WHERE user_id = ? AND guild_id = ? AND played_in = ?"
    return bool(db.query(sql, *member, season))


def lock(db: Db, member: Member) -> bool:
    """Keep /forget from deleting it until this transaction ends. False if it has just done so."""
    sql = "UPDATE wallets SET entries = entries WHERE user_id = ? AND guild_id = ? RETURNING 1"
    return bool(db.query(sql, *member))


def of_earlier_seasons(db: Db, guild_id: int, season: int, limit: int) -> list[int]:
    sql = """SELECT user_id FROM wallets WHERE guild_id = ? AND season < ?
             ORDER BY season, user_id LIMIT ?"""
    return column(db, sql, guild_id, season, limit)


def post(db: Db, member: Member, entry: LedgerEntry, now: float) -> int | None:
    """The new balance; or None if the wallet is missing, too poor or of an earlier season."""
    played = ", played_in = season" if entry.reason in (Reason.PAYOUT, Reason.PRIZE) else ""
    rows = db.query(
        f"""UPDATE wallets SET balance = balance + ?, held = held + ?, entries = entries + 1{played}
           WHERE user_id = ? AND guild_id = ? AND balance + ? >= 0 AND season = {_SEASON}
           RETURNING balance, entries""",
        *(entry.amount, entry.held, *member, entry.amount, member.guild_id),
    )
    if not rows:
        return None
    balance, number = rows[0]
    db.execute(
        """INSERT INTO ledger (user_id, guild_id, entry, reason, round_id, amount, balance, at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        *(*member, number, entry.reason, entry.round_id, entry.amount, balance, now),
    )
    return int(balance)


def streak(db: Db, member: Member) -> Streak:
    sql = """SELECT daily_streak, daily_day, forgiven_day FROM wallets
             WHERE user_id = ? AND guild_id = ?"""
    return Streak(*db.query(sql, *member)[0])


def save_streak(db: Db, member: Member, streak: Streak) -> None:
    sql = """UPDATE wallets SET daily_streak = ?, daily_day = ?, forgiven_day = ?
             WHERE user_id = ? AND guild_id = ?"""
    db.execute(sql, *streak, *member)


def note_rescue(db: Db, member: Member, rescued: int, now: float) -> None:
    sql = "UPDATE wallets SET rescued = ?, rescued_at = ? WHERE user_id = ? AND guild_id = ?"
    db.execute(sql, rescued, now, *member)


def recent_balances(
    db: Db, member: Member, skipping: tuple[str, str], limit: int
) -> list[tuple[float, int]]:
    """With their times, oldest first, leaving out the entries made for those two reasons."""
    rows = db.query(
        """SELECT at, balance FROM ledger WHERE user_id = ? AND guild_id = ?
           AND reason NOT IN (?, ?) ORDER BY entry DESC LIMIT ?""",
        *(*member, *skipping, limit),
    )
    return rows[::-1]


def latest_changes(db: Db, member: Member, limit: int, offset: int) -> list[Change]:
    rows = db.query(
        """SELECT at, reason, amount, balance FROM ledger WHERE user_id = ? AND guild_id = ?
           ORDER BY entry DESC LIMIT ? OFFSET ?""",
        *(*member, limit, offset),
    )
    return [Change(at, Reason(why), *chips) for at, why, *chips in rows]


def won_from_others(db: Db, member: Member, kinds: Collection[str], limit: int) -> list[Row]:
    """Each rival's id and name, and the net that was won from them, largest sums first."""
    return db.query(
        f"""SELECT s.user_id, p.name, SUM(l.amount - r.bet) FROM ledger l
            JOIN rounds r ON r.id = l.round_id
            JOIN seats s ON s.round_id = r.id AND s.user_id <> l.user_id
            LEFT JOIN players p ON p.user_id = s.user_id AND p.guild_id = l.guild_id
            WHERE l.user_id = ? AND l.guild_id = ? AND l.reason = ? AND r.kind IN ({marks(kinds)})
            GROUP BY s.user_id, p.name HAVING SUM(l.amount - r.bet) <> 0
            ORDER BY ABS(SUM(l.amount - r.bet)) DESC, s.user_id LIMIT ?""",
        *member,
        Reason.PAYOUT.value,
        *kinds,
        limit,
    )


def prune_ledger(db: Db, before: float, limit: int) -> int:
    """Fold old rows into each wallet's `carried`, so that its ledger still adds up."""
    rows = db.query(
        """DELETE FROM ledger WHERE (user_id, guild_id, entry) IN
               (SELECT user_id, guild_id, entry FROM ledger WHERE at < ? LIMIT ?)
           RETURNING user_id, guild_id, amount""",
        *(before, limit),
    )
    sums: Counter[Member] = Counter()
    for user_id, guild_id, amount in rows:
        sums[Member(user_id, guild_id)] += amount
    for member, amount in sorted(sums.items()):
        sql = "UPDATE wallets SET carried = carried + ? WHERE user_id = ? AND guild_id = ?"
        db.execute(sql, amount, *member)
    return len(rows)


def count(db: Db) -> int:
    return int(db.query("SELECT COUNT(*) FROM wallets")[0][0])


def staking_or_unbalanced(db: Db) -> dict[Member, tuple[int, int, int]]:
    """The balance, held chips and ledger total of each. A ledger with no wallet shows too."""
    rows = db.query(
        """SELECT user_id, guild_id, SUM(balance), SUM(held), SUM(amount) FROM (
               SELECT user_id, guild_id, balance, held, carried AS amount FROM wallets
               UNION ALL SELECT user_id, guild_id, 0, 0, SUM(amount) FROM ledger
               GROUP BY user_id, guild_id
           ) AS chips GROUP BY user_id, guild_id
           HAVING SUM(held) <> 0 OR SUM(balance) <> SUM(amount)"""
    )
    return {Member(*row[:2]): (int(row[2]), int(row[3]), int(row[4])) for row in rows}


def forget(db: Db, user_id: int) -> dict[Member, Wallet]:
    """Delete all of a member's wallets, and return them."""
    rows = db.query(f"DELETE FROM wallets WHERE user_id = ? RETURNING guild_id, {_WALLET}", user_id)
    # Only these: a manager's gift may be making another just now.
    for guild_id, *_ in rows:
        db.execute("DELETE FROM ledger WHERE user_id = ? AND guild_id = ?", user_id, guild_id)
    return {Member(user_id, guild_id): Wallet(*wallet) for guild_id, *wallet in rows}
