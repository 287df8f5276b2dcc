import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import discord.gateway as discord_gateway
import discord.http as discord_http
import pytest
import yarl

from bot.app.clock import Clock
from bot.chat.client import Client
from bot.config import Config
from tests.standin import payloads
from tests.standin.member import MANAGE_SERVER


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """A busy machine must not turn a picture into text."""
    monkeypatch.setattr("bot.app.display.PICTURE_SECONDS", 30)


@pytest.fixture
def config():
    return Config()


@pytest.fixture
async def connect(discord, transactions, config, monkeypatch):
    """Starts real clients in this process, where a test can stack the deck and move the clock."""
    monkeypatch.setattr(discord_http.Route, "BASE", f"{discord.url}/api")
    gateway = yarl.URL(discord.url).with_scheme("ws")
    monkeypatch.setattr(discord_gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)

    @asynccontextmanager
    async def running():
        async with Client(config, transactions, Clock()) as client:
            task = asyncio.create_task(client.start(payloads.TOKEN))
            await client.wait_for("shard_connect", timeout=30)
            yield client
            task.cancel()
            await client.finish()

    async with AsyncExitStack() as clients:
        yield lambda: clients.enter_async_context(running())


@pytest.fixture
async def client(connect):
    return await connect()


@pytest.fixture
def let_pass(client, clock, transactions, monkeypatch):
    """Moves the clock on with the bot up all the while, and waits for what that sets off."""
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))

    async def let_pass(seconds):
        clock.now += seconds
        scheduler = client.runtime.scheduler
        await scheduler.sweep()
        while scheduler._acting:  # A sweep does not wait for what a busy machine is slow over.
            await asyncio.gather(*scheduler._acting.values())
            await scheduler.sweep()
        await client.runtime.outbox.finish()

    return let_pass


@pytest.fixture
async def in_code_blocks(client, ann):
    """The server has chosen the exact layout."""
    await ann.but(id=99, permissions=MANAGE_SERVER).command("settings", layout="exact")
