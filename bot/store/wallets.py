"""Wallets and their ledger. A balance changes only in `post`, which writes the ledger's row too."""

from collections import Counter
from typing import NamedTuple

from bot.model.wallets import Owner, Reason, Wallet
from bot.store.base import Db


class Entry(NamedTuple):
    reason: Reason
    amount: int
    held: int = 0  # the change in what is staked
    round_id: int | None = None


def find(db: Db, owner: Owner) -> Wallet | None:
    rows = db.query(
        "SELECT balance, held, daily_day FROM wallets WHERE user_id = ? AND guild_id = ?", *owner
    )
    return Wallet(*rows[0]) if rows else None


def create_empty(db: Db, owner: Owner, daily_day: int) -> None:
    db.execute(
        "INSERT INTO wallets (user_id, guild_id, daily_day) VALUES (?, ?, ?)", *owner, daily_day
    )


def post(db: Db, owner: Owner, entry: Entry, now: float) -> int | None:
    """The new balance; or None, with nothing changed, if the wallet is missing or too poor."""
    rows = db.query(
        """UPDATE wallets SET balance = balance + ?, held = held + ?, entries = entries + 1
           WHERE user_id = ? AND guild_id = ? AND balance + ? >= 0
           RETURNING balance, entries""",
        *(entry.amount, entry.held, *owner, entry.amount),
    )
    if not rows:
        return None
    balance, number = rows[0]
    db.execute(
        """INSERT INTO ledger (user_id, guild_id, entry, reason, round_id, amount, balance, at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        *(*owner, number, entry.reason, entry.round_id, entry.amount, balance, now),
    )
    return int(balance)


def claim_day(db: Db, owner: Owner, day: int) -> bool:
    """Tomorrow may be today on another process's clock. Any later day was a wrong clock's."""
    sql = """UPDATE wallets SET daily_day = ?
             WHERE user_id = ? AND guild_id = ? AND daily_day NOT IN (?, ?) RETURNING daily_day"""
    return bool(db.query(sql, day, *owner, day, day + 1))


def recent_balances(
    db: Db, owner: Owner, skipping: tuple[str, str], limit: int
) -> list[tuple[float, int]]:
    """With their times, oldest first, leaving out the entries made for those two reasons."""
    rows = db.query(
        """SELECT at, balance FROM ledger WHERE user_id = ? AND guild_id = ?
           AND reason NOT IN (?, ?) ORDER BY entry DESC LIMIT ?""",
        *(*owner, *skipping, limit),
    )
    return rows[::-1]


def prune_ledger(db: Db, before: float, limit: int) -> int:
    """Fold old rows into each wallet's `carried`, so that its ledger still adds up."""
    rows = db.query(
        """DELETE FROM ledger WHERE (user_id, guild_id, entry) IN
               (SELECT user_id, guild_id, entry FROM ledger WHERE at < ? LIMIT ?)
           RETURNING user_id, guild_id, amount""",
        *(before, limit),
    )
    sums: Counter[Owner] = Counter()
    for user_id, guild_id, amount in rows:
        sums[Owner(user_id, guild_id)] += amount
    for owner, amount in sorted(sums.items()):
        sql = "UPDATE wallets SET carried = carried + ? WHERE user_id = ? AND guild_id = ?"
        db.execute(sql, amount, *owner)
    return len(rows)


def all_with_ledger_totals(db: Db) -> dict[Owner, tuple[int, int, int]]:
    """Each wallet's balance, held chips and ledger total. A ledger with no wallet shows too."""
    rows = db.query(
        """SELECT user_id, guild_id, SUM(balance), SUM(held), SUM(amount) FROM (
               SELECT user_id, guild_id, balance, held, carried AS amount FROM wallets
               UNION ALL SELECT user_id, guild_id, 0, 0, amount FROM ledger
           ) AS chips GROUP BY user_id, guild_id"""
    )
    return {Owner(*row[:2]): (int(row[2]), int(row[3]), int(row[4])) for row in rows}


def forget(db: Db, user_id: int) -> dict[Owner, Wallet]:
    """Delete all of a member's wallets, and return them."""
    db.execute("DELETE FROM ledger WHERE user_id = ?", user_id)
    rows = db.query(
        "DELETE FROM wallets WHERE user_id = ? RETURNING guild_id, balance, held, daily_day",
        user_id,
    )
    return {Owner(user_id, guild_id): Wallet(*wallet) for guild_id, *wallet in rows}
