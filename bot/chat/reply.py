"""Answering one interaction: in one call when the answer is ready in time, and in time anyway."""

import asyncio
import logging
from enum import Enum, auto

import discord

from bot.chat.sending import SEND_ERRORS, arguments, describe
from bot.text.message import Message

log = logging.getLogger(__name__)

# Discord gives 3 s from its own sending. The rest is for the way here and back.
DEFER_AFTER_SECONDS = 1.8
# 40060, and 10062 too, can mean that another process has acknowledged the interaction.
_ANSWERED_ELSEWHERE = (40060, 10062)


class Style(Enum):
    """Where the answer will go. Discord must be told before the answer is known."""

    PUBLIC = auto()
    PRIVATE = auto()
    EDIT = auto()  # the message whose button was pressed


class Reply:
    def __init__(self, interaction: discord.Interaction, style: Style) -> None:
        self._interaction = interaction
        self._style = style
        self._deferral: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._began = self._loop.time()
        self._timer = self._loop.call_later(DEFER_AFTER_SECONDS, self._start_deferring)

    @property
    def seconds(self) -> float:
        return self._loop.time() - self._began

    async def send(self, message: Message | None) -> bool:
        """False if Discord did not take it. The move is saved either way, so nothing is retried."""
        self._timer.cancel()
        try:
            deferred = await self._was_deferred()
            if message is not None:
                await (self._complete(message) if deferred else self._respond(message))
        except SEND_ERRORS as error:
            log.warning(
                "Could not answer interaction %d (%s)", self._interaction.id, describe(error)
            )
            return False
        return True

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        await self._interaction.response.defer(
            thinking=self._style is not Style.EDIT, ephemeral=self._style is Style.PRIVATE
        )

    async def _was_deferred(self) -> bool:
        if self._deferral is None:
            return False
        try:
            await self._deferral
        except discord.HTTPException as error:
            if error.code not in _ANSWERED_ELSEWHERE:
                raise
        return True

    async def _respond(self, message: Message) -> None:
        response = self._interaction.response
        # After a slow move, a process that got the same interaction may just have deferred it.
        was_slow = self.seconds > DEFER_AFTER_SECONDS / 2
        try:
            if self._style is Style.EDIT and not message.private:
                await response.edit_message(**arguments(message))
            else:
                await response.send_message(**arguments(message), ephemeral=message.private)
        except discord.HTTPException as error:
            if not (was_slow and error.code in _ANSWERED_ELSEWHERE):
                raise
            await self._complete(message)

    async def _complete(self, message: Message) -> None:
        if self._style is Style.PRIVATE or not message.private:
            await self._interaction.edit_original_response(**arguments(message))
            return
        if self._style is Style.PUBLIC:
            # A public placeholder cannot be made private, and a follow-up would fill it.
            await self._interaction.delete_original_response()
        await self._interaction.followup.send(**arguments(message), ephemeral=True)
