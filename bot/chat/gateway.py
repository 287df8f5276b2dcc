"""What discord.py leaves to a bot on the gateway: pacing its logins, and surviving a bad event."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat.sending import SEND_ERRORS
from bot.service.admin import startup
from bot.service.transactions import Transactions, Unavailable

log = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
# Past 1,000 logins in a day, Discord resets the bot's token. Failing shards may spend this many.
_DAILY_RETRIES = 400
# What is left of Discord's own count is never spent below this, which is kept for the owner.
_SPARE_LOGINS = 50
# discord.py reconnects one shard at a time, so a longer wait must not be spent in its hook.
_LONGEST_WAIT_IN_HOOK = 20


class Backoff:
    """When each shard may next log in. The pause doubles while its sessions keep ending early."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[float, float]] = {}  # its last login, and the pause after it

    def wait(self, shard_id: int, now: float) -> float:
        logged_in_at, pause = self._last.get(shard_id, (now, 0))
        return max(0, logged_in_at + pause - now)

    def note_login(self, shard_id: int, shard_count: int, now: float) -> None:
        longest = _DAY / _DAILY_RETRIES * shard_count
        logged_in_at, pause = self._last.get(shard_id, (now, 0))
        if now - logged_in_at > 3 * longest:
            pause = 0
        # With more shards each must slow down sooner, or the first few tries would spend the day's.
        longer = max(2, shard_count) * pause or startup.LOGIN_GAP_SECONDS
        self._last[shard_id] = (now, min(longer, longest))


class Logins:
    def __init__(self, client: discord.AutoShardedClient, transactions: Transactions) -> None:
        self._client = client
        self._transactions = transactions
        self._backoff = Backoff()
        self._last_login = float("-inf")
        self._later: dict[int, asyncio.Task[None]] = {}

    async def wait_for_turn(self, shard_id: int) -> None:
        """For `before_identify_hook`."""
        wait = self._backoff.wait(shard_id, time.monotonic()) or await self._wait_for_allowance()
        if wait > _LONGEST_WAIT_IN_HOOK:
            log.warning("Shard %d waits %d s to log in, to save the day's logins", shard_id, wait)
            if shard := self._client.get_shard(shard_id):
                self._later[shard_id] = asyncio.create_task(_reconnect(shard, wait))
                raise asyncio.CancelledError  # The one way to make discord.py drop an attempt.
        await asyncio.sleep(wait)
        await asyncio.sleep(await self._gap_after_other_shards())
        self._last_login = time.monotonic()
        self._backoff.note_login(shard_id, self._client.shard_count or 1, self._last_login)

    def stop(self) -> None:
        for task in self._later.values():
            task.cancel()

    async def _wait_for_allowance(self) -> float:
        """Discord's count covers other processes and earlier starts too."""
        with suppress(*SEND_ERRORS, discord.GatewayNotFound):
            allowance = await self._client.fetch_session_start_limits()
            if allowance.remaining <= _SPARE_LOGINS:
                return allowance.reset_after / 1000
        return 0

    async def _gap_after_other_shards(self) -> float:
        if self._client.shard_ids is not None:  # Other processes are logging in too.
            with suppress(Unavailable):
                application_id = self._client.application_id or 0
                shard_count = self._client.shard_count or 1
                return await self._transactions.run(
                    lambda tx: startup.login_delay(tx, application_id, shard_count)
                )
        return max(0, self._last_login + startup.LOGIN_GAP_SECONDS - time.monotonic())


async def _reconnect(shard: discord.ShardInfo, wait: float) -> None:
    await asyncio.sleep(wait)
    await shard.reconnect()


def survive_bad_events(client: discord.Client) -> None:
    """An event that discord.py cannot parse would close every shard. It has no hook for this."""

    def guarded(name: str, parse: Callable[[Any], None], data: Any) -> None:
        try:
            parse(data)
        except Exception as error:  # noqa: BLE001 - whatever it is, it concerns this event alone
            log.warning("Skipped an event that discord.py cannot read: %s (%r)", name, error)

    parsers = client._connection.parsers
    for name in parsers.keys() - {"READY", "RESUMED"}:  # Without these two there is no session.
        parsers[name] = partial(guarded, name, parsers[name])
