"""The bot as its owner runs it: a process started from the Procfile's line."""

import asyncio
import shutil
import signal
import sys
from contextlib import closing

import aiohttp
import pytest

from tests import postgres
from tests.databases import locked, sql
from tests.standin import payloads
from tests.standin.member import GUILD
from tests.standin.process import ROOT


async def test_open_rounds_go_on_from_their_old_buttons_after_sigkill(
    launch, ann, bob, discord, database_url
):
    bot = await (await launch(DATABASE_URL=database_url, LOG_LEVEL="debug")).ready()
    hand, challenge = await ann.command("deal"), await bob.command("duel", bet="100")
    await bot.kill()
    again = await (await launch(DATABASE_URL=database_url)).ready()
    assert (await ann.press(hand, "Stand")).blocks[0].startswith(f"{hand.blocks[0]} stand")
    assert "Player 1:\nCard #1" in (await ann.press(challenge, "Accept")).content
    assert await again.stop() == 0
    assert discord.registrations == 1
    assert f"oauth2/authorize?client_id={payloads.APPLICATION_ID}" in bot.log
    for unwanted in (payloads.TOKEN, "interaction-token", "WARNING", "Traceback"):
        assert unwanted not in bot.log + again.log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_stop_finishes_the_move_in_hand(launch, ann, discord, tmp_path, how):
    bot = await (await launch()).ready()
    with locked(f"sqlite:///{tmp_path}/blackjack.db"):
        deal = await ann.start_command("deal")
        await ann.command("help")  # Events come in order, so the deal is in hand too.
        bot.process.send_signal(how)
        await discord.until(lambda: not discord.gateway.connected)
        bot.process.send_signal(how)  # Hosts may ask more than once.
    assert "Hit or stand" in (await deal).content
    assert await bot.exit_code() == 0
    assert "Traceback" not in bot.log


async def test_a_stop_before_the_database_has_answered(launch):
    connected = asyncio.Queue()
    async with await asyncio.start_server(
        lambda _, writer: connected.put_nowait(writer), "127.0.0.1", 0
    ) as silent:
        port = silent.sockets[0].getsockname()[1]
        bot = await launch(DATABASE_URL=f"postgres://127.0.0.1:{port}/blackjack")
        with closing(await connected.get()):
            assert (await bot.stop(), bot.log) == (0, "")


async def test_a_stop_while_shards_are_starting(launch):
    bot = await (await launch(SHARD_COUNT=4)).ready()
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_the_procfile_runs_under_honcho(launch, ann, tmp_path):
    shutil.copy(ROOT / "Procfile", tmp_path)
    honcho = await launch([sys.executable, "-m", "honcho", "start"])
    try:
        await honcho.ready()
        assert "Hit or stand" in (await ann.command("deal")).content
    finally:
        await honcho.stop()
    assert "Stopping, after the moves in hand" in honcho.log


async def test_two_processes_make_each_move_registration_and_timeout_once(
    launch, ann, discord, database_url
):
    bots = [await launch(DATABASE_URL=database_url, IDLE_SECONDS=1) for _ in range(2)]
    await asyncio.gather(*(bot.ready() for bot in bots))
    players = [ann.but(id=number) for number in range(1, 21)]
    deals = [await player.start_command("deal") for player in players]

    def timeouts():
        return [seen.round_id for seen in discord.shown if "Time ran out" in seen.content]

    await discord.until(lambda: len(timeouts()) >= len(players))
    assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
    assert sorted(timeouts()) == [str(deal.id) for deal in deals]
    assert (len(discord.shown), discord.registrations) == (2 * len(players), 1)
    assert sql(database_url, "SELECT DISTINCT moves FROM rounds") == [("stand!",)]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_shards_split_the_servers_among_processes(launch, ann, discord, database_url):
    bots = [await launch(DATABASE_URL=database_url, SHARD_COUNT=2, SHARD_IDS=n) for n in (0, 1)]
    await asyncio.gather(*(bot.ready() for bot in bots))
    assert sorted(each["shard"] for each in discord.gateway.identifies) == [[0, 2], [1, 2]]
    for shard in (0, 1):
        member = ann.but(guild_id=(10 + shard) << 22, channel_id=10 + shard)
        assert "Hit or stand" in (await member.command("deal")).content
    assert discord.registrations == 1


async def test_commands_are_listed_once_as_dev_guild_id_comes_and_goes(launch, ann, discord):
    for guild in (None, GUILD, None):
        bot = await (await launch(DEV_GUILD_ID=guild or "")).ready()
        assert [place for place, names in discord.commands.items() if "deal" in names] == [guild]
        assert "Hit or stand" in (await ann.command("deal")).content
        await bot.stop()


async def health(address, path):
    async with aiohttp.request("GET", f"http://{address}{path}") as response:
        return response.status, await response.text()


