"""Logins, and events that discord.py cannot read."""

import asyncio
import gc
import heapq
import logging

import pytest
from discord import Interaction

from bot.chat.gateway import Backoff
from tests.cards import WIN
from tests.databases import on_sqlite
from tests.standin.member import GUILD

DAY = 24 * 60 * 60


@pytest.fixture
def discord(discord):
    """A dropped attempt's heartbeat thread ends by itself, but would outlive the test's loop."""
    discord.gateway.heartbeat_ms = DAY * 1000
    return discord


@pytest.mark.parametrize("session_seconds", [0, 30, 200, 600, 2000])
@pytest.mark.parametrize("shards", [1, 2, 16, 100, 200])
def test_sessions_that_keep_ending_stay_under_the_days_logins(shards, session_seconds):
    backoff, logins = Backoff(), 0
    wanting = [(0, shard) for shard in range(shards)]
    while (now := wanting[0][0]) < DAY:
        _, shard = heapq.heappop(wanting)
        if wait := backoff.wait(shard, shards, now):
            heapq.heappush(wanting, (now + wait + 0.001, shard))
        else:
            logins += 1
            backoff.note_login(shard, shards, now)
            heapq.heappush(wanting, (now + session_seconds, shard))
    assert shards < logins < 1000


def test_one_shard_of_many_is_soon_back_after_a_few_lost_sessions():
    backoff = Backoff()
    for shard in range(16):
        backoff.note_login(shard, 16, 0)
    for now in (60, 120, 180, 3600, 7200, 7800):
        assert backoff.wait(3, 16, now) == 0
        backoff.note_login(3, 16, now)


def test_the_pause_doubles_and_a_long_session_clears_it():
    backoff, now, pauses = Backoff(), 0, []
    for lasted in (0, 0, 0, 0, DAY, 0):
        backoff.note_login(0, 1, now)
        pauses.append(backoff.wait(0, 1, now))
        now += pauses[-1] + lasted
    assert pauses == [5, 10, 20, 40, 80, 5]


@on_sqlite
async def test_a_long_wait_is_spent_off_the_gateway_and_ends_in_a_login(
    ann, discord, connect, monkeypatch, caplog
):
    monkeypatch.setattr("bot.service.startup.LOGIN_GAP_SECONDS", 1)
    monkeypatch.setattr("bot.chat.gateway._LONGEST_WAIT_IN_HOOK", 0)
    client = await connect()
    await discord.gateway.invalidate()
    await client.wait_for("shard_connect", timeout=30)
    assert "to save the day's logins" in caplog.text
    assert (len(discord.gateway.identifies), discord.gateway.sockets_opened) == (2, 3)
    assert "Hit or stand" in (await ann.command("deal")).content


@on_sqlite
async def test_the_last_of_discords_allowance_is_not_spent(discord, connect, monkeypatch):
    monkeypatch.setattr("bot.service.startup.LOGIN_GAP_SECONDS", 0)
    waits = asyncio.Queue()
    monkeypatch.setattr("bot.chat.gateway._reconnect", lambda shard, wait: waits.put(wait))
    discord.logins_left = 50
    await connect()  # The owner's start may use what a retry may not.
    await discord.gateway.invalidate()
    assert await asyncio.wait_for(waits.get(), 30) == 3600
    assert len(discord.gateway.identifies) == 1


@on_sqlite
async def test_an_event_that_cannot_be_parsed_costs_one_line(ann, bob, discord, client, caplog):
    payload = (exchange := await ann.start_command("balance")).payload
    await exchange
    del payload["version"]
    await discord.gateway.deliver(payload | {"id": "1"})
    assert "Hit or stand" in (await bob.command("deal")).content
    [line] = [each for each in caplog.records if each.levelno >= logging.WARNING]
    assert ("version" in line.getMessage(), line.exc_info) == (True, None)


@on_sqlite
@pytest.mark.parametrize("servers", [{GUILD}, set()], ids=["listed at login", "joined since"])
async def test_an_answered_interaction_is_freed_without_the_collector(
    ann, deck, discord, connect, servers
):
    discord.servers = servers
    client = await connect()
    assert {guild.id for guild in client.guilds} == servers
    deck.stack(WIN)
    gc.disable()
    try:
        await ann.press(await ann.command("deal"), "Stand")
        await client.runtime.dispatcher.finish()
        kept = [each for each in gc.get_objects() if type(each) is Interaction]
    finally:
        gc.enable()
    assert [each.id for each in kept if each.client is client] == []
