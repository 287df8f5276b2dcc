"""Starting a round, and moving in it."""

from typing import Any, Literal

from discord import Interaction, User, app_commands
from discord.app_commands import Command

from bot.chat.front import Front
from bot.chat.reply import Style
from bot.engine import Aces, GameName, Move
from bot.service import dealing, duels, moves, tables

_MOVES = {
    Move.HIT: "Take another card",
    Move.STAND: "Keep your hand and end your turn",
    Move.DOUBLE: "Casino: double your bet and take one last card",
    Move.SPLIT: "Casino: play a pair as two hands, with a second bet",
    Move.SURRENDER: "Casino: give up the hand and get half your bet back",
}


def commands(front: Front) -> list[Command[Any, ..., None]]:
    # A bet has no range here: Discord would refuse it without naming the server's real limits.
    @app_commands.command()
    @app_commands.describe(
        scope="A round of your own, or one in which anyone in the channel may move",
        rules="Classic (the dealer shows both cards) or casino (real blackjack)",
        aces="Classic: an ace counts one, or the best of 1 and 11",
        bet="Play chips to stake; implies casino rules",
    )
    async def deal(
        interaction: Interaction,
        scope: Literal["me", "channel"] = "me",
        rules: Literal["classic", "casino"] | None = None,
        aces: Literal["one", "best"] | None = None,
        bet: int | None = None,
    ) -> None:
        """Play a round of blackjack, or see your open round again"""
        await front.play(
            interaction,
            Style.PUBLIC,
            dealing.deal,
            shared=scope == "channel",
            game=GameName(rules) if rules else None,
            aces=Aces(aces) if aces else None,
            bet=bet,
        )

    @app_commands.command()
    @app_commands.describe(
        opponent="Whom to challenge; leave it out and anyone may accept",
        aces="An ace counts eleven, or the best of 1 and 11",
        bet="Play chips that each of you stakes; the winner takes both",
    )
    async def duel(
        interaction: Interaction,
        opponent: User | None = None,
        aces: Literal["eleven", "best"] | None = None,
        bet: int | None = None,
    ) -> None:
        """Challenge a member to a game of 21"""
        await front.play(
            interaction,
            Style.PUBLIC,
            duels.challenge,
            opponent.id if opponent else None,
            opponent_is_bot=bool(opponent and opponent.bot),
            aces=Aces(aces) if aces else None,
            bet=bet,
        )

    @app_commands.command()
    @app_commands.describe(bet="Play chips to stake on your seat")
    async def table(interaction: Interaction, bet: int | None = None) -> None:
        """Open this channel's casino table for up to seven, or take a seat at it"""
        await front.play(interaction, Style.PUBLIC, tables.sit, bet)

    @app_commands.command()
    @app_commands.describe(take="True to insure, False to decline")
    async def insurance(interaction: Interaction, take: bool) -> None:
        """Casino: stake half your bet that the dealer's ace hides a ten; pays 2:1"""
        move = Move.INSURE if take else Move.NO_INSURANCE
        await front.play(interaction, Style.PUBLIC, moves.by_command, move)

    def command_for(move: Move) -> Command[Any, ..., None]:
        @app_commands.command(name=move.value, description=_MOVES[move])
        async def command(interaction: Interaction) -> None:
            await front.play(interaction, Style.PUBLIC, moves.by_command, move)

        return command

    return [deal, duel, table, insurance, *map(command_for, _MOVES)]
