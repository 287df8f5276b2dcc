"""A staked deal that nobody has seen is called off. One that was seen is played out as ever."""

import asyncio

import pytest

from bot.app.shown_deals import ShownDeals
from tests.cards import LOSS
from tests.databases import sql
from tests.standin.member import MANAGE_SERVER

pytestmark = pytest.mark.usefixtures("client")


@pytest.fixture
def lose_the_reply(discord, client):
    async def lose_the_reply(interacting):
        discord.fail_once("callback", 404, 10062)
        exchange = await interacting
        await discord.until(lambda: exchange.calls)
        await client.runtime.dispatcher.finish()
        return exchange

    return lose_the_reply


async def test_it_is_called_off_at_its_deadline(ann, deck, discord, lose_the_reply, let_pass):
    deck.stack(LOSS)
    await lose_the_reply(ann.start_command("deal", bet="100"))
    await let_pass(600)
    news = discord.shown[-1]
    assert news.content == (
        f"<@{ann.id}>\n**This round was called off.** The cards did not reach Discord, so nobody "
        "could play them. All bets are returned. `/deal` starts another."
    )
    assert await ann.balance() == "1,000"


@pytest.mark.parametrize("look", ["deal", "hint"])
async def test_a_look_at_the_cards_makes_the_bet_stand(ann, deck, lose_the_reply, let_pass, look):
    deck.stack(LOSS)
    await lose_the_reply(ann.start_command("deal", bet="100"))
    await ann.command(look)
    await let_pass(600)
    assert await ann.balance() == "900"


async def test_so_does_a_move(ann, deck, lose_the_reply, let_pass):
    deck.stack("2S 10C 3H 9D 4C")
    await lose_the_reply(ann.start_command("deal", bet="100"))
    await ann.command("hit")
    await let_pass(600)
    assert await ann.balance() == "900"


async def test_a_deal_that_was_shown_is_not_doubted_when_a_later_reply_is_lost(
    ann, deck, lose_the_reply, let_pass
):
    deck.stack(LOSS)
    await ann.command("deal", bet="100")
    await let_pass(600 - 1)
    await lose_the_reply(ann.start_command("deal"))
    await let_pass(1)
    assert await ann.balance() == "900"


async def test_a_sighting_is_stored_unasked_so_that_a_kill_does_not_lose_it(
    ann, deck, database_url, client, monkeypatch
):
    async def save(self):
        await real(self)
        saved.set()

    real, saved = ShownDeals.save, asyncio.Event()
    monkeypatch.setattr(ShownDeals, "save", save)
    deck.stack(LOSS)
    await ann.command("deal", bet="100")
    await asyncio.wait_for(saved.wait(), 30)
    assert sql(database_url, "SELECT * FROM unseen_deals") == []


@pytest.mark.parametrize("options", [{}, {"hands": 2}])
async def test_a_duel_whose_deal_is_lost_is_refunded_to_both(
    ann, bob, deck, lose_the_reply, let_pass, options
):
    deck.stack("KC QC 9H 9D")
    challenge = await ann.command("duel", bet="100", **options)
    await lose_the_reply(bob.start_press(challenge, "Accept"))
    await let_pass(120)
    assert (await ann.balance(), await bob.balance()) == ("1,000", "1,000")
    assert "called off" in (await bob.press(challenge, "Accept")).content


async def test_a_seasons_end_does_not_play_it_either(ann, deck, discord, lose_the_reply, let_pass):
    deck.stack(LOSS)
    await lose_the_reply(ann.start_command("deal", bet="100"))
    await let_pass(60)
    manager = ann.but(permissions=MANAGE_SERVER)
    result = await manager.press(await manager.command("manage season"), "Confirm")
    assert ("is over" in result.content, "Ann" in result.content) == (True, False)
    assert "No wins or losses" in (await ann.command("stats")).content


async def test_a_press_on_a_tables_old_message_does_not_show_the_deal(
    ann, bob, deck, lose_the_reply, let_pass
):
    deck.stack(LOSS)
    old = await ann.command("table", bet="100")
    await lose_the_reply(ann.start_press(await ann.command("table"), "Start"))
    await bob.press(old, "Join for 100")
    await let_pass(120)
    assert await ann.balance() == "1,000"
