"""Who sees what, whom to ask, and how a server's data goes."""

import asyncio

import pytest

from bot.app import scheduler
from bot.model.times import DAY
from bot.service.manage import erasure
from tests.cards import LOSS
from tests.databases import sql
from tests.standin import payloads
from tests.standin.member import GUILD, MANAGE_SERVER


@pytest.mark.usefixtures("client")
async def test_accuracy_and_habits_are_shown_to_their_member_alone(ann, bob, deck):
    deck.stack("2S 10C 3H 9D")
    await ann.press(await ann.command("deal", bet="100"), "Stand")
    for own in (await ann.command("stats"), await ann.command("stats", member=ann)):
        assert (own.private, "Accuracy" in own.content, "cost you most" in own.content) == (
            True,
        ) * 3
    others = await bob.command("stats", member=ann)
    assert (others.private, "900 chips" in others.content) == (False, True)
    assert [
        word for word in ("Accuracy", "cost you most", "Mistakes") if word in others.content
    ] == []


async def test_help_leads_to_the_policy_and_the_owner(connect, discord, ann):
    discord.portal["privacy_policy_url"] = "https://example.org/privacy"
    await connect()
    page = await ann.press(await ann.command("help"), "Privacy")
    for fact in ("<https://example.org/privacy>", r"ask <@1> (the\_host)", "7 more days", "forget"):
        assert fact in page.content
    assert page.pings == []


async def test_a_teams_application_names_the_teams_owner(connect, discord, ann):
    lead = {"user": payloads.user(5, name="lead"), "membership_state": 2, "role": "admin"}
    team = {"id": "4", "name": "Team", "icon": None, "owner_user_id": "5"}
    discord.portal["team"] = team | {"members": [lead | {"team_id": "4"}]}
    await connect()
    page = await ann.press(await ann.command("help"), "Privacy")
    assert ("ask <@5> (lead)" in page.content, "policy" in page.content) == (True, False)


@pytest.mark.usefixtures("client")
async def test_an_erasure_tells_those_who_are_playing(ann, bob, deck, discord):
    deck.stack(LOSS)
    open_rounds = [await ann.command("deal", bet="100"), await bob.command("table")]
    manager = ann.but(permissions=MANAGE_SERVER)
    await manager.press(await manager.command("manage erase"), "Confirm")
    await discord.until(
        lambda: all("has been deleted" in each.live.content for each in open_rounds)
    )
    assert [each.live.components for each in open_rounds] == [[], []]


@pytest.fixture
def remaining(client, transactions, database_url):
    """Runs the daily erasure, and gives the servers that still have chips."""

    async def remaining(application_id=payloads.APPLICATION_ID):
        await scheduler.erase_abandoned(transactions, application_id, client.messenger.list_servers)
        return {each - GUILD for (each,) in sql(database_url, "SELECT guild_id FROM wallets")}

    return remaining


async def test_a_server_goes_once_it_has_no_bot_and_no_play_for_180_days(
    ann, discord, clock, remaining
):
    with_the_bot, abandoned, still_playing = (ann.but(guild_id=GUILD + n) for n in range(3))
    discord.servers = {GUILD}
    for member in (with_the_bot, abandoned, still_playing):
        await member.command("daily")
    clock.now += 179 * DAY
    await still_playing.command("balance")
    assert await remaining() == {0, 1, 2}
    clock.now += 2 * DAY
    assert await remaining(application_id=77) == {0, 1, 2}
    discord.fail_once("list_servers", 403)
    assert await remaining() == {0, 1, 2}
    assert await remaining() == {0, 2}


async def test_that_erasure_runs_unasked(connect, database_url, store, monkeypatch):
    async def erase(*arguments):
        erased.set_result(await real(*arguments))
        return []

    real, erased = erasure.erase, asyncio.get_running_loop().create_future()
    monkeypatch.setattr(erasure, "erase", erase)
    sql(database_url, f"INSERT INTO server_use VALUES (5, {payloads.APPLICATION_ID}, 0)")
    await connect()
    assert await asyncio.wait_for(erased, 30) == [5]


async def test_a_server_that_plays_at_the_last_moment_is_kept(ann, clock, transactions, client):
    async def list_servers():
        await ann.command("balance")
        return set()

    await ann.command("daily")
    clock.now += 181 * DAY
    await scheduler.erase_abandoned(transactions, payloads.APPLICATION_ID, list_servers)
    assert "1,200 chips" in (await ann.command("balance")).content
