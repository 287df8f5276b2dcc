"""A tournament that repeats, as Discord sees it."""

from functools import partial

import pytest

from bot.chat.messenger import ClosedChannels
from bot.model.times import DAY
from tests.cards import WIN
from tests.chat.conftest import settle
from tests.databases import sql
from tests.service.scenes import account_made_at
from tests.standin.answers import Refused
from tests.standin.member import MANAGE_SERVER


@pytest.fixture(autouse=True)
def _refusals_age_by_the_clock(monkeypatch, clock):
    monkeypatch.setattr("bot.chat.messenger.ClosedChannels", partial(ClosedChannels, clock))


@pytest.fixture
def manager(cat):
    return cat.but(permissions=MANAGE_SERVER)


def refuse_posts(route):
    if route == "post":
        raise Refused(403, 50013)


def posts(discord, words):
    return list({seen.id: seen for seen in discord.shown if words in seen.content}.values())


async def test_it_reminds_pings_its_winner_and_posts_the_next(
    ann, bob, manager, deck, discord, let_pass
):
    board = await manager.command("tournament start", hands=5, prize=100, repeat="daily")
    assert "The next one opens here" in board.content
    await bob.press(board, "Enter")
    deck.stack(*[WIN] * 5)
    seen = await ann.press(board, "Enter")
    for _ in range(5):
        seen = await ann.press(await ann.press(seen, next(iter(seen.buttons))), "Stand")
    await let_pass(45 * 60)
    [reminder] = posts(discord, "hands that you have left")
    await let_pass(15 * 60)
    [result] = posts(discord, "Well played")
    assert (reminder.pings, result.pings) == ([bob.id], [ann.id])
    await let_pass(DAY - 3600)
    await let_pass(1)
    await let_pass(30)
    first, second = posts(discord, "Entry is free")
    assert first.id == board.id
    assert "0 of 5 hands" in (await bob.press(second, "Enter")).content


async def test_a_young_account_plays_only_where_there_is_no_prize(ann, manager, client, clock):
    young = ann.but(id=account_made_at(clock.now - DAY))
    for_a_prize = await manager.command("tournament start", prize=100)
    refusal = await young.press(for_a_prize, "Enter")
    assert (refusal.private, "too new to play for a prize" in refusal.content) == (True, True)
    for_fun = await ann.but(channel_id=7).command("tournament start")
    assert "0 of 20 hands" in (await young.but(channel_id=7).press(for_fun, "Enter")).content


@pytest.mark.parametrize("is_mended", [True, False])
async def test_it_stops_repeating_only_if_its_channel_goes_on_refusing(
    manager, discord, let_pass, database_url, is_mended
):
    await manager.command("tournament start", repeat="daily")
    await let_pass(3600)
    discord.fault = refuse_posts
    await let_pass(DAY - 3600)
    if is_mended:
        discord.fault = lambda route: None
    for _ in range(35):
        await let_pass(60)
    ledger = await manager.command("manage ledger")
    assert ("has stopped repeating" in ledger.content) is not is_mended
    assert len(posts(discord, "Entry is free")) == 1 + is_mended
    await let_pass(3600)
    assert bool(sql(database_url, "SELECT 1 FROM jobs WHERE kind = 'repeat'")) is is_mended


async def test_a_restart_in_mid_hand_loses_no_hand_prize_or_repeat(
    ann, manager, deck, discord, connect, clock, monkeypatch
):
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))
    before = await connect()
    board = await manager.command("tournament start", hands=5, prize=100, repeat="daily")
    deck.stack(*[WIN] * 5)
    seen = await ann.press(board, "Enter")
    for number in range(5):
        hand = await ann.press(seen, next(iter(seen.buttons)))
        if number == 2:
            await before.finish()
            await before.close()
            runtime = (await connect()).runtime
        seen = await ann.press(hand, "Stand")
    for seconds in (3600, DAY - 3600, 60):
        clock.now += seconds
        await settle(runtime)
    [result] = posts(discord, "Well played")
    assert (result.pings, await ann.balance()) == ([ann.id], "1,100")
    assert len(posts(discord, "Entry is free")) == 2
