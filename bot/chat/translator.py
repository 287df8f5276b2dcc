"""The commands' descriptions and choices in each language, for when they are registered."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.model.languages import ENGLISH, spoken
from bot.text.reader import Reader

_DESCRIPTIONS = (Where.command_description, Where.group_description, Where.parameter_description)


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
