"""Answering one interaction: in one call when the answer is ready in time, and in time anyway."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping
from dataclasses import replace

import discord

from bot.app.handlers import Style
from bot.chat import internals
from bot.chat.callers import may_upload
from bot.chat.sending import (
    CALL_SECONDS,
    SEND_ERRORS,
    UNKNOWN_WEBHOOK,
    DeadTokens,
    UploadPauses,
    arguments,
    code_of,
    describe,
    edit_arguments,
    ends_the_token,
    link_commands,
    modal_of,
    with_or_without_upload,
)
from bot.text.message import Message

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
# It has expired, or else another process has acknowledged it.
_UNKNOWN_INTERACTION = 10062
# A first answer that Discord has taken may need a moment before it can be edited.
LANDING_PAUSES = (0.25, 1, 2)


class Reply:
    def __init__(
        self,
        interaction: discord.Interaction,
        style: Style,
        command_ids: Mapping[str, int],
        dead_tokens: DeadTokens,
        upload_pauses: UploadPauses,
    ) -> None:
        self.answered_in_time = False
        self.was_made_private = False
        self._upload_pauses = upload_pauses
        self._place_id = interaction.guild_id or interaction.channel_id or 0
        self._acknowledged_elsewhere = False
        self._interaction = interaction
        self._response = internals.response_to(interaction)
        self._style = style
        self._command_ids = command_ids
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[bool] | None = None
        self._answered_elsewhere = False
        self._dead_tokens = dead_tokens
        self._token_is_dead = False

    @property
    def acknowledged(self) -> bool:
        return self.answered_in_time or self._acknowledged_elsewhere

    def acknowledge_in(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self.acknowledge)

    def acknowledge(self) -> Awaitable[bool]:
        if self._deferral is None:
            self._deferral = asyncio.create_task(self._defer())
        return self._deferral

    async def send(self, message: Message, *, has_receipt: bool) -> bool:
        """The move is saved whatever becomes of this, so nothing is retried.

        Two processes may both answer. The one with the interaction's receipt knows what became of
        it, so its answer replaces the other's, and never the reverse.
        """
        message = self._sendable(message)
        if message.document:  # It may take longer to upload than a first answer is given.
            self.acknowledge()
        await self.close()
        if message.links_commands:
            message = replace(message, content=link_commands(message.content, self._command_ids))
        if self._deferral is None:
            if await self._upload_in_time(message):
                return True
            may_answer = not (self._answered_elsewhere or self._token_is_dead)
            if may_answer and await self._call(self._answer(message.without_upload())):
                return True
        if self._answered_elsewhere:
            return has_receipt and await self._replace(message)
        return self.acknowledged and await self._call(self._complete(message))

    async def edit(self, message: Message) -> bool:
        return not self._token_is_dead and await self._call(self._edit_original(message))

    def _sendable(self, message: Message) -> Message:
        if message.upload is None:
            return message
        is_barred = self._place_id in self._upload_pauses or not may_upload(self._interaction)
        return message.without_upload() if is_barred else message

    async def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if self._deferral is not None:
            await self._deferral

    async def _defer(self) -> bool:
        async def defer() -> None:
            thinking, private = self._style is not Style.EDIT, self._style is Style.PRIVATE
            taken = await self._response.defer(thinking=thinking, ephemeral=private)
            self._note_answer(taken)

        await self._call(defer())
        return self.acknowledged

    def _note_answer(self, taken: discord.InteractionCallbackResponse | None) -> None:
        self.answered_in_time = True
        self.was_made_private = bool(self._style is Style.PUBLIC and taken and taken.is_ephemeral())

    async def _upload_in_time(self, message: Message) -> bool:
        """A slow upload is given up while there is still time to send the text."""
        if message.picture is not None and self._timer is not None:
            try:
                async with asyncio.timeout_at(self._timer.when()):
                    await self._answer(message)
                return True
            except SEND_ERRORS as error:  # TimeoutError is among them.
                self._learn_from(error)
        return False

    async def _edit_original(self, message: Message) -> None:
        async def edit(each: Message) -> None:
            try:
                await self._interaction.edit_original_response(**edit_arguments(each))
            except discord.HTTPException as error:
                self._upload_pauses.note(self._place_id, error)
                raise

        await with_or_without_upload(edit, self._sendable(message))

    async def _answer(self, message: Message) -> None:
        response = self._response
        if message.form:
            self._note_answer(await response.send_modal(modal_of(message.form)))
        elif self._style is Style.EDIT and not message.private:
            await internals.edit_pressed_message(self._interaction, **edit_arguments(message))
            self._note_answer(None)
        else:
            private = message.private or self._style is Style.PRIVATE
            self._note_answer(await response.send_message(**arguments(message), ephemeral=private))

    async def _replace(self, message: Message) -> bool:
        """False if there was no other answer after all, as when the interaction has expired."""
        pauses = list(LANDING_PAUSES) if self._acknowledged_elsewhere else []
        while True:
            try:
                await self._complete(message)
                return True
            except SEND_ERRORS as error:
                if code_of(error) != UNKNOWN_WEBHOOK or not pauses:
                    self._learn_from(error)
                    return False
            await asyncio.sleep(pauses.pop(0))

    async def _complete(self, message: Message) -> None:
        if self._style is Style.PRIVATE or not message.private:
            await self._edit_original(message)
            if message.ping:  # An edit notifies nobody.
                await self._call(self._interaction.followup.send(**arguments(message.ping.alone())))
            return
        if self._style is Style.PUBLIC:
            # A public placeholder cannot be made private, and a follow-up would fill it.
            await self._interaction.delete_original_response()
        await self._interaction.followup.send(**arguments(message), ephemeral=True)

    async def _call(self, call: Awaitable[object]) -> bool:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                await call
        except SEND_ERRORS as error:
            self._learn_from(error)
            log.warning(
                "Could not answer interaction %d (%s)", self._interaction.id, describe(error)
            )
            return False
        return True

    def _learn_from(self, error: Exception) -> None:
        code = code_of(error)
        self._upload_pauses.note(self._place_id, error)
        self._answered_elsewhere |= code in (_ALREADY_ACKNOWLEDGED, _UNKNOWN_INTERACTION)
        self._acknowledged_elsewhere |= code == _ALREADY_ACKNOWLEDGED
        self._token_is_dead |= ends_the_token(error)
        self._dead_tokens.note(self._interaction.token, error)
