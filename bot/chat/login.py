"""Logging in to Discord, and what to tell the owner when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import discord

from bot.chat.registration import listed_commands, missing_from
from bot.chat.sending import SEND_ERRORS, describe
from bot.config import CannotStart

_BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN: copy a new one from "
    "https://discord.com/developers/applications (your application, Bot, Reset Token)"
)
_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord rejected the shard: check SHARD_COUNT and SHARD_IDS",
    4011: "Discord requires more shards: raise SHARD_COUNT, or remove it",
}

# The bot has no use for voice, whose missing libraries discord.py warns of.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Application(NamedTuple):
    id: int
    name: str
    invite_link: str
    has_endpoint_url: bool
    missing_commands: list[str]


def invite_link(application_id: int) -> str:
    # Replies need no permission. These let the bot post a timeout once its token has expired.
    permissions = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True
    )
    return discord.utils.oauth_url(application_id, permissions=permissions)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise CannotStart(_BAD_TOKEN) from error
    except (discord.ConnectionClosed, discord.PrivilegedIntentsRequired) as error:
        code = getattr(error, "code", 4014)
        unknown = f"Discord closed the connection with code {code}: upgrade the bot"
        raise CannotStart(_CLOSE_CODES.get(code, unknown)) from error
    except (*SEND_ERRORS, discord.GatewayNotFound) as error:
        raise CannotStart(
            f"Cannot reach Discord ({describe(error)}): check the network, then start again"
        ) from error


async def look_up_application(token: str, commands_place: int) -> Application:
    """Tests the token without opening the gateway, so it spends none of the day's logins."""
    with explained():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            info = client.application or await client.application_info()
            tree = discord.app_commands.CommandTree(client)
            return Application(
                info.id,
                info.name,
                invite_link(info.id),
                bool(info.interactions_endpoint_url),
                missing_from(await listed_commands(tree, commands_place)),
            )


async def servers_joined(token: str) -> set[int]:
    with explained():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
