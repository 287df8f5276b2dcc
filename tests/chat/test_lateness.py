"""Nothing is staked or moved for an interaction that can no longer be answered."""

import asyncio

import pytest

from tests.databases import locked, on_sqlite, sql

pytestmark = on_sqlite
LOW = "2S 10C 2H 9D 2D 2C 3C"


async def test_replayed_commands_that_have_expired_move_nothing(ann, deck, discord, client):
    deck.stack(LOW)
    dealt = await ann.command("deal", bet="500")
    replayed = [await ann.but(lag=lag).start_command("hit") for lag in (30, 20, 10)]
    await discord.until(lambda: all(each.calls for each in replayed))
    await client.runtime.dispatcher.finish()
    assert (await ann.command("deal")).blocks == dealt.blocks


async def test_one_that_is_late_but_alive_is_acknowledged_and_then_played(ann, deck, client):
    deck.stack(LOW)
    await ann.command("deal")
    hit = await ann.but(lag=1.9).start_command("hit")
    await hit
    assert ((await hit).private, hit.calls) == (False, 2)


@pytest.mark.parametrize("ahead", [3600, -3600])
async def test_a_wrong_clock_refuses_nobody_and_still_knows_the_expired(
    ann, deck, discord, client, ahead
):
    deck.stack(LOW)
    discord.clock_ahead = ahead
    await ann.command("deal", bet="10")
    await client.runtime.dispatcher.finish()
    expired = await ann.but(lag=10).start_command("hit")
    await discord.until(lambda: expired.calls)
    hit = await ann.start_command("hit")
    assert "2S 2H 2D  " in (await hit).content
    assert hit.calls == 1


async def test_a_bet_that_waited_for_the_database_and_lost_its_acknowledgement_is_not_staked(
    ann, discord, client, database_url, monkeypatch
):
    monkeypatch.setattr("bot.app.dispatcher.ACKNOWLEDGE_AFTER_SECONDS", 0.2)
    discord.fail_once("callback", 404, 10062)
    with locked(database_url):
        deal = await ann.start_command("deal", bet="100")
        await discord.until(lambda: deal.calls)
    await client.runtime.dispatcher.finish()
    assert sql(database_url, "SELECT id FROM rounds UNION SELECT user_id FROM wallets") == []


async def test_a_ping_after_a_deferral_is_sent_on_its_own(ann, bob, deck, discord, client):
    deck.stack("7C 9S KS JH")
    challenge = await ann.but(lag=1.9).command("duel", opponent=bob)
    ping = await discord.message_with("you are challenged")
    assert (ping.id != challenge.id, ping.private, ping.pings) == (True, False, [bob.id])
    await bob.press(challenge, "Accept")
    passed = await ann.but(lag=1.9).command("stand")
    await client.runtime.dispatcher.finish()
    assert (discord.shown[-1].id != passed.id, discord.shown[-1].pings) == (True, [bob.id])


async def test_unsent_replies_count_as_backlog(ann, bob, discord, client, monkeypatch):
    monkeypatch.setattr("bot.app.admission.MAX_BACKLOG", 2)
    holds = [discord.hold("callback") for _ in range(2)]
    deals = [await ann.but(channel_id=number).start_command("deal") for number in (1, 2)]
    await asyncio.gather(*(hold.reached.wait() for hold in holds))
    assert "very busy" in (await bob.command("deal", bet="10")).content
    for hold in holds:
        hold.released.set()
    assert all([(await deal).blocks for deal in deals])
    await client.runtime.dispatcher.finish()
    assert "has 1,000 chips" in (await bob.command("balance")).content


async def test_in_a_crowd_a_bet_is_staked_only_once_discord_has_acknowledged_it(
    ann, bob, discord, client, database_url, monkeypatch
):
    monkeypatch.setattr("bot.app.dispatcher.CROWD", 0)
    discord.fail_once("callback", 404, 10062)
    lost = await ann.start_command("deal", bet="100")
    await discord.until(lambda: lost.calls)
    shown = await bob.command("deal", bet="100")
    assert sql(database_url, "SELECT id FROM rounds") == [(int(shown.round_id),)]


async def test_a_replay_that_another_process_has_answered_does_not_pass_for_fresh(
    ann, bob, discord, client, database_url
):
    answered = await ann.but(lag=20).start_command("balance")
    answered.acknowledged_after, answered.original = 0.1, discord.blank_message(1).live
    await answered
    await client.runtime.dispatcher.finish()
    expired = await bob.but(lag=20).start_command("deal", bet="500")
    await discord.until(lambda: expired.calls)
    await client.runtime.dispatcher.finish()
    assert sql(database_url, "SELECT id FROM rounds") == []


async def test_an_interaction_tells_the_clock_that_the_host_has_slept(ann, client, discord):
    before, discord.clock_ahead = client._clock(), 3600
    await ann.command("balance")
    assert client._clock() >= before + 3599
