import asyncio
import itertools
import socket
from contextlib import AsyncExitStack, aclosing

import aiohttp
import pytest

from bot.demo.server import serving
from bot.store import open_store
from tests.databases import migrated_file


@pytest.fixture
async def store(tmp_path):
    async with aclosing(open_store(migrated_file(tmp_path))) as store:
        yield store


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def address(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
async def running():
    """Closing this stops the demo."""
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def demo(listener, transactions, running, monkeypatch, odds_in_this_process):
    """The demo in this process, where a test can stack the deck and move the clock."""
    monkeypatch.setattr("bot.app.display.PICTURE_SECONDS", 30)
    yield await running.enter_async_context(serving(listener, transactions))
    await running.aclose()


@pytest.fixture
def let_pass(demo):
    return demo.skip


class Socket:
    """A page's socket, with no browser around it."""

    def __init__(self, connection):
        self.connection, self.heard, self._numbers = connection, [], itertools.count()

    async def ask(self, kind, **request):
        number = next(self._numbers)
        await self.connection.send_json(request | {"type": kind, "number": number})
        async with asyncio.timeout(60):
            while (event := await self.connection.receive_json()).get("number") != number:
                self.heard.append(event)
        return event

    async def become(self, handle):
        await self.ask("become", handle=handle)
        self.welcome = self.heard[-1]
        self.channels = {each["name"]: each["id"] for each in self.welcome["channels"]}
        return self

    async def type(self, line, channel="cards"):
        """Returns the post that it brings, or else the mistake."""
        done = await self.ask("type", channel=self.channels[channel], line=line)
        return done.get("error") or next(e for e in reversed(self.heard) if e["type"] == "post")

    async def suggest(self, line, channel="cards"):
        return await self.ask("suggest", channel=self.channels[channel], line=line)


@pytest.fixture
async def sign_in(demo, address):
    async with aiohttp.ClientSession() as session:

        async def sign_in(handle):
            connection = await session.ws_connect(f"{address}/socket", max_msg_size=0)
            return await Socket(connection).become(handle)

        yield sign_in
