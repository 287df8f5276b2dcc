"""Reaching Discord and logging in, and what to tell the owner when that fails."""

import ssl
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import discord

from bot.chat.sending import SEND_ERRORS, describe
from bot.config import BadConfig, CannotStart, Config, wiped_disks
from bot.model.help import Application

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


def invite_link(application_id: int, *, manage_roles: bool = False) -> str:
    # Replies need no permission. These let the bot post a timeout once its token has expired.
    permissions = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True
    )
    permissions.manage_roles = manage_roles
    return discord.utils.oauth_url(application_id, permissions=permissions)


def install_link(application: discord.AppInfo) -> str | None:
    """With this a member adds the app to their own account, if the application allows that."""
    if application.user_integration_config is None:
        return None
    link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def any_chat_advice(application: discord.AppInfo, *, is_global: bool) -> str:
    if not is_global:
        return "To let members play in any chat, unset DEV_GUILD_ID"
    if link := install_link(application):
        return f"To play in any chat, add the app to your account: {link}"
    return (
        "To let members play in any chat, switch on User Install at "
        "https://discord.com/developers/applications (your application, Installation), then restart"
    )


def refuse_an_endpoint_url(application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        raise CannotStart(
            "The application has an Interactions Endpoint URL, so Discord would send the bot no "
            "command: clear it at https://discord.com/developers/applications (your application, "
            "General Information), then start again"
        )


def describe_application(
    application: discord.AppInfo, config: Config, *, is_global: bool
) -> Application:
    # A team's application is owned by a made-up user, whom nobody can write to.
    owner = application.team.owner if application.team else application.owner
    return Application(
        application.id,
        owner.id if owner else None,
        owner.name if owner else None,
        application.privacy_policy_url,
        wiped_disks.backup_days(config),
        install_link(application) if is_global else None,
        invite_link(application.id, manage_roles=True),
    )


@contextmanager
def explained(config: Config) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise CannotStart(_BAD_TOKEN) from error
    except (discord.ConnectionClosed, discord.PrivilegedIntentsRequired) as error:
        code = getattr(error, "code", 4014)
        unknown = f"Discord closed the connection with code {code}: upgrade the bot"
        raise CannotStart(_CLOSE_CODES.get(code, unknown)) from error
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "it is not trusted")
        raise CannotStart(
            f"Discord's certificate cannot be verified ({cause}): check this computer's date, and "
            "update its root certificates (install the bot's latest certifi). If a proxy or an "
            "antivirus program inspects HTTPS, set SSL_CERT_FILE to its certificate"
        ) from error
    except (*SEND_ERRORS, discord.GatewayNotFound) as error:
        suspect = "the proxy in HTTPS_PROXY" if proxy(config) else "the network"
        raise CannotStart(
            f"Cannot reach Discord ({describe(error)}): check {suspect}, then start again"
        ) from error


@asynccontextmanager
async def logged_in(config: Config, token: str) -> AsyncIterator[discord.Client]:
    """Give a client that never opens the gateway, and so spends none of the day's logins."""
    client = discord.Client(intents=discord.Intents.none(), **client_options(config))
    with explained(config):
        async with client:
            await client.login(token)
            yield client


async def servers_joined(client: discord.Client) -> set[int]:
    return {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}


def client_options(config: Config) -> dict[str, Any]:
    """Give the arguments for a client or an HTTP session. It must be called in the event loop."""
    context = _tls_context(config.ssl_cert_file)
    # The event loop that PostgreSQL needs on Windows can watch only 512 sockets.
    limit = 450 if sys.platform == "win32" else 0
    return {"connector": aiohttp.TCPConnector(limit=limit, ssl=context), "proxy": proxy(config)}


@cache  # Reading the roots holds up the event loop for a tenth of a second.
def _tls_context(own_roots: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context()
    # A Python from python.org on macOS has no roots of its own, and an old system's have expired.
    context.load_verify_locations(certifi.where())
    if own_roots and own_roots.is_file():  # It may be another program's.
        context.load_verify_locations(own_roots)
    return context


def proxy(config: Config) -> str | None:
    address = getproxies().get("https") or config.https_proxy
    if not address or proxy_bypass("discord.com"):
        return None
    if "://" not in address:
        return f"http://{address}"
    if not address.lower().startswith(("http://", "https://")):
        raise BadConfig("HTTPS_PROXY must be an HTTP proxy, such as http://proxy.example:3128")
    return address
