"""Showing a timeout to its channel: by the interaction's token, else by posting, else not yet.

It is best effort, because the round is saved already and the next press shows it anyway.
"""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple, cast

import discord

from bot.chat.metrics import Metrics
from bot.chat.sending import SEND_ERRORS, arguments, describe
from bot.service.timeouts import Expired
from bot.text.message import Message
from bot.text.rounds import round_message, turn_message

log = logging.getLogger(__name__)

MAX_QUEUED = 20_000
# Discord allows a bot 50 requests a second over all its processes. Token calls are exempt.
POSTS_PER_SECOND = 25
_SENDERS = 16
# Discord's name for an interaction's own message, which goes where an id would.
_ORIGINAL = cast(int, "@original")


class _Notice(NamedTuple):
    round_id: int
    channel_id: int
    token: str | None
    message: Message


class Announcer:
    def __init__(self, client: discord.AutoShardedClient, metrics: Metrics) -> None:
        self._client = client
        self._metrics = metrics
        # Two queues, so that waiting for a turn to post never holds up a token's edit.
        self._edits: asyncio.Queue[_Notice] = asyncio.Queue(MAX_QUEUED)
        self._posts: asyncio.Queue[_Notice] = asyncio.Queue(MAX_QUEUED)
        self._pace = asyncio.Lock()

    def announce(self, expired: Expired) -> None:
        row = expired.shown.round.row
        notice = _Notice(
            row.id, row.channel_id, expired.token, round_message(expired.shown, whole=True)
        )
        with suppress(asyncio.QueueFull):
            (self._edits if notice.token else self._posts).put_nowait(notice)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as senders:
            for _ in range(_SENDERS):
                senders.create_task(self._work_through(self._edits))
                senders.create_task(self._work_through(self._posts))

    async def finish(self) -> None:
        await self._edits.join()
        await self._posts.join()

    async def _work_through(self, notices: asyncio.Queue[_Notice]) -> None:
        while True:
            notice = await notices.get()
            try:
                await (self._edit(notice, notice.token) if notice.token else self._post(notice))
            except SEND_ERRORS as error:
                self._metrics.reply_errors += 1
                log.warning(
                    "Could not show round %d's timeout (%s)", notice.round_id, describe(error)
                )
            except Exception:
                self._metrics.internal_errors += 1
                log.exception("Could not show round %d's timeout", notice.round_id)
            finally:
                notices.task_done()

    async def _edit(self, notice: _Notice, token: str) -> None:
        webhook = discord.Webhook.partial(
            self._client.application_id or 0, token, client=self._client
        )
        try:
            await webhook.edit_message(_ORIGINAL, **arguments(notice.message))
        except SEND_ERRORS:
            with suppress(asyncio.QueueFull):
                self._posts.put_nowait(notice._replace(token=None))
            return
        if notice.message.ping:  # An edit notifies nobody.
            await webhook.send(**arguments(turn_message(notice.message.ping)), wait=True)

    async def _post(self, notice: _Notice) -> None:
        share_of_shards = max(1, len(self._client.shards)) / (self._client.shard_count or 1)
        async with self._pace:
            await asyncio.sleep(1 / (POSTS_PER_SECOND * share_of_shards))
        channel = self._client.get_partial_messageable(notice.channel_id)
        await channel.send(**arguments(notice.message))
