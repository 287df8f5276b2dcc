"""Speaking to Discord unasked: by an interaction's token, or with a post to a channel."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar, cast

import discord
from cachetools import TTLCache

from bot.app.metrics import Metrics
from bot.chat import internals, login, roles
from bot.chat.sending import (
    CALL_SECONDS,
    SEND_ERRORS,
    DeadTokens,
    arguments,
    describe,
    edit_arguments,
    with_or_without_upload,
)
from bot.model.champions import Crown, RoleTrouble
from bot.text.message import Message

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows a bot 50 requests a second over all its processes. Token calls are exempt.
POSTS_PER_SECOND = 25
# A manager may have given a closed channel the permission since.
RETRY_SECONDS = 10 * 60
# This is over all processes. With so many channels closed, nothing is posted for a while.
MOST_REFUSALS = 1000
# Discord's name for an interaction's own message, which goes where an id would.
_ORIGINAL = cast(int, "@original")
_NONCE_LENGTH = 25
_CALLS_A_ROLE = 3


class ClosedChannels:
    """Discord bans an address that draws 10,000 refusals in ten minutes, and all its games."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._refused: TTLCache[int, None] = TTLCache(MOST_REFUSALS, RETRY_SECONDS, clock)

    def note_refusal(self, channel_id: int) -> None:
        self._refused.setdefault(channel_id, None)

    def may_post(self, channel_id: int, share_of_shards: float) -> bool:
        too_many = len(self._refused) >= MOST_REFUSALS * share_of_shards
        return channel_id not in self._refused and not too_many


class DiscordMessenger:
    def __init__(
        self, client: discord.AutoShardedClient, metrics: Metrics, dead_tokens: DeadTokens
    ) -> None:
        self._client = client
        self._metrics = metrics
        self._dead_tokens = dead_tokens
        self._pace = asyncio.Lock()
        self._closed = ClosedChannels()

    async def edit(self, token: str, message: Message) -> int | None:
        def edit(webhook: discord.Webhook) -> Awaitable[discord.WebhookMessage]:
            return with_or_without_upload(
                lambda each: webhook.edit_message(_ORIGINAL, **edit_arguments(each)), message
            )

        edited = await self._use(token, "edit a message", edit)
        return edited.id if edited else None

    async def reword(self, token: str, message: Message) -> int | None:
        if message.picture:
            words = arguments(replace(message, picture=None))
            edited = await self._use(
                token, "edit a message", lambda webhook: webhook.edit_message(_ORIGINAL, **words)
            )
            if edited is None or edited.attachments:
                return edited.id if edited else None
        # If text has stood in for the picture, it must go on showing the cards.
        return await self.edit(token, message.without_upload())

    async def find(self, token: str) -> int | None:
        found = await self._use(
            token, "find a message", lambda webhook: webhook.fetch_message(_ORIGINAL)
        )
        return found.id if found else None

    async def follow_up(self, token: str, message: Message) -> int | None:
        sent: discord.WebhookMessage | None = await self._use(
            token,
            "send a follow-up",
            lambda webhook: webhook.send(
                **arguments(message), ephemeral=message.private, wait=True
            ),
        )
        return sent.id if sent else None

    async def delete(self, token: str, message_id: int) -> None:
        await self._use(token, "delete a ping", lambda webhook: webhook.delete_message(message_id))

    async def post(self, channel_id: int, message: Message, key: str | None = None) -> int | None:
        parts = arguments(message)
        if key is not None:
            parts["nonce"] = hashlib.sha256(key.encode()).hexdigest()[:_NONCE_LENGTH]
        channel = self._client.get_partial_messageable(channel_id)
        purpose = f"send news to channel {channel_id}"
        return await self._as_the_bot(channel_id, purpose, lambda: channel.send(**parts))

    async def edit_post(self, channel_id: int, message_id: int, message: Message) -> None:
        posted = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        # If it has been deleted, it is the message that is left alone, and not its channel.
        purpose = f"edit a message in channel {channel_id}"
        await self._as_the_bot(message_id, purpose, lambda: posted.edit(**arguments(message)))

    async def _as_the_bot(
        self, target_id: int, purpose: str, call: Callable[[], Awaitable[discord.Message]]
    ) -> int | None:
        async with self._pace:
            if not self._closed.may_post(target_id, self._share_of_shards):
                return None
            await asyncio.sleep(1 / (POSTS_PER_SECOND * self._share_of_shards))
        try:
            return (await call()).id
        except SEND_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.status in (401, 403, 404):
                self._closed.note_refusal(target_id)
            self._report(purpose, error)
            return None

    async def change_role(self, guild_id: int, crown: Crown, *, give: bool) -> RoleTrouble | None:
        async with self._pace:  # A month's end brings every server's at once.
            await asyncio.sleep(_CALLS_A_ROLE / (POSTS_PER_SECOND * self._share_of_shards))
        return await roles.change(self._client, guild_id, crown, give=give)

    @property
    def _share_of_shards(self) -> float:
        return max(1, len(self._client.shards)) / (self._client.shard_count or 1)

    async def list_servers(self) -> set[int] | None:
        try:
            return await login.servers_joined(self._client)
        except SEND_ERRORS as error:
            log.warning("Could not list the bot's servers (%s)", describe(error))
            return None

    async def _use(
        self, token: str, purpose: str, call: Callable[[discord.Webhook], Awaitable[T]]
    ) -> T | None:
        if token in self._dead_tokens:
            return None
        try:
            async with asyncio.timeout(CALL_SECONDS):
                return await call(internals.webhook_of(self._client, token))
        except SEND_ERRORS as error:
            self._dead_tokens.note(token, error)
            self._report(purpose, error)
            return None

    def _report(self, purpose: str, error: Exception) -> None:
        self._metrics.reply_errors.inc()
        log.warning("Could not %s (%s)", purpose, describe(error))
