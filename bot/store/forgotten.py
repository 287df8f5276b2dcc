"""What is briefly kept of a forgotten wallet, under a hash in place of the ids."""

import hashlib

from bot.model.wallets import Owner, Wallet
from bot.store.base import Db


def _mark(owner: Owner) -> str:
    return hashlib.sha256(f"{owner.user_id}:{owner.guild_id}".encode()).hexdigest()


def keep(db: Db, owner: Owner, wallet: Wallet, now: float) -> None:
    db.execute(
        """INSERT INTO forgotten (mark, balance, daily_day, at) VALUES (?, ?, ?, ?)
           ON CONFLICT (mark) DO UPDATE
           SET balance = excluded.balance, daily_day = excluded.daily_day, at = excluded.at""",
        *(_mark(owner), wallet.balance, wallet.daily_day, now),
    )


def find(db: Db, owner: Owner) -> Wallet | None:
    rows = db.query("SELECT balance, 0, daily_day FROM forgotten WHERE mark = ?", _mark(owner))
    return Wallet(*rows[0]) if rows else None


def prune(db: Db, before: float) -> None:
    db.execute("DELETE FROM forgotten WHERE at < ?", before)
