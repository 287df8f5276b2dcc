"""Sending the slash commands to Discord: from one process, and only when it lacks them."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Collection, Iterable

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.app.commands import COMMANDS
from bot.chat.interactions import TopCommand
from bot.chat.sending import SEND_ERRORS, describe
from bot.model.languages import ENGLISH, spoken
from bot.service import locks, startup
from bot.service.transactions import Transactions, Unavailable
from bot.text.reader import Reader

_DESCRIPTIONS = (Where.command_description, Where.group_description, Where.parameter_description)
log = logging.getLogger(__name__)

_RECHECK_SECONDS = 5
_RETRY_SECONDS = 60
DEV_GUILD_IGNORED = (
    "DEV_GUILD_ID is ignored, because other servers use this application and would lose its "
    "commands. Unset it, or develop with an application of your own"
)


class Translator(app_commands.Translator):
    """Names of commands and options are the same everywhere."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        reader = Reader(spoken(locale.value))
        if reader.language == ENGLISH:
            return None
        if context.location is Where.choice_name:
            return reader.choice(string.message)
        return reader.say(string.message) if context.location in _DESCRIPTIONS else None


class Registration:
    def __init__(self, tree: app_commands.CommandTree, transactions: Transactions) -> None:
        self.command_ids: dict[str, int] = {}  # filled once Discord has named them
        self._tree = tree
        self._transactions = transactions
        self._home = startup.EVERYWHERE

    @property
    def is_global(self) -> bool:
        return self._home == startup.EVERYWHERE

    async def add(self, commands: Iterable[TopCommand], dev_guild_id: int | None) -> None:
        """Put the commands into the tree, for the place where they belong."""
        self._home = await choose_place(self._tree, dev_guild_id, self._transactions)
        if dev_guild_id and self._home == startup.EVERYWHERE:
            log.warning(DEV_GUILD_IGNORED)
        for command in commands:
            self._tree.add_command(command, guild=_guild(self._home))

    async def run(self) -> None:
        """Returns once the commands are registered, by this process or another."""
        while True:
            try:
                if await self._attempt():
                    return
                await asyncio.sleep(_RECHECK_SECONDS)
            except (*SEND_ERRORS, Unavailable) as error:
                log.warning("Could not register the commands (%s); trying again", describe(error))
                await asyncio.sleep(_RETRY_SECONDS)

    async def _attempt(self) -> bool:
        tree, home, run = self._tree, self._home, self._transactions.run
        application_id = tree.client.application_id or 0
        await tree.set_translator(translator := Translator())
        definitions = [
            await command.get_translated_payload(tree, translator)
            for command in tree.get_commands(guild=_guild(home))
        ]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        # In this order, what another process has only just sent is not taken for lost.
        was_sent = await run(lambda tx: startup.was_sent(tx, application_id, home))
        self.command_ids.update(listed := await listed_commands(tree, home))
        lost = was_sent and bool(missing_from(listed))
        plan = await run(
            lambda tx: startup.claim(tx, application_id, home, digest, lost=lost),
            locks.REGISTRATION,
        )
        reached: set[int] = set()
        try:
            for place in sorted(plan.digests, key=lambda each: each != home):
                if not await self._send_to(place):
                    log.error("Cannot register commands in %d: invite the bot, then restart", home)
                    return True
                reached.add(place)
        finally:
            if plan.digests:
                await run(lambda tx: startup.report(tx, application_id, plan, reached))
        if home in reached:
            where = f"server {home}" if home else "every server"
            log.info("Registered %d commands for %s", len(definitions), where)
        return not plan.claimed_by_another and (was_sent or home in reached)

    async def _send_to(self, place: int) -> bool:
        try:
            sent = await self._tree.sync(guild=_guild(place))
        except (discord.Forbidden, discord.NotFound):
            return place != self._home  # A server that the bot has left needs no clearing.
        self.command_ids.update({command.name: command.id for command in sent})
        return True


async def choose_place(
    tree: app_commands.CommandTree, dev_guild_id: int | None, transactions: Transactions | None
) -> int:
    """Commands go to one place only, so moving them to a developer's server takes them from all."""
    if dev_guild_id is None:
        return startup.EVERYWHERE
    if not await listed_commands(tree, startup.EVERYWHERE):
        return dev_guild_id
    client = tree.client
    joined = {guild.id async for guild in client.fetch_guilds(limit=2, with_counts=False)}
    # A server can have the commands without the bot, and then only its play gives it away.
    others_play = transactions is not None and await transactions.read(
        lambda tx: startup.is_used_elsewhere(tx, client.application_id or 0, dev_guild_id)
    )
    return startup.EVERYWHERE if others_play or joined - {dev_guild_id} else dev_guild_id


async def listed_commands(tree: app_commands.CommandTree, place: int) -> dict[str, int]:
    """Discord can lose them behind the database's back, as when the bot is kicked and invited."""
    try:
        return {each.name: each.id for each in await tree.fetch_commands(guild=_guild(place))}
    except (discord.Forbidden, discord.NotFound):  # The bot is not in that server.
        return {}


def missing_from(listed: Collection[str]) -> list[str]:
    names = dict.fromkeys(command.name.split()[0] for command in COMMANDS)
    return [name for name in names if name not in listed]


def _guild(place: int) -> discord.Object | None:
    return None if place == startup.EVERYWHERE else discord.Object(place)
