"""Routing a button's press by its id alone, so that it works after any restart."""

from collections.abc import Callable

import discord

from bot.chat.front import Front
from bot.chat.reply import Style
from bot.engine import Move
from bot.service import dealing, duels, hints, moves, refusals, retention, tables
from bot.service.context import Caller, Tx
from bot.service.round import Shown
from bot.text import guides
from bot.text.message import Action, Message, Press
from bot.text.refusals import refusal_message

# What opens a round for several players is a new message: the others have yet to read the last
# result, and Discord notifies nobody of an edit.
_ROUND_ACTIONS: dict[Action, tuple[Callable[[Tx, Caller, int], Shown], Style]] = {
    Action.PLAY_AGAIN: (dealing.play_again, Style.EDIT),
    Action.ACCEPT: (duels.accept, Style.EDIT),
    Action.DECLINE: (duels.decline, Style.EDIT),
    Action.REMATCH: (duels.rematch, Style.PUBLIC),
    Action.JOIN: (tables.join, Style.EDIT),
    Action.LEAVE: (tables.leave, Style.EDIT),
    Action.START: (tables.start, Style.EDIT),
    Action.NEXT_TABLE: (tables.play_again, Style.PUBLIC),
}


async def on_press(front: Front, interaction: discord.Interaction) -> None:
    async def forget(caller: Caller) -> Message:
        await front.desk.perform(caller, retention.forget)
        return guides.FORGOTTEN

    match Press.parse(interaction.custom_id or ""):
        case Press(round_id, position, Move() as move):
            await front.play(interaction, Style.EDIT, moves.by_button, round_id, position, move)
        case Press(round_id, position, Action.HINT):
            await front.play(interaction, Style.EDIT, hints.by_button, round_id, position)
        case Press(round_id, _, Action() as action) if action in _ROUND_ACTIONS:
            use_case, style = _ROUND_ACTIONS[action]
            await front.play(interaction, style, use_case, round_id)
        case Press(user_id, _, Action.FORGET) if user_id == interaction.user.id:
            await front.answer(interaction, Style.EDIT, forget)
        case _:
            await front.say(interaction, refusal_message(refusals.UnknownButton()))
