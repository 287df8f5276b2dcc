"""Help, odds and proofs. Only the member who asks sees them."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Command

from bot.chat.front import Front
from bot.chat.reply import Style
from bot.service import hindsight, hints
from bot.service.context import Caller
from bot.text import guides
from bot.text.coaching import review_message
from bot.text.message import Message
from bot.text.proofs import proof_message

# Text, because Discord's integers stop at 2^53 and a round's id does not.
_ROUND = "The id at the foot of a round's message; your last finished round if left out"


def commands(front: Front) -> list[Command[Any, ..., None]]:
    @app_commands.command(name="help")
    async def help_(interaction: Interaction) -> None:
        """Learn the games and the commands"""
        await front.say(interaction, guides.HELP)

    @app_commands.command()
    async def hint(interaction: Interaction) -> None:
        """Get the exact odds of each move that you can make now"""
        await front.play(interaction, Style.PRIVATE, hints.by_command)

    @app_commands.command()
    @app_commands.rename(round_id="round")
    @app_commands.describe(round_id=_ROUND)
    async def review(interaction: Interaction, round_id: str | None = None) -> None:
        """Go through a finished round, and tell bad luck from bad play"""

        async def compose(caller: Caller) -> Message:
            decisions = await front.desk.perform(caller, hindsight.decisions, round_id)
            advices = [await front.coach.advise(each.position) for each in decisions.made]
            return review_message(decisions, advices)

        await front.answer(interaction, Style.PRIVATE, compose)

    @app_commands.command()
    @app_commands.rename(round_id="round")
    @app_commands.describe(round_id=_ROUND)
    async def verify(interaction: Interaction, round_id: str | None = None) -> None:
        """Check that a round was dealt fairly, and get the commitment of your next"""

        async def compose(caller: Caller) -> Message:
            return proof_message(await front.desk.perform(caller, hindsight.prove, round_id))

        await front.answer(interaction, Style.PRIVATE, compose)

    return [help_, hint, review, verify]
