"""Chips, statistics and the leaderboard."""

from typing import Any

from discord import Interaction, User, app_commands
from discord.app_commands import Command

from bot.chat.front import Front
from bot.chat.reply import Style
from bot.service import chips, standings
from bot.service.context import Caller
from bot.text import standings as text
from bot.text.message import Message


def commands(front: Front) -> list[Command[Any, ..., None]]:
    perform = front.desk.perform

    @app_commands.command()
    @app_commands.describe(member="Whose balance; yours if left out")
    async def balance(interaction: Interaction, member: User | None = None) -> None:
        """Show how many play chips a member has"""
        user_id = (member or interaction.user).id

        async def compose(caller: Caller) -> Message:
            return text.balance_message(user_id, await perform(caller, chips.balance, user_id))

        await front.answer(interaction, Style.PUBLIC, compose)

    @app_commands.command()
    async def daily(interaction: Interaction) -> None:
        """Collect today's free play chips"""

        async def compose(caller: Caller) -> Message:
            return text.daily_message(caller.user_id, await perform(caller, chips.daily))

        await front.answer(interaction, Style.PUBLIC, compose)

    @app_commands.command()
    @app_commands.describe(member="Whose statistics; yours if left out")
    async def stats(interaction: Interaction, member: User | None = None) -> None:
        """Show a member's wins, losses, streaks and recent balances"""
        user_id = (member or interaction.user).id

        async def compose(caller: Caller) -> Message:
            return text.stats_message(await perform(caller, standings.stats, user_id))

        await front.answer(interaction, Style.PUBLIC, compose)

    @app_commands.command()
    @app_commands.describe(by="Rank by chips or by wins")
    async def leaderboard(interaction: Interaction, by: standings.Ranking = "chips") -> None:
        """Show this server's top ten, and your own rank"""

        async def compose(caller: Caller) -> Message:
            return text.leaderboard_message(await perform(caller, standings.leaderboard, by))

        await front.answer(interaction, Style.PUBLIC, compose)

    return [balance, daily, stats, leaderboard]
