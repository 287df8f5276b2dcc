"""The slash commands. discord.py reads each one's description from its docstring."""

from discord import Object, app_commands

from bot.chat.commands import games, insight, server, standings
from bot.chat.front import Front


def add_commands(tree: app_commands.CommandTree, front: Front, guild: Object | None) -> None:
    for module in (games, standings, insight, server):
        for command in module.commands(front):
            tree.add_command(command, guild=guild)
