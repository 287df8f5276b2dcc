"""A `Message` as discord.py's arguments, and Discord's failures as one line."""

from typing import Any

import aiohttp
import discord

from bot.text.message import Message, Tone

# Connection errors escape from discord.py as they are.
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_STYLES = {
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.DANGER: discord.ButtonStyle.danger,
}


def arguments(message: Message) -> dict[str, Any]:
    view = discord.ui.View(timeout=None)
    for label, press, tone in message.buttons:
        view.add_item(discord.ui.Button(label=label, custom_id=str(press), style=_STYLES[tone]))
    # discord.py keeps every live view for ever. Presses are routed by their id instead.
    view.stop()
    parts: dict[str, Any] = {"content": message.content, "view": view}
    if message.ping:
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            roles=False,
            users=[discord.Object(message.ping.user_id)],
            replied_user=False,
        )
    return parts


def edit_arguments(message: Message) -> dict[str, Any]:
    return arguments(message)


def describe(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {' '.join(error.text.split())[:120]}"
    return type(error).__name__  # Its text may hold a URL with a token in it.