async def test_health_and_metrics(launch, ann, tmp_path):
    address = f"127.0.0.1:{postgres.free_port()}"
    await (await launch(HEALTH_ADDRESS=address)).ready()
    await ann.command("deal")
    assert await health(address, "/healthz") == (200, '{"gateway": true, "database": true}')
    _, metrics = await health(address, "/metrics")
    for line in (
        "moves_total 1.0",
        "open_rounds 1.0",
        "reply_seconds_count 1.0",
        'reply_seconds_bucket{le="10.0"} 1.0',
        'reply_seconds_bucket{le="+Inf"} 1.0',
        'errors_total{kind="reply"} 0.0',
    ):
        assert f"\nblackjack_{line}\n" in metrics
    second = await launch(HEALTH_ADDRESS=address)
    assert await second.exit_code() == 1
    assert "Cannot listen on HEALTH_ADDRESS" in second.log


async def test_health_fails_while_a_shard_is_not_connected(launch):
    address = f"127.0.0.1:{postgres.free_port()}"
    await (await launch(HEALTH_ADDRESS=address, SHARD_COUNT=20)).ready()
    assert await health(address, "/healthz") == (503, '{"gateway": false, "database": true}')


@pytest.mark.slow
async def test_the_next_move_works_after_a_database_crash(launch, ann):
    address = f"127.0.0.1:{postgres.free_port()}"
    with postgres.PostgresServer() as server:
        bot = await (
            await launch(DATABASE_URL=f"{server.url}?sslmode=prefer", HEALTH_ADDRESS=address)
        ).ready()
        hand = await ann.command("deal")
        for noticed in (True, False):
            await asyncio.to_thread(server.crash)
            if noticed:
                assert "try again" in (await ann.press(hand, "Stand")).content
                assert (await health(address, "/healthz"))[0] == 503
            await asyncio.to_thread(server.start)
            assert "Play again" in (await ann.press(hand, "Stand")).buttons
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("why", ["invalidate", "ask_to_reconnect"])
async def test_a_stop_during_a_reconnect(launch, discord, why):
    bot = await (await launch()).ready()
    if why == "ask_to_reconnect":
        discord.gateway.hello.clear()
    await getattr(discord.gateway, why)()
    await discord.until(lambda: discord.gateway.sockets_opened == 2)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("guild", [None, GUILD])
async def test_commands_that_discord_has_lost_come_back(launch, discord, guild):
    async def check():
        process = await launch([sys.executable, "-m", "bot", "check"], DEV_GUILD_ID=guild or "")
        return await process.exit_code(), process.log

    await (await (await launch(DEV_GUILD_ID=guild or "")).ready()).stop()
    registered = dict(discord.commands[guild])
    assert (await check())[0] == 0
    discord.commands[guild].clear()
    status, log = await check()
    assert (status, "Discord lacks the commands /blackjack" in log) == (1, True)
    await (await launch(DEV_GUILD_ID=guild or "")).ready()
    assert discord.commands[guild] == registered


async def test_port_serves_healthz_alone_and_a_taken_one_stops_nothing(launch):
    port = postgres.free_port()
    await (await launch(PORT=port)).ready()
    assert (await health(f"127.0.0.1:{port}", "/healthz"))[0] == 200
    assert (await health(f"127.0.0.1:{port}", "/metrics"))[0] == 404
    second = await (await launch(PORT=port)).ready()
    assert f"Cannot serve /healthz on PORT {port}" in second.log


@pytest.mark.parametrize("has_the_bot", [True, False])
async def test_dev_guild_id_takes_the_commands_from_no_other_server(
    launch, discord, ann, has_the_bot
):
    elsewhere = ann.but(guild_id=GUILD + 1)
    bot = await (await launch()).ready()
    if has_the_bot:
        discord.servers = {GUILD, elsewhere.guild_id}
    else:
        await elsewhere.command("daily")
    await bot.stop()
    bot = await (await launch(DEV_GUILD_ID=GUILD)).ready()
    assert "DEV_GUILD_ID is ignored" in bot.log
    assert [place for place, names in discord.commands.items() if "deal" in names] == [None]
    assert "Hit or stand" in (await elsewhere.command("deal")).content


async def test_a_long_stop_calls_off_a_staked_round_and_says_so(launch, ann, discord, database_url):
    bot = await (await launch(DATABASE_URL=database_url)).ready()
    duel = await ann.but(id=ann.id + 1).press(
        await ann.command("duel", bet="100", aces="best"), "Accept"
    )
    assert await bot.stop() == 0
    sql(database_url, "UPDATE shards SET seen_at = seen_at - 16 * 60")
    bot = await (await launch(DATABASE_URL=database_url)).ready()
    news = await discord.message_with("This round was called off")
    assert (news.channel_id, news.pings) == (ann.channel_id, [])
    assert (await ann.press(duel, "Hit")).content == news.content
    assert "has 1,000 chips." in (await ann.command("balance")).content
    assert "with their bets refunded: 1" in bot.log
