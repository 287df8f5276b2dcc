"""Sending the slash commands to Discord: from one process, and only when they have changed."""

import asyncio
import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.chat.sending import SEND_ERRORS, describe
from bot.service import startup
from bot.service.desk import Desk, Unavailable

log = logging.getLogger(__name__)

_RECHECK_SECONDS = 5
_RETRY_SECONDS = 60


async def register(tree: app_commands.CommandTree, desk: Desk, dev_guild_id: int | None) -> None:
    """Returns once the commands are registered, by this process or another."""
    while True:
        try:
            if await _attempt(tree, desk, dev_guild_id or startup.EVERYWHERE):
                return
            await asyncio.sleep(_RECHECK_SECONDS)
        except (*SEND_ERRORS, Unavailable) as error:
            log.warning("Could not register the commands (%s); trying again soon", describe(error))
            await asyncio.sleep(_RETRY_SECONDS)


async def _attempt(tree: app_commands.CommandTree, desk: Desk, home: int) -> bool:
    application_id = tree.client.application_id or 0
    definitions = [command.to_dict(tree) for command in tree.get_commands(guild=_guild(home))]
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    plan = await desk.transact(
        lambda tx: startup.claim(tx, application_id, home, digest), (startup.LOCK,)
    )
    reached: set[int] = set()
    try:
        for place in sorted(plan.digests, key=lambda each: each != home):
            try:
                await tree.sync(guild=_guild(place))
            except (discord.Forbidden, discord.NotFound):
                # A server that the bot has left needs no clearing.
                if place == home:
                    log.error("Cannot register commands in %d: invite the bot, then restart", home)
                    return True
            reached.add(place)
    finally:
        if plan.digests:
            await desk.transact(lambda tx: startup.report(tx, application_id, plan, reached))
    if home in reached:
        where = f"server {home}" if home else "every server"
        log.info("Registered %d commands for %s", len(definitions), where)
    return not plan.claimed_by_another


def _guild(place: int) -> discord.Object | None:
    return None if place == startup.EVERYWHERE else discord.Object(place)
