import asyncio

import discord.gateway as discord_gateway
import discord.http as discord_http
import pytest
import yarl

from bot.chat.client import Client
from bot.config import Config
from tests.standin import payloads


@pytest.fixture
def config():
    return Config()


@pytest.fixture
async def client(discord, desk, config, monkeypatch):
    """The real client in this process, where a test can stack the deck and move the clock."""
    monkeypatch.setattr(discord_http.Route, "BASE", f"{discord.url}/api")
    gateway = yarl.URL(discord.url).with_scheme("ws")
    monkeypatch.setattr(discord_gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    async with Client(config, desk) as client:
        running = asyncio.create_task(client.start(payloads.TOKEN))
        await client.wait_for("shard_connect", timeout=30)
        yield client
        running.cancel()
        await client.finish()


@pytest.fixture
def let_pass(client, clock, desk, monkeypatch):
    """Moves the clock on with the bot up all the while, and waits for what that sets off."""
    monkeypatch.setattr("bot.service.timeouts.OUTAGE_SECONDS", float("inf"))

    async def let_pass(seconds):
        clock.now += seconds
        await client.upkeep.sweep()
        await client.announcer.finish()

    return let_pass
