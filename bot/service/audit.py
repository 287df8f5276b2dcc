"""Checking that no chip has appeared or gone missing."""

from collections import Counter
from dataclasses import dataclass

from bot.service.context import Tx
from bot.service.round import Round
from bot.store import rounds, wallets
from bot.store.wallets import Owner


@dataclass(frozen=True, slots=True)
class Audit:
    wallets: int
    held: int
    differences: list[str]


def audit(tx: Tx) -> Audit:
    staked = _stakes_by_replay(tx)
    totals = wallets.all_with_ledger_totals(tx.db)
    differences = []
    for owner in sorted(totals.keys() | staked.keys()):
        balance, held, ledger = totals.get(owner, (0, 0, 0))
        whose = f"member {owner.user_id} in server {owner.guild_id}"
        if balance != ledger:
            differences.append(f"{whose}: the balance is {balance}, the ledger adds up to {ledger}")
        if held != staked[owner]:
            differences.append(f"{whose}: {held} chips are held, open rounds stake {staked[owner]}")
    return Audit(len(totals), staked.total(), differences)


def _stakes_by_replay(tx: Tx) -> Counter[Owner]:
    staked: Counter[Owner] = Counter()
    for round_id in rounds.open_with_bets(tx.db):
        row = rounds.by_id(tx.db, round_id)
        if row is not None and row.ended_at is None:
            round_ = Round(row)
            for index, seat in enumerate(round_.seats):
                staked[Owner(seat.user_id, row.guild_id)] += round_.stake(index)
    return staked
