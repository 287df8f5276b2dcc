"""A server's settings, and a member's data."""

from typing import Any, Literal

from discord import Interaction, app_commands
from discord.app_commands import Command

from bot.chat.front import Front
from bot.chat.reply import Style
from bot.service import retention
from bot.service.context import Caller
from bot.service.settings import change
from bot.text import guides
from bot.text.message import Message


def commands(front: Front) -> list[Command[Any, ..., None]]:
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        game="What a plain /deal plays",
        classic_aces="What an ace counts in classic rounds",
        duel_aces="What an ace counts in duels",
        decks="Casino: decks in the shoe, 1 to 8",
        soft_17="Casino: what the dealer does on a soft 17",
        blackjack_pays="Casino: what a blackjack wins",
        double_after_split="Casino: whether a split hand may double",
        surrender="Casino: whether a player may surrender",
        betting="Whether rounds may be played for chips",
        min_bet="The smallest bet",
        max_bet="The largest bet",
        starting_chips="The chips in a new wallet",
        daily_chips="What /daily gives; 0 turns it off",
        hints="Whether /hint and the Hint button work",
    )
    async def settings(
        interaction: Interaction,
        game: Literal["classic", "casino"] | None = None,
        classic_aces: Literal["one", "best"] | None = None,
        duel_aces: Literal["eleven", "best"] | None = None,
        decks: int | None = None,
        soft_17: Literal["stand", "hit"] | None = None,
        blackjack_pays: Literal["3:2", "6:5", "1:1"] | None = None,
        double_after_split: bool | None = None,
        surrender: bool | None = None,
        betting: bool | None = None,
        min_bet: int | None = None,
        max_bet: int | None = None,
        starting_chips: int | None = None,
        daily_chips: int | None = None,
        hints: bool | None = None,
    ) -> None:
        """Show or change this server's rules and chips"""
        changes = dict(iter(interaction.namespace))  # The options that were given, by name.
        # A server can open any command to anyone, so the permission is checked here too.
        permissions = interaction.permissions
        allowed = permissions.manage_guild or permissions.administrator

        async def compose(caller: Caller) -> Message:
            current = await front.desk.perform(caller, change, changes, manages_server=allowed)
            return guides.settings_message(current, changed=bool(changes))

        await front.answer(interaction, Style.PRIVATE, compose)

    @app_commands.command()
    async def forget(interaction: Interaction) -> None:
        """Delete everything that the bot stores about you"""

        async def compose(caller: Caller) -> Message:
            await front.desk.perform(caller, retention.require_no_open_round)
            return guides.forget_question(caller.user_id)

        await front.answer(interaction, Style.PRIVATE, compose)

    return [settings, forget]
