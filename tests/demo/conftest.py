import asyncio
import itertools
import os
import socket
from contextlib import AsyncExitStack, aclosing

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.server import serving
from bot.store import open_store
from tests.demo.browser import BROWSER

NO_BROWSER = "The demo's page is not tested: Chromium is not installed (see docs/development.md)"


@pytest.fixture
async def store(tmp_path):
    async with aclosing(open_store(f"sqlite:///{tmp_path}/demo.db")) as store:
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
async def demo(listener, transactions, running, monkeypatch):
    """The demo in this process, where a test can stack the deck and move the clock."""
    monkeypatch.setattr("bot.app.display.PICTURE_SECONDS", 30)
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))
    yield await running.enter_async_context(serving(listener, transactions))
    await running.aclose()


@pytest.fixture
def let_pass(demo, clock):
    async def let_pass(seconds):
        clock.now += seconds
        await demo.runtime.scheduler.sweep()
        await demo.runtime.outbox.finish()

    return let_pass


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


@pytest.fixture
def chromium():
    if BROWSER is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
    return BROWSER


@pytest.fixture
async def browser(chromium):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        yield browser
        await browser.close()


@pytest.fixture
async def open_page(browser, demo, address):
    """No page may raise an error, or ask anything of another address."""
    problems = []

    def note_request(request):
        if not request.url.startswith((address, "data:")):
            problems.append(request.url)

    async def open_page(query="", **options):
        context = await browser.new_context(**options)
        context.on("request", note_request)
        context.on("weberror", lambda error: problems.append(error.error))
        page = await context.new_page()
        await page.goto(f"{address}/{query}")
        await expect(page.locator("#starters button").first).to_be_attached()
        return page

    yield open_page
    assert problems == []
