"""Deadlines that fail, channels that refuse their news, and resting while nothing is open."""

import asyncio
from unittest.mock import Mock

from bot.app import scheduler
from bot.chat.messenger import MOST_REFUSALS, RETRY_SECONDS, ClosedChannels
from bot.service.manage import exposure
from tests.databases import on_sqlite, sql
from tests.standin.answers import Refused


async def test_rounds_that_raise_back_off_and_hold_up_no_other(
    ann, bob, discord, clock, let_pass, database_url
):
    broken = scheduler.SWEEP_BATCH + 5
    await asyncio.gather(
        *(ann.but(id=n, channel_id=n).command("deal") for n in range(1, broken + 1))
    )
    sql(database_url, "UPDATE rounds SET moves = 'fold'")
    clock.now += 1
    sound = await bob.command("deal")
    await let_pass(600)
    assert "Time ran out" in sound.live.content

    def failures():
        return sql(database_url, "SELECT DISTINCT failed_tries FROM rounds WHERE ended_at IS NULL")

    for seconds, expected in [(4, 1), (1, 2), (9, 2), (1, 3)]:
        await let_pass(seconds)
        assert failures() == [(expected,)]
    sql(database_url, "UPDATE rounds SET moves = '' WHERE moves = 'fold'")
    await let_pass(20)
    assert failures() == []


@on_sqlite
async def test_a_channel_that_refuses_a_post_gets_no_more(ann, bob, discord, let_pass):
    refused = []

    def refuse_posts(route):
        if route == "post":
            refused.append(route)
            raise Refused(403, 50013)

    await ann.command("deal")
    discord.fault = refuse_posts
    await let_pass(900)
    await ann.command("deal")
    await let_pass(900)
    assert refused == ["post"]
    discord.fault = lambda route: None
    await bob.but(channel_id=7).command("deal")
    await let_pass(900)
    assert (discord.shown[-1].channel_id, "Time ran out" in discord.shown[-1].content) == (7, True)


def test_refusals_stay_far_below_the_ban_however_many_channels_refuse(clock):
    closed, refusals = ClosedChannels(clock), 0
    for channel_id in range(25 * RETRY_SECONDS):
        if closed.may_post(channel_id, share_of_shards=1):
            closed.note_refusal(channel_id)
            refusals += 1
    assert refusals == MOST_REFUSALS
    clock.now += RETRY_SECONDS
    assert closed.may_post(0, share_of_shards=1)


@on_sqlite
async def test_it_rests_while_nothing_is_open_and_a_deal_wakes_it(
    ann, discord, connect, clock, monkeypatch
):
    resting, rest = asyncio.Queue(), scheduler.Scheduler._rest

    async def rest_and_tell(self, seconds):
        resting.put_nowait(not self._woken.is_set() and bool(self.live_shards) and seconds >= 600)
        await rest(self, seconds)

    async def until_at_rest():
        async with asyncio.timeout(30):
            while not await resting.get():
                pass

    monkeypatch.setattr(scheduler.Scheduler, "_rest", rest_and_tell)
    monkeypatch.setattr(scheduler, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))
    await connect()
    await until_at_rest()
    await ann.command("deal")
    clock.now += 600
    assert await discord.message_with("Time ran out")
    await until_at_rest()


async def test_the_restart_of_an_idle_bot_is_no_long_stop(client, transactions, clock):
    await client.runtime.scheduler.sweep()
    clock.now += 50 * 60
    await client.finish()
    clock.now += 60
    assert await exposure.renew_seeds(transactions) is None


@on_sqlite
async def test_a_rest_is_no_outage_but_a_lost_connection_is(
    client, clock, database_url, monkeypatch
):
    resting = client.runtime.scheduler
    await resting.finish()  # It now does only what the test tells it to.
    monkeypatch.setattr(scheduler, "time", Mock(monotonic=clock))
    resting._rested.clear()
    resting.live_shards.add(0)
    await resting.sweep()
    resting._resting_since = clock.now
    clock.now += 3000
    resting.go_down(0)
    clock.now += 100
    resting.go_live(0, 1)
    await resting.sweep()
    assert sql(database_url, "SELECT ended_at - began_at FROM outages") == [(100,)]
