"""Showing a timeout to its channel: by the interaction's token, else by posting, else not yet.

It is best effort, because the round is saved already and the next press shows it anyway.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast

import discord

from bot.app.display import Display
from bot.app.metrics import Metrics
from bot.app.screens import Update
from bot.chat.closed_channels import ClosedChannels
from bot.chat.sending import (
    CALL_SECONDS,
    SEND_ERRORS,
    arguments,
    describe,
    edit_arguments,
    with_or_without_picture,
)
from bot.service.transactions import Unavailable
from bot.text.message import Message
from bot.text.messages.rounds import round_message

log = logging.getLogger(__name__)

MAX_QUEUED = 20_000
# Discord allows a bot 50 requests a second over all its processes. Token calls are exempt.
POSTS_PER_SECOND = 25
_SENDERS = 16
# Discord's name for an interaction's own message, which goes where an id would.
_ORIGINAL = cast(int, "@original")


class _News(NamedTuple):
    update: Update
    token: str | None


class Announcer:
    def __init__(
        self, client: discord.AutoShardedClient, display: Display, metrics: Metrics
    ) -> None:
        self._client = client
        self._display = display
        self._metrics = metrics
        # Two queues, so that waiting for a turn to post never holds up a token's edit.
        self._edits: asyncio.Queue[_News] = asyncio.Queue(MAX_QUEUED)
        self._posts: asyncio.Queue[_News] = asyncio.Queue(MAX_QUEUED)
        self._pace = asyncio.Lock()
        self._closed = ClosedChannels()

    def announce(self, update: Update, token: str | None) -> None:
        with suppress(asyncio.QueueFull):
            (self._edits if token else self._posts).put_nowait(_News(update, token))

    async def run(self) -> None:
        async with asyncio.TaskGroup() as senders:
            for _ in range(_SENDERS):
                senders.create_task(self._work_through(self._edits))
                senders.create_task(self._work_through(self._posts))

    async def finish(self) -> None:
        await self._edits.join()
        await self._posts.join()

    async def _work_through(self, queue: asyncio.Queue[_News]) -> None:
        while True:
            update, token = await queue.get()
            round_id = update.view.id
            try:
                async with asyncio.timeout(None if queue is self._posts else CALL_SECONDS):
                    await (self._edit(update, token) if token else self._post(update))
            except SEND_ERRORS as error:
                self._metrics.reply_errors.inc()
                log.warning("Could not show round %d's timeout (%s)", round_id, describe(error))
            except Unavailable:
                self._metrics.database_errors.inc()
            except Exception:
                self._metrics.internal_errors.inc()
                log.exception("Could not show round %d's timeout", round_id)
            finally:
                queue.task_done()

    async def _edit(self, update: Update, token: str) -> None:
        webhook = discord.Webhook.partial(
            self._client.application_id or 0, token, client=self._client
        )
        message = await self._display.message(update)
        try:
            edited_id = await _edit_by_token(webhook, message)
        except SEND_ERRORS:
            self.announce(update, None)
            return
        await self._display.check_timeout(update, edited_id, partial(_edit_by_token, webhook))
        if message.ping:  # An edit notifies nobody.
            await webhook.send(**arguments(message.ping.alone()), wait=True)

    async def _post(self, update: Update) -> None:
        channel_id = update.view.channel_id
        share_of_shards = max(1, len(self._client.shards)) / (self._client.shard_count or 1)
        async with self._pace:
            if not self._closed.may_post(channel_id, share_of_shards):
                return
            await asyncio.sleep(1 / (POSTS_PER_SECOND * share_of_shards))
        channel = self._client.get_partial_messageable(channel_id)
        try:
            # A picture here would need one more permission than the invite link asks for.
            message = round_message(update.reader, update.view, whole=True).without_picture()
            await channel.send(**arguments(message))
        except discord.HTTPException as error:
            if error.status in (401, 403, 404):
                self._closed.note_refusal(channel_id)
            raise


async def _edit_by_token(webhook: discord.Webhook, message: Message) -> int:
    """Returns the id of the message."""
    edited = await with_or_without_picture(
        lambda each: webhook.edit_message(_ORIGINAL, **edit_arguments(each)), message
    )
    return edited.id
