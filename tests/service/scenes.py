"""The members of a service test, and the plays that many tests begin with."""

import asyncio
import itertools
from dataclasses import dataclass, replace
from functools import partial
from unittest.mock import Mock

from bot.app import buttons
from bot.app.commands import COMMANDS
from bot.app.handlers import Style
from bot.engine import Move
from bot.engine.odds import evaluate
from bot.model.buttons import Action, Press, SeatMenu
from bot.model.coaching import Hint
from bot.model.places import Place
from bot.model.training import ANSWERS
from bot.service.chips import bank
from bot.service.coach import puzzle
from bot.service.context import Caller
from bot.service.database import Deferred
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import settings, tournaments
from bot.service.play import turns
from bot.service.transactions import Transactions
from tests.engine.charts import chart_for, indices_for


class InlineOdds:
    """The real odds, with no worker process to wait for."""

    async def advise(self, position):
        return evaluate(position)

    advise_at_leisure = advise

    async def indices(self, rules):
        return indices_for(rules)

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
    role_ids: tuple = ()

    def but(self, **changes):
        return replace(self, **changes)

    def caller(self, message_id=None):
        number = next(self.interaction_ids)
        place = Place.of(self.guild_id, self.channel_id, is_guest=self.is_guest)
        facts = ("token", message_id, self.manages_server, self.language)
        return Caller(number, self.id, place, *facts, role_ids=self.role_ids)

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
        return await self.push(press_of(action, round_id, step, amount))

    async def push(self, pressed, chosen=""):
        handler, arguments = buttons.route(pressed, chosen)
        caller = self.caller(self.message_id if handler.style is Style.EDIT else None)
        named = pressed.round_id if "pressed" in arguments else None
        use_case = partial(handler.use_case, **arguments)
        return await self._ask(caller, use_case, handler.locks_server, named)

    async def tap(self, view, action):
        """A button that the view really offers."""
        [pressed] = [each for each in view.offers if each.action is action]
        return await self.push(pressed)

    async def start(self, view):
        """Have a table dealt to those who are in, by whichever button does so now."""
        ways = (Action.DEAL_NOW, Action.JOIN_NEXT, Action.START)
        return await self.tap(view, next(each for each in ways if each in view.actions))

    async def choose(self, view, value):
        """From a table's menu."""
        return await self.push(SeatMenu(Action.SEAT_MENU, view.id), str(value))

    async def join(self, view):
        """The table's Join, with its amount if it names one."""
        return await self.tap(view, Action.SIT_FOR if view.bet else Action.JOIN)

    async def _ask(self, caller, use_case, locks_server, round_id=None):
        outcome = await self.transactions.perform(
            caller, use_case, round_id, locks_server=locks_server
        )
        if isinstance(outcome, Deferred):
            return await outcome.finish(self.transactions, InlineOdds())
        return outcome

    async def cancel_the_tournament(self):
        asked = await self(tournaments.ask_to_cancel)
        return await self.press(Action.CANCEL_TOURNAMENT, asked.tournament.id)

    async def forget(self):
        return await self.press(Action.FORGET, self.id)

    async def balance(self):
        return (await self(bank.balance)).free

    async def set(self, **changes):
        return await self.but(manages_server=True)(settings.change, **changes)


def press_of(action, first, second=0, third=None):
    """As it comes over the wire, with the numbers of its id in their order."""
    return Press.parse(f"bj:{first}:{second}:{action}" + ("" if third is None else f":{third}"))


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


async def stand_on(player, deck, cards, bet=100):
    deck.stack(cards)
    await player(solo.deal, bet=bet)
    return await player(turns.by_command, Move.STAND)


async def duel_between(first, second, deck, *hands, bet):
    deck.stack(*hands)
    view = await first(duel.challenge, bet=bet, hands=len(hands) if hands[1:] else None)
    for _ in hands:
        view = await second.tap(view, view.actions[0])
        while view.mover:
            view = await first.but(id=view.mover.user_id).tap(view, Move.STAND)


def bets(view):
    return {seat.user_id: seat.bet for seat in view.seats}


async def solve(player, *, right):
    asked = await player(puzzle.today)
    assert asked.attempt is None
    return await player.press(Action.PUZZLE, asked.day, answer_to(asked.problem, right=right))


def answer_to(problem, *, right):
    position = problem.position
    hint = Hint(position, evaluate(position), position.moves)
    return ANSWERS.index(next(each for each in position.moves if bool(hint.cost_of(each)) != right))
