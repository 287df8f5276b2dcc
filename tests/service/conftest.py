import asyncio
import itertools
from dataclasses import dataclass, replace
from functools import partial

import pytest

from bot.app import buttons
from bot.app.commands import COMMANDS
from bot.app.handlers import Style
from bot.engine import Move
from bot.engine.odds import evaluate
from bot.model.buttons import Action, Press
from bot.model.rounds import RoundView
from bot.service import agenda, locks
from bot.service.admin import settings
from bot.service.context import Caller
from bot.service.due import Shards
from bot.service.economy import chips
from bot.service.later import Later
from bot.service.rounds import timeouts, views
from bot.service.transactions import Transactions
from tests.engine.charts import chart_for


def completed(tx, outcome, message_id=None):
    return views.complete(tx, outcome, message_id) if isinstance(outcome, RoundView) else outcome


class InlineCoach:
    """The real odds, with no worker process to wait for."""

    async def advise(self, position):
        return evaluate(position)

    advise_at_leisure = advise

    async def chart(self, rules):
        return chart_for(rules)


@dataclass(frozen=True)
class Player:
    """`await ann(use_case, ...)` is one interaction of Ann's."""

    transactions: Transactions
    interaction_ids: itertools.count
    id: int
    channel_id: int = 500
    guild_id: int = 900
    message_id: int = 10**9  # later than any command, as a round's latest message is
    manages_server: bool = False
    language: str = "en-US"

    def but(self, **changes):
        return replace(self, **changes)

    def caller(self, message_id=None):
        number = next(self.interaction_ids)
        place = (self.guild_id, self.channel_id)
        return Caller(
            number, self.id, *place, "token", message_id, self.manages_server, self.language
        )

    async def __call__(self, use_case, *args, **kwargs):
        locks_server = any(
            each.handler.locks_server for each in COMMANDS if each.handler.use_case is use_case
        )
        return await self._ask(
            self.caller(), lambda *given: use_case(*given, *args, **kwargs), locks_server
        )

    async def press(self, action, round_id, step=0, amount=None):
        handler = buttons.handler_of(pressed := Press(round_id, step, action, amount))
        caller = self.caller(self.message_id if handler.style is Style.EDIT else None)
        return await self._ask(
            caller, partial(handler.use_case, pressed=pressed), handler.locks_server
        )

    async def tap(self, view, action):
        """A button that the view really offers."""
        [pressed] = [each for each in view.offers if each.action is action]
        return await self.press(action, *pressed[:2], pressed.amount)

    async def _ask(self, caller, use_case, locks_server):
        def act(tx, caller):
            return completed(tx, use_case(tx, caller), caller.message_id)

        outcome = await self.transactions.perform(caller, act, locks_server=locks_server)
        if isinstance(outcome, Later):
            return await outcome.finish(self.transactions, InlineCoach())
        return outcome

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
        held = locks.channel(view.guild_id, view.channel_id)
        return await transactions.run(
            lambda tx: completed(tx, timeouts.expire(tx, view.id, 1)), held
        )

    return expire


@pytest.fixture
def manager(ann):
    return ann.but(id=9, manages_server=True)


@pytest.fixture
def keep_appointments(transactions):
    """One pass over what is due for whole servers. Returns what the channels are told."""

    async def keep_appointments():
        def act(tx, item):
            item.act(tx)
            return tx.bulletins

        found = await transactions.run(lambda tx: agenda.look_at(tx, Shards(frozenset([0]), 1), 25))
        due = [item for item in found.due if "server" in item.name]
        return [
            each
            for item in due
            for each in await transactions.run(partial(act, item=item), item.locks)
        ]

    return keep_appointments


async def race(*requests):
    """The outcomes, as those that went through and the kinds of those that were refused."""
    outcomes = await asyncio.gather(*requests, return_exceptions=True)
    failed = [type(each) for each in outcomes if isinstance(each, Exception)]
    return [each for each in outcomes if not isinstance(each, Exception)], failed


@pytest.fixture
def stand(ann):
    async def stand(view):
        while view.mover:
            view = await ann.but(id=view.mover.user_id).tap(view, Move.STAND)
        return view

    return stand
