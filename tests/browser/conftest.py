import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.pages import BROWSER
from tests.demo.conftest import address, demo, let_pass, listener, running, store

__all__ = ["address", "demo", "let_pass", "listener", "running", "store"]


@pytest.fixture
def chromium():
    assert BROWSER, "these tests need chromium or google-chrome on the path"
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
