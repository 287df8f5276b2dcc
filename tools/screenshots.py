"""Takes the README's screenshots from the demo, in headless Chromium: `make screenshots`."""

import asyncio
import io
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright, expect

from bot.config import Config
from bot.demo.server import serving
from bot.service.context import TimeLimits
from bot.service.transactions import Transactions
from bot.store import open_store
from tests.browser.pages import BROWSER, become, last_post, named, send
from tests.conftest import Clock, Deck

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"
WIDTH, HEIGHT = 360, 780  # This is a phone's screen, and the whole table fits in it.
# This leaves the messages under the page's own title, which says that it is the demo.
# Arial and Liberation Sans have the same widths, so lines break alike on every machine.
_STYLE = """
    :root { font-family: Arial, "Liberation Sans", sans-serif; }
    #side h1 { display: flex !important; padding: 4px 6px; }
    #side nav, #tools, #clock, #intro, #above-field { display: none !important; }
    #scroller { padding: 0; }
    main { border: solid var(--felt); border-width: 0 2px 2px; }
"""
_NO_COMMAND_LINE = "#composer { display: none; }"


async def play_a_hand(page: Page) -> None:
    await send(page, "/blackjack bet:100")
    await named(page, "Split").click()
    await expect(named(page, "Split")).to_have_count(0)


async def play_at_a_table(page: Page) -> None:
    table = await send(page, "/table bet:50")
    for name in ("Bob", "Cat"):
        await become(page, name)
        await table.get_by_role("combobox").select_option("50")
        await expect(table).to_contain_text(name)
    await become(page, "Ann")
    await named(page, "Start").click()
    await expect(named(page, "Stand")).to_be_visible()


async def ask_for_a_hint(page: Page) -> None:
    await send(page, "/blackjack bet:100")
    await named(page, "Hint").click()
    await expect(last_post(page)).to_contain_text("Only you can see this")


class Scene(NamedTuple):
    file_name: str
    cards: str  # in the order that they are dealt
    play: Callable[[Page], Awaitable[None]]
    has_room_for_command_line: bool = False


SCENES = (
    Scene("hand.png", "8H 6S 8C 10D 3D KH", play_a_hand, has_room_for_command_line=True),
    Scene("table.png", "9H KS 7C 6D 2S QH AD 10C", play_at_a_table),
    Scene("hint.png", "AH 6S 7C 10D", ask_for_a_hint),
)


@asynccontextmanager
async def _demo(cards: str, clock: Clock) -> AsyncIterator[str]:
    """Starts an empty demo that deals these cards, and gives its address."""
    deck = Deck()
    deck.stack(cards)
    limits = TimeLimits(Config().turn_seconds, Config().idle_seconds)
    with (
        patch("bot.service.play.replays.open_shoe", deck.open_shoe),
        patch("bot.app.display.PICTURE_SECONDS", 30),  # A busy machine must not drop the picture.
        socket.create_server(("127.0.0.1", 0)) as listener,
        tempfile.TemporaryDirectory() as folder,
    ):
        async with (
            aclosing(open_store(f"sqlite:///{folder}/demo.db")) as store,
            serving(listener, Transactions(store, limits, clock)),
        ):
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"


async def _stage(browser: Browser, scene: Scene) -> bytes:
    clock = Clock()
    async with (
        _demo(scene.cards, clock) as address,
        await browser.new_context(
            viewport={"width": WIDTH, "height": HEIGHT},
            device_scale_factor=2,
            locale="en-US",
            timezone_id="UTC",
            bypass_csp=True,  # The page allows no added style.
        ) as context,
    ):
        page = await context.new_page()
        await page.clock.set_fixed_time(clock.now)
        await page.goto(address)
        await expect(page).to_have_title("Ann · Blackjack demo")
        await scene.play(page)
        await page.reload()  # This ends the buttons' pause.
        await expect(last_post(page)).to_be_visible()
        await page.locator("#line").blur()
        await page.add_style_tag(content=_STYLE)
        if not scene.has_room_for_command_line:
            await page.add_style_tag(content=_NO_COMMAND_LINE)
        await page.mouse.move(0, 0)
        await last_post(page).evaluate("(post) => post.scrollIntoView(false)")
        await expect(last_post(page), f"{scene.file_name} is cut off").to_be_in_viewport(ratio=0.99)
        return await page.screenshot()


def _save_small(png: bytes, path: Path) -> None:
    in_256_colours = Image.open(io.BytesIO(png)).convert("RGB").quantize()
    path.parent.mkdir(exist_ok=True)
    in_256_colours.save(path, optimize=True)


async def take_screenshots(folder: Path) -> None:
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=BROWSER) as browser,
    ):
        for scene in SCENES:
            _save_small(await _stage(browser, scene), folder / scene.file_name)


if __name__ == "__main__":
    if BROWSER is None:
        sys.exit("The screenshots need Chromium or Google Chrome. Install one, and try again.")
    asyncio.run(take_screenshots(FOLDER))
