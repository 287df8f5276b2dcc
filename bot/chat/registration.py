"""Sending the slash commands to Discord: from one process, and only when it lacks them."""

import asyncio
import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.app.commands import COMMANDS
from bot.chat.sending import SEND_ERRORS, describe
from bot.service.admin import startup
from bot.service.transactions import Transactions, Unavailable

log = logging.getLogger(__name__)

_RECHECK_SECONDS = 5
_RETRY_SECONDS = 60


async def register(
    tree: app_commands.CommandTree, transactions: Transactions, dev_guild_id: int | None
) -> None:
    """Returns once the commands are registered, by this process or another."""
    while True:
        try:
            if await _attempt(tree, transactions, dev_guild_id or startup.EVERYWHERE):
                return
            await asyncio.sleep(_RECHECK_SECONDS)
        except (*SEND_ERRORS, Unavailable) as error:
            log.warning("Could not register the commands (%s); trying again soon", describe(error))
            await asyncio.sleep(_RETRY_SECONDS)


async def missing_commands(tree: app_commands.CommandTree, place: int) -> list[str]:
    """Discord can lose them behind the database's back, as when the bot is kicked and invited."""
    try:
        listed = {command.name for command in await tree.fetch_commands(guild=_guild(place))}
    except (discord.Forbidden, discord.NotFound):  # The bot is not in that server.
        listed = set()
    return [command.name for command in COMMANDS if command.name not in listed]


async def _attempt(tree: app_commands.CommandTree, transactions: Transactions, home: int) -> bool:
    application_id = tree.client.application_id or 0
    definitions = [command.to_dict(tree) for command in tree.get_commands(guild=_guild(home))]
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
    # In this order, what another process has only just sent is not taken for lost.
    was_sent = await transactions.run(lambda tx: startup.was_sent(tx, application_id, home))
    lost = was_sent and bool(await missing_commands(tree, home))
    plan = await transactions.run(
        lambda tx: startup.claim(tx, application_id, home, digest, lost=lost), (startup.LOCK,)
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
            await transactions.run(lambda tx: startup.report(tx, application_id, plan, reached))
    if home in reached:
        where = f"server {home}" if home else "every server"
        log.info("Registered %d commands for %s", len(definitions), where)
    return not plan.claimed_by_another


def _guild(place: int) -> discord.Object | None:
    return None if place == startup.EVERYWHERE else discord.Object(place)
