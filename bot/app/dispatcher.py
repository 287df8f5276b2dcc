"""The path that every command and press takes: admit, decide and commit, word, send in order."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.app.admission import ANSWER_SECONDS, Admission, Ages
from bot.app.display import Display, reader_of
from bot.app.handlers import Request
from bot.app.metrics import Metrics
from bot.app.outbox import Outbox
from bot.app.screens import Screen
from bot.model.refusals import Refusal
from bot.model.rounds import RoundView
from bot.service.chips import bets
from bot.service.context import Caller, RoundMessage, Tx
from bot.service.database import Deferred
from bot.service.odds import Odds
from bot.service.outbox import Update
from bot.service.play import closing, unseen_deals
from bot.service.transactions import Repeated, Transactions, Unavailable
from bot.text.message import Message
from bot.text.messages.buttons import suggestion_label
from bot.text.messages.refusals import DATABASE_AWAY, FAULT, apology, refusal_message
from bot.text.reader import Reader

log = logging.getLogger(__name__)

# Of Discord's 3 s from the interaction's birth, the rest is for the commit and the way back.
ACKNOWLEDGE_AFTER_SECONDS = 1.8
# With more in hand, the event loop is too slow for any answer to be sure of arriving in time.
CROWD = 128
# Telling those who were turned away must not crowd out the answers to those who were not.
_TURNED_AWAY_AT_ONCE = 100


class _Unanswerable(Exception):
    """Rolls back a change that the member might never be shown."""


class _Decided(NamedTuple):
    outcome: object
    reader: Reader
    message_before: RoundMessage | None = None


@dataclass
class Dispatcher:
    _transactions: Transactions
    _admission: Admission
    _display: Display
    _metrics: Metrics
    _outbox: Outbox
    _odds: Odds
    _on_activity: Callable[[], None]

    def __post_init__(self) -> None:
        self._ages = Ages()
        self._turning_away = asyncio.Semaphore(_TURNED_AWAY_AT_ONCE)
        self._in_hand = 0
        self._suggesting = 0
        self._idle = asyncio.Event()
        self._idle.set()

    async def dispatch(self, request: Request) -> None:
        if self._admission.is_repeat(request.caller.interaction_id):
            return
        self._in_hand += 1
        self._idle.clear()
        try:
            await self._admit(request)
        finally:
            self._in_hand -= 1
            if not self._in_hand:
                self._idle.set()

    async def suggest_bets(self, caller: Caller, typed: str) -> dict[str, int]:
        """Labels and amounts. They come with every key that is typed, and give way to moves."""
        if self._in_hand + self._suggesting >= CROWD:
            return {}
        self._suggesting += 1
        try:
            suggestions = await self._transactions.run(lambda tx: bets.suggest(tx, caller, typed))
        except Unavailable:
            return {}
        finally:
            self._suggesting -= 1
        reader = Reader(caller.language)
        return {suggestion_label(reader, each): each.amount for each in suggestions}

    async def finish(self) -> None:
        """Wait until every interaction received so far has its answer."""
        await asyncio.sleep(0)  # Handlers that are scheduled, but have not begun, count too.
        await self._idle.wait()

    async def _admit(self, request: Request) -> None:
        age = self._ages.of(request.caller.interaction_id, request.received_at)
        request.in_time_until = request.received_at + ACKNOWLEDGE_AFTER_SECONDS - age
        try:
            self._admission.enter(request.caller.user_id)
        except Refusal as refusal:
            await self._turn_away(request, refusal)
            return
        try:
            request.reply.acknowledge_in(ACKNOWLEDGE_AFTER_SECONDS - age)
            await self._answer(request)
        finally:
            await request.reply.close()
            self._admission.leave()
        if request.reply.answered_in_time:
            self._ages.note_answered(request.caller.interaction_id, request.received_at)

    async def _turn_away(self, request: Request, refusal: Refusal) -> None:
        self._metrics.refusals.inc()
        async with self._turning_away:
            if time.monotonic() - request.received_at < ANSWER_SECONDS:
                message = refusal_message(Reader(request.caller.language), refusal)
                self._count(request, await request.reply.send(message, has_receipt=False))

    async def _answer(self, request: Request) -> None:
        edited_id = request.caller.message_id
        with self._display.screens.watch(edited_id) as screen:
            try:
                with self._outbox.answering(request.caller.token) as answer:
                    answer.shown = await self._decide_and_send(request, screen)
                self._count(request, answer.shown)
            except Repeated:
                self._display.note_another_process()
            except _Unanswerable:
                self._metrics.reply_errors.inc()
            except Exception as error:  # noqa: BLE001 - `_explain` logs it, and the member is told
                message = self._explain(request.caller, error)
                has_receipt = isinstance(error, Refusal)
                self._count(request, await request.reply.send(message, has_receipt=has_receipt))
            with suppress(Unavailable):
                await self._display.check(screen, edited_id)

    async def _decide_and_send(self, request: Request, screen: Screen) -> bool:
        reads_only = request.handler.reads_only
        deciding = self._look(request) if reads_only else self._decide(request)
        outcome, reader, before = await deciding
        if isinstance(outcome, Update):
            if outcome.view.reason is None and outcome.view.scenes:
                self._metrics.moves.inc()
            shown = await self._display.answer(request, screen, outcome)
            if request.reply.was_made_private and outcome.view.owner_id is None:
                caller, round_id = request.caller, outcome.view.id
                await self._transactions.run(
                    lambda tx: closing.note_hidden(tx, caller, round_id, before), caller.locks
                )
                return False
            return shown
        assert request.handler.words is not None
        words = partial(request.handler.words, reader)
        if isinstance(outcome, Deferred):
            outcome = await outcome.finish(self._transactions, self._odds)
            message = await asyncio.to_thread(words, outcome)  # An export would hold up the moves.
        else:
            message = words(outcome)
        message = await self._display.painter.finish(message)
        return await request.reply.send(message, has_receipt=not reads_only)

    async def _look(self, request: Request) -> _Decided:
        look = partial(request.handler.use_case, caller=request.caller, **request.arguments)
        try:
            outcome = await self._transactions.read(look)
        except Unavailable:
            outcome = look(None)
        return _Decided(outcome, Reader(request.caller.language))

    async def _decide(self, request: Request) -> _Decided:
        """Commit only while the answer is sure to be taken. Past that, Discord is asked first."""

        def decide(tx: Tx, caller: Caller) -> _Decided:
            outcome = request.handler.use_case(tx, caller, **request.arguments)
            if not self._sure_to_be_shown(request):
                raise _Unanswerable
            if isinstance(outcome, RoundView):
                unseen_deals.add(tx, outcome)
                return _Decided(Update(outcome), reader_of(outcome), tx.message_before)
            public = request.handler.is_public
            audience = tx.audience(caller.guild_id, caller.language, caller.user_id, public=public)
            return _Decided(outcome, Reader(*audience))

        locks_server = request.handler.locks_server
        perform = partial(
            self._transactions.perform,
            request.caller,
            decide,
            request.round_id,
            locks_server=locks_server,
        )
        try:
            if self._sure_to_be_shown(request):
                with suppress(_Unanswerable):
                    return await perform()
            if not await request.reply.acknowledge():
                raise _Unanswerable
            return await perform()
        finally:
            self._on_activity()

    def _sure_to_be_shown(self, request: Request) -> bool:
        in_time = time.monotonic() < request.in_time_until and self._in_hand <= CROWD
        return in_time or request.reply.acknowledged

    def _explain(self, caller: Caller, error: Exception) -> Message:
        reader = Reader(caller.language)
        if isinstance(error, Refusal):
            self._metrics.refusals.inc()
            return refusal_message(reader, error, has_commands=caller.place.everyone_has_commands)
        if isinstance(error, Unavailable):
            self._metrics.database_errors.inc()
            log.warning("The database failed interaction %d: %s", caller.interaction_id, error)
            return apology(reader, DATABASE_AWAY)
        self._metrics.internal_errors.inc()
        log.error("Interaction %d failed", caller.interaction_id, exc_info=error)
        return apology(reader, FAULT)

    def _count(self, request: Request, sent: bool) -> None:
        if sent:
            self._metrics.reply_seconds.observe(time.monotonic() - request.received_at)
        else:
            self._metrics.reply_errors.inc()
