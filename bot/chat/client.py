"""The discord.py client: it passes events on, and owns the tasks that run beside them."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat.announcer import Announcer
from bot.chat.commands import add_commands
from bot.chat.front import Front
from bot.chat.gate import Gate
from bot.chat.login import invite_link
from bot.chat.presses import on_press
from bot.chat.registration import register
from bot.chat.upkeep import Upkeep
from bot.config import Config
from bot.service import startup
from bot.service.desk import Desk, Unavailable
from bot.text import refusals

log = logging.getLogger(__name__)

# Hosts kill a process 30 s after asking it to stop.
_FINISH_SECONDS = 22
_REGISTER_WAIT_SECONDS = 3


class Client(discord.AutoShardedClient):
    def __init__(self, config: Config, desk: Desk) -> None:
        shards: dict[str, Any] = {"shard_count": config.shard_count, "shard_ids": config.shard_ids}
        super().__init__(
            intents=discord.Intents.none(),  # An interaction carries all that the bot reads.
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self._config = config
        self._tasks: list[asyncio.Task[None]] = []
        self.front = Front(desk, Gate(config.rate_limit, desk.clock))
        self.announcer = Announcer(self, self.front.metrics)
        self.upkeep = Upkeep(desk, self.announcer, self.front.metrics)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._on_command_error)
        dev_guild = discord.Object(config.dev_guild_id) if config.dev_guild_id else None
        add_commands(self.tree, self.front, dev_guild)

    @property
    def connected(self) -> bool:
        """Whether every shard of this process is."""
        return len(self.upkeep.live_shards) == len(self.shard_ids or range(self.shard_count or 1))

    async def setup_hook(self) -> None:
        log.info("Invite the bot: %s", invite_link(self.application_id or 0))
        registering = asyncio.create_task(
            register(self.tree, self.front.desk, self._config.dev_guild_id)
        )
        self._tasks += [
            registering,
            asyncio.create_task(self.announcer.run()),
            asyncio.create_task(self.upkeep.run()),
        ]
        # Open rounds must not wait on a slow registration.
        await asyncio.wait([registering], timeout=_REGISTER_WAIT_SECONDS)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.shard_ids is not None:  # Other processes are logging in too.
            with suppress(Unavailable):
                application_id = self.application_id or 0
                wait = await self.front.desk.transact(
                    lambda tx: startup.login_delay(tx, application_id)
                )
                return await asyncio.sleep(wait)
        return await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.upkeep.shard_count = self.shard_count or 1
        self.upkeep.live_shards.add(shard_id)
        log.info("Ready to play on shard %d of %d", shard_id, self.upkeep.shard_count)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.upkeep.live_shards.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.upkeep.live_shards.discard(shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_press(self.front, interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """`Front` answers for every command that runs. This is for one that could not."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("Interaction %d failed", interaction.id, exc_info=error)
            await self.front.say(interaction, refusals.FAULT)
        else:
            log.warning("Interaction %d: %s", interaction.id, type(error).__name__)
            await self.front.say(interaction, refusals.OUTDATED_COMMAND)

    async def finish(self) -> None:
        """Stop listening and answer what is in hand. It comes before `close`, which ends HTTP."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_FINISH_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                await self.front.finish()
                await self.upkeep.finish()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.front.coach.close()
