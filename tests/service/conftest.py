import asyncio
import itertools
from dataclasses import dataclass, replace

import pytest

from bot.app import buttons
from bot.model.buttons import Action, Press
from bot.service.admin import settings
from bot.service.context import Caller
from bot.service.economy import chips
from bot.service.rounds import timeouts
from bot.service.transactions import Transactions


@dataclass(frozen=True)
class Player:
    """`await ann(use_case, ...)` is one interaction of Ann's."""

    transactions: Transactions
    interaction_ids: itertools.count
    id: int
    channel_id: int = 500
    guild_id: int = 900
    message_id: int = 77
    manages_server: bool = False

    def but(self, **changes):
        return replace(self, **changes)

    def caller(self):
        number = next(self.interaction_ids)
        place = (self.guild_id, self.channel_id)
        return Caller(number, self.id, *place, "token", self.message_id, self.manages_server)

    async def __call__(self, use_case, *args, **kwargs):
        return await self.transactions.perform(
            self.caller(), lambda tx, caller: use_case(tx, caller, *args, **kwargs)
        )

    async def press(self, action, round_id, step=0):
        use_case = buttons.handler_of(pressed := Press(round_id, step, action)).use_case
        return await self(use_case, pressed)

    async def forget(self):
        return await self.press(Action.FORGET, self.id)

    async def balance(self):
        return (await self(chips.balance)).free

    async def set(self, **changes):
        return await self.but(manages_server=True)(settings.change, **changes)


@pytest.fixture
def ann(transactions):
    return Player(transactions, itertools.count(1000), 1)


@pytest.fixture
def bob(ann):
    return ann.but(id=2)


@pytest.fixture
def cat(ann):
    return ann.but(id=3)


@pytest.fixture
def expire(transactions):
    async def expire(view):
        locks = (view.channel_id,)
        return await transactions.run(lambda tx: timeouts.expire(tx, view.id, 1), locks)

    return expire


async def race(*requests):
    """The outcomes, as those that went through and the kinds of those that were refused."""
    outcomes = await asyncio.gather(*requests, return_exceptions=True)
    failed = [type(each) for each in outcomes if isinstance(each, Exception)]
    return [each for each in outcomes if not isinstance(each, Exception)], failed
