"""A deal that was shown a moment ago, and is not yet stored as shown, still stands."""

import asyncio

import pytest

from bot.app.shown_deals import ShownDeals
from tests.cards import LOSS
from tests.databases import count_ten_rounds, on_sqlite, sql
from tests.standin.member import MANAGE_SERVER

pytestmark = on_sqlite


@pytest.fixture(autouse=True)
def _never_stored_unasked(monkeypatch):
    monkeypatch.setattr(ShownDeals, "run", lambda self: asyncio.sleep(0))


@pytest.fixture
async def dealt(ann, deck, client):
    deck.stack(LOSS)
    await ann.command("deal", bet="100")
    await client.runtime.dispatcher.finish()


@pytest.mark.usefixtures("dealt")
async def test_at_its_deadline(ann, let_pass):
    await let_pass(600)
    assert await ann.balance() == "900"


@pytest.mark.usefixtures("dealt")
async def test_at_a_seasons_end(ann, database_url):
    count_ten_rounds(database_url)
    manager = ann.but(permissions=MANAGE_SERVER)
    result = await manager.press(await manager.command("manage season"), "Confirm")
    assert "Ann · -100 chips" in result.content


@pytest.mark.usefixtures("dealt")
async def test_at_a_stop(client, database_url):
    assert sql(database_url, "SELECT * FROM unseen_deals") != []
    await client.runtime.scheduler.sign_off(frozenset([0]))
    assert sql(database_url, "SELECT * FROM unseen_deals") == []
