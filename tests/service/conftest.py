import asyncio
import itertools
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from unittest.mock import Mock

import pytest

from bot.app import buttons
from bot.app.commands import COMMANDS
from bot.app.handlers import Style
from bot.engine import Move
from bot.engine.odds import evaluate
from bot.model.buttons import Action, Press
from bot.model.champions import RoleReport
from bot.service import locks, scheduling
from bot.service.chips import bank
from bot.service.context import Caller
from bot.service.database import Deferred
from bot.service.formats import table, tournament
from bot.service.manage import champions, results, settings
from bot.service.outbox import Result, RoleChanges
from bot.service.play import deadlines
from bot.service.play.deadlines import Shards
from bot.service.transactions import Transactions
from tests.databases import sql
from tests.engine.charts import chart_for


class InlineOdds:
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
    is_guest: bool = False

    def but(self, **changes):
        return replace(self, **changes)

    def caller(self, message_id=None):
        number = next(self.interaction_ids)
        place = (self.guild_id, self.channel_id)
        facts = ("token", message_id, self.manages_server, self.language)
        return Caller(number, self.id, *place, *facts, is_guest=self.is_guest)

    async def __call__(self, use_case, *args, **kwargs):
        locks_server = any(
            each.handler.locks_server for each in COMMANDS if each.handler.use_case is use_case
        )
        if use_case in (table.sit, tournament.play) and args:
            kwargs["bet"], args = args[0], ()
        if isinstance(kwargs.get("bet"), int):  # Discord sends what was typed.
            kwargs["bet"] = str(kwargs["bet"])
        return await self._ask(
            self.caller(), lambda *given: use_case(*given, *args, **kwargs), locks_server
        )

    async def press(self, action, round_id, step=0, amount=None):
        handler, arguments = buttons.route(Press(round_id, step, action, amount))
        caller = self.caller(self.message_id if handler.style is Style.EDIT else None)
        use_case, named = (
            partial(handler.use_case, **arguments),
            round_id if "pressed" in arguments else None,
        )
        return await self._ask(caller, use_case, handler.locks_server, named)

    async def tap(self, view, action):
        """A button that the view really offers."""
        [pressed] = [each for each in view.offers if each.action is action]
        return await self.press(action, *pressed[:2], pressed.amount)

    async def _ask(self, caller, use_case, locks_server, round_id=None):
        outcome = await self.transactions.perform(
            caller, use_case, round_id, locks_server=locks_server
        )
        if isinstance(outcome, Deferred):
            return await outcome.finish(self.transactions, InlineOdds())
        return outcome

    async def forget(self):
        return await self.press(Action.FORGET, self.id)

    async def balance(self):
        return (await self(bank.balance)).free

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
        """What the round's message is to show, or None if its time has not run out."""

        def act(tx):
            return tx.outbox[-1].update.view if deadlines.expire(tx, view.id, 1) else None

        return await transactions.run(act, locks.channel(view.guild_id, view.channel_id))

    return expire


@pytest.fixture
def sent(transactions):
    """What the committed transactions have left in the outbox."""
    sent = []
    transactions.deliver = sent.extend
    return sent


@pytest.fixture
def manager(ann):
    return ann.but(id=9, manages_server=True)


@pytest.fixture
def do_jobs(transactions):
    """Takes steps of servers' jobs until none is due. Returns the results that were posted."""

    def look(tx):
        due = scheduling.look_at(tx, Shards(frozenset([0]), 1), 25).due
        return [item for item in due if "server" in item.name]

    def act(tx, item):
        item.act(tx)
        posted = [each for each in tx.outbox if isinstance(each, Result)]
        for result in posted:
            results.note_sent(tx, result)
        for changes in (each for each in tx.outbox if isinstance(each, RoleChanges)):
            all_made = RoleReport(dict.fromkeys(changes.take), dict.fromkeys(changes.give))
            champions.note_report(tx, changes, all_made)
        return posted

    async def do_jobs(passes=1000):
        posted = []
        while (passes := passes - 1) >= 0 and (due := await transactions.run(look)):
            for item in due:
                posted += await transactions.run(partial(act, item=item), item.locks)
        return posted

    return do_jobs


def account_made_at(moment):
    return int((moment - 1_420_070_400) * 1000) << 22


def statements_in(work):
    """Wrap a transaction's work so that it returns how many statements it ran, and its outcome."""

    def counted(tx):
        db = Mock(wraps=tx.db)
        outcome = work(replace(tx, db=db))
        return len(db.method_calls), outcome

    return counted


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


@pytest.fixture
def hash_of(database_url):
    def hash_of(view):
        [(seed,)] = sql(database_url, f"SELECT seed FROM rounds WHERE id = {view.id}")
        return sha256(bytes.fromhex(seed)).hexdigest()

    return hash_of
