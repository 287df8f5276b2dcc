"""The path that every command and press takes: admit, decide, then answer, whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import discord

from bot.chat.gate import Gate
from bot.chat.metrics import Metrics
from bot.chat.reply import Reply, Style
from bot.engine.game import Position
from bot.service.coach import Coach
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.service.desk import Desk, Repeated, Unavailable
from bot.service.refusals import Refusal
from bot.service.round import Shown
from bot.text import refusals
from bot.text.coaching import hint_message
from bot.text.message import Message
from bot.text.rounds import round_message

log = logging.getLogger(__name__)

P = ParamSpec("P")
Compose = Callable[[Caller], Awaitable[Message]]


class Front:
    def __init__(self, desk: Desk, gate: Gate) -> None:
        self.desk = desk
        self.coach = Coach()
        self.metrics = Metrics()
        self._gate = gate
        self._backlog = 0
        self._in_hand = 0
        self._idle = asyncio.Event()
        self._idle.set()

    async def answer(
        self, interaction: discord.Interaction, style: Style, source: Compose | Message
    ) -> None:
        if self._gate.is_repeat(interaction.id):
            return
        self._in_hand += 1
        self._idle.clear()
        try:
            reply = Reply(interaction, style)
            message, has_receipt = await self._decide(_caller(interaction), source)
            if not await reply.send(message, has_receipt=has_receipt):
                self.metrics.reply_errors += 1
            elif message is not None:
                self.metrics.count_reply(reply.seconds)
        finally:
            self._in_hand -= 1
            if not self._in_hand:
                self._idle.set()

    async def say(self, interaction: discord.Interaction, message: Message) -> None:
        """A private answer that needs no database."""
        await self.answer(interaction, Style.PRIVATE, message)

    async def play(
        self,
        interaction: discord.Interaction,
        style: Style,
        use_case: Callable[Concatenate[Tx, Caller, P], Shown | Position],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Answer with the round that a use case leaves, or with a hint on its position."""

        async def compose(caller: Caller) -> Message:
            outcome = await self.desk.perform(caller, use_case, *args, **kwargs)
            if isinstance(outcome, Position):
                return hint_message(outcome, await self.coach.advise(outcome))
            if outcome.note is None and outcome.round.history:
                self.metrics.moves += 1
            return round_message(outcome, whole=style is Style.EDIT)

        await self.answer(interaction, style, compose)

    async def finish(self) -> None:
        """Wait until every interaction received so far has its answer."""
        await asyncio.sleep(0)  # Handlers that are scheduled, but have not begun, count too.
        await self._idle.wait()

    async def _decide(
        self, caller: Caller, source: Compose | Message
    ) -> tuple[Message | None, bool]:
        """The answer, if it is this process's to give, and whether it took the receipt."""
        admitted = False
        self._backlog += 1
        try:
            self._gate.admit(caller.user_id, self._backlog - 1)
            admitted = True
            return (source, False) if isinstance(source, Message) else (await source(caller), True)
        except Repeated:
            return None, False
        except Refusal as refusal:
            self.metrics.refusals += 1
            return refusals.refusal_message(refusal), admitted
        except Unavailable as error:
            self.metrics.database_errors += 1
            log.warning("The database failed interaction %d: %s", caller.interaction_id, error)
            return refusals.DATABASE_AWAY, False
        except Exception:
            self.metrics.internal_errors += 1
            log.exception("Interaction %d failed", caller.interaction_id)
            return refusals.FAULT, False
        finally:
            self._backlog -= 1


def _caller(interaction: discord.Interaction) -> Caller:
    return Caller(
        interaction.id,
        interaction.user.id,
        interaction.guild_id or DIRECT_MESSAGES,
        interaction.channel_id or 0,
        interaction.token,
    )
