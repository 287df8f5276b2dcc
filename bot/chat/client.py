"""The discord.py client, from logging in to a clean stop. It passes events on to the runtime."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack
from typing import Any

import discord
from discord import app_commands

from bot.app.clock import Clock
from bot.app.handlers import refusing
from bot.app.metrics import Metrics
from bot.app.runtime import Runtime, stop_on_signals
from bot.chat import gateway, login, timekeeping
from bot.chat.interactions import Interactions
from bot.chat.messenger import DiscordMessenger
from bot.chat.registration import Registration
from bot.chat.sending import DeadTokens
from bot.config import Config
from bot.model import refusals
from bot.model.times import born_at
from bot.service.transactions import Transactions

log = logging.getLogger(__name__)

# Hosts kill a process 30 s after asking it to stop.
_FINISH_SECONDS = 22
_REGISTER_WAIT_SECONDS = 3


class Client(discord.AutoShardedClient):
    def __init__(self, config: Config, transactions: Transactions, clock: Clock) -> None:
        shards: dict[str, Any] = {"shard_count": config.shard_count, "shard_ids": config.shard_ids}
        super().__init__(
            intents=discord.Intents.none(),  # An interaction carries all that the bot reads.
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
            **login.client_options(config),
        )
        self._config = config
        self._clock = clock
        gateway.blank_what_is_not_read(self)
        gateway.survive_bad_events(self)
        self._logins = gateway.Logins(self, transactions)
        self.metrics, dead_tokens = Metrics(), DeadTokens()
        self.messenger = DiscordMessenger(self, self.metrics, dead_tokens)
        self.runtime = Runtime(transactions, self.metrics, self.messenger, config.rate_limit)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._on_command_error)
        self._registration = Registration(self.tree, transactions)
        self._interactions = Interactions(
            self.runtime.dispatcher, self._registration.command_ids, dead_tokens
        )

    def is_connected(self) -> bool:
        """Whether every shard of this process is."""
        own_shards = self.shard_ids or range(self.shard_count or 1)
        return len(self.runtime.scheduler.live_shards) == len(own_shards)

    async def setup_hook(self) -> None:
        application = self.application
        assert application is not None
        login.refuse_an_endpoint_url(application)
        log.info("Invite the bot: %s", login.invite_link(application.id))
        await self._registration.add(self._interactions.slash_commands(), self._config.dev_guild_id)
        is_global = self._registration.is_global
        described = login.describe_application(application, self._config, is_global=is_global)
        self._interactions.application = described
        log.info("%s", login.any_chat_advice(application, is_global=is_global))
        # Discord may refuse all the commands if they ask for what the application does not allow.
        if described.install_link:
            self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = True
        registering = self.runtime.run_until_stopped(self._registration.run())
        self.runtime.start()
        self.runtime.run_until_stopped(
            timekeeping.keep_right(self._config, self._clock, self.runtime.scheduler.wake)
        )
        if self.shard_ids is None or 0 in self.shard_ids:
            self.runtime.erase_abandoned_servers(application.id)
        # Open rounds must not wait on a slow registration.
        await asyncio.wait([registering], timeout=_REGISTER_WAIT_SECONDS)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._logins.wait_for_turn(shard_id or 0)

    async def on_shard_connect(self, shard_id: int) -> None:
        await self.on_shard_resumed(shard_id)
        log.info("Ready to play on shard %d of %d", shard_id, self.shard_count or 1)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.runtime.scheduler.go_live(shard_id, self.shard_count or 1)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.runtime.scheduler.go_down(shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._clock.note_past(born_at(interaction.id))
        if interaction.custom_id is not None:
            await self._interactions.on_press(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """The dispatcher answers for every command that runs. This is for one that could not."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("Interaction %d failed", interaction.id, exc_info=error)
        else:
            log.warning("Interaction %d: %s", interaction.id, type(error).__name__)
        await self._interactions.dispatch(interaction, refusing(refusals.OutdatedCommand))

    async def finish(self) -> None:
        """Stop listening and answer what is in hand. It comes before `close`, which ends HTTP."""
        self._logins.stop()
        await self.runtime.stop(self._disconnect(), _FINISH_SECONDS)

    async def _disconnect(self) -> None:
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))


async def serve(config: Config, token: str, transactions: Transactions, clock: Clock) -> None:
    """Play until SIGTERM or SIGINT, or raise CannotStart."""
    # By default the collector would go through the moves in hand every few moves. A higher
    # threshold than this costs memory, and its longer pauses show in the slowest replies.
    gc.freeze()
    gc.set_threshold(10_000)
    stop = stop_on_signals()
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(Client(config, transactions, clock))
        if config.health_address or config.port:
            from bot.app.health import serve_health  # A web server costs memory.

            await stack.enter_async_context(
                serve_health(config, transactions, client.metrics, client.is_connected)
            )
        stack.push_async_callback(client.finish)

        running = asyncio.create_task(client.start(token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if not running.done():
            log.info("Stopping, after the moves in hand")
        # Closing the client is not enough: while shards are starting, `start` would retry for ever.
        # Nor is asking once: discord.py swallows a cancellation that comes during a reconnect.
        while running.cancel():
            await asyncio.wait([running], timeout=0.1)
        if not running.cancelled():
            with login.explained(config):
                running.result()
