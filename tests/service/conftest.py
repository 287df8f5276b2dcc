import asyncio
import itertools
from dataclasses import dataclass, replace

import pytest

from bot.service import chips, settings, timeouts
from bot.service.context import Caller
from bot.service.desk import Desk


@dataclass(frozen=True)
class Player:
    """`await ann(use_case, ...)` is one interaction of Ann's."""

    desk: Desk
    interaction_ids: itertools.count
    id: int
    channel_id: int = 500
    guild_id: int = 900

    def but(self, **changes):
        return replace(self, **changes)

    def caller(self):
        return Caller(next(self.interaction_ids), self.id, self.guild_id, self.channel_id, "token")

    async def __call__(self, use_case, *args, **kwargs):
        return await self.desk.perform(self.caller(), use_case, *args, **kwargs)

    async def balance(self):
        return (await self(chips.balance, self.id)).balance

    async def set(self, **changes):
        return await self(settings.change, changes, manages_server=True)


@pytest.fixture
def ann(desk):
    return Player(desk, itertools.count(1000), 1)


@pytest.fixture
def bob(ann):
    return ann.but(id=2)


@pytest.fixture
def cat(ann):
    return ann.but(id=3)


@pytest.fixture
def expire(desk):
    async def expire(shown):
        row = shown.round.row
        return await desk.transact(lambda tx: timeouts.expire(tx, row.id, 1), (row.channel_id,))

    return expire


async def race(*requests):
    """The outcomes, as those that went through and the kinds of those that were refused."""
    outcomes = await asyncio.gather(*requests, return_exceptions=True)
    failed = [type(each) for each in outcomes if isinstance(each, Exception)]
    return [each for each in outcomes if not isinstance(each, Exception)], failed
