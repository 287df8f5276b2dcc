"""A tournament that is under way at an upgrade."""

from contextlib import aclosing
from functools import partial

import pytest

from bot.service import scheduling
from bot.service.context import TimeLimits
from bot.service.play.deadlines import Shards
from bot.service.transactions import Transactions
from bot.store import open_store
from tests.databases import sql
from tests.released import load_released

LAST_HAND = ["UPDATE entries SET played = 20"]
HALF_PAID = [
    "UPDATE entries SET played = 20, staked = 0, won = 25, unpaid = 25",
    "UPDATE tournaments SET stage = 'closed'",
]


@pytest.mark.parametrize(
    ("version", "changes", "prize"), [(3, LAST_HAND, 50), (6, LAST_HAND, 50), (6, HALF_PAID, 25)]
)
async def test_its_prize_is_paid_once(version, changes, prize, database_url, clock, monkeypatch):
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))
    load_released(database_url, version)
    for change in changes:
        sql(database_url, change)
    [(clock.now,)] = sql(database_url, "SELECT ends_at FROM tournaments")
    look = partial(scheduling.look_at, shards=Shards(frozenset({0}), {}), limit=100)
    async with aclosing(open_store(database_url)) as store:
        transactions = Transactions(store, TimeLimits(120, 600), clock)
        for _ in range(3):
            while due := (await transactions.run(look)).due:
                for task in due:
                    await transactions.run(task.act, task.locks)
            clock.now += 3600
    paid = sql(database_url, "SELECT user_id, amount FROM ledger WHERE reason = 'prize'")
    assert paid == [(1, prize)]
    assert not sql(database_url, "SELECT 1 FROM jobs WHERE kind = 'close-tournament'")
