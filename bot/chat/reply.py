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

    async def send(self, message: Message | None, *, has_receipt: bool) -> bool:
        """False if Discord did not take it. The move is saved either way, so nothing is retried.

        Two processes may both answer. The one with the interaction's receipt knows what became of
        it, so its answer replaces the other's, and never the reverse.
        """
        self._timer.cancel()
        try:
            try:
                await self._answer(message)
            except discord.HTTPException as error:
                if error.code not in _ANSWERED_ELSEWHERE:
                    raise
                if message is not None and not (has_receipt and await self._replace(message)):
                    raise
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

    async def _answer(self, message: Message | None) -> None:
        if self._deferral is not None:
            await self._deferral
        if message is None:
            return
        response = self._interaction.response
        if self._deferral is not None:
            await self._complete(message)
        elif self._style is Style.EDIT and not message.private:
            await response.edit_message(**arguments(message))
        else:
            await response.send_message(**arguments(message), ephemeral=message.private)

    async def _replace(self, message: Message) -> bool:
        """False if there was no other answer after all, as when the interaction has expired."""
        try:
            await self._complete(message)
        except SEND_ERRORS:
            return False
        return True

    async def _complete(self, message: Message) -> None:
        if self._style is Style.PRIVATE or not message.private:
            await self._interaction.edit_original_response(**arguments(message))
            return
        if self._style is Style.PUBLIC:
            # A public placeholder cannot be made private, and a follow-up would fill it.
            await self._interaction.delete_original_response()
        await self._interaction.followup.send(**arguments(message), ephemeral=True)
