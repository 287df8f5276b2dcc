"""Using the demo's page in Chromium, for its tests and for the README's screenshots."""

import shutil

from playwright.async_api import expect

BROWSER = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=30_000)


def last_post(page):
    return page.get_by_role("article").last


def named(parent, name):
    return parent.get_by_role("button", name=name, exact=True)


async def send(page, line):
    count = await page.get_by_role("article").count()
    await page.get_by_role("combobox", name="Message").fill(line)
    await named(page, "Send").click()
    await expect(page.get_by_role("article")).to_have_count(count + 1)
    return page.get_by_role("article").nth(count)


async def become(page, name):
    await page.locator("#members button", has_text=name).click()
    await expect(page).to_have_title(f"{name} · Blackjack demo")
