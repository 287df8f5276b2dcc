"""The bot as a process, with a database that is pooled, silent or gone."""

import asyncio
import sys

import aiohttp

from tests.databases import on_postgres, sql
from tests.pgbouncer import pgbouncer
from tests.postgres import free_port
from tests.proxy import Proxy

# The Procfile's command, with PostgreSQL's limits shortened.
_HASTY_BOT = """
import runpy
from bot.store.backends import postgres
limits = postgres.Limits(idle_in_transaction=1, lock_wait=1.5, silence=2)
postgres.Limits = lambda: limits
runpy.run_module("bot", run_name="__main__")
"""
HASTY = [sys.executable, "-c", _HASTY_BOT, "serve"]


async def health(address):
    async with aiohttp.request("GET", f"http://{address}/healthz") as response:
        return response.status


@on_postgres
async def test_two_processes_migrate_and_play_behind_pgbouncer(launch, ann, database_url):
    async def play(member):
        return await member.press(await member.command("deal"), "Stand")

    with pgbouncer(database_url, pool_size=3) as url:
        bots = [await launch(DATABASE_URL=url) for _ in range(2)]
        await asyncio.gather(*(bot.ready() for bot in bots))
        results = await asyncio.gather(*(play(ann.but(id=number)) for number in range(1, 11)))
        assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
    assert all("Play again" in result.buttons for result in results)
    assert sql(database_url, "SELECT moves FROM rounds") == [("stand",)] * len(results)
    for bot in bots:
        assert "database" not in bot.log.lower()
        assert "Traceback" not in bot.log


@on_postgres
async def test_play_goes_on_and_a_stop_works_when_connections_go_silent(launch, ann, database_url):
    with Proxy(database_url) as proxy:
        bot = await (await launch(HASTY, DATABASE_URL=proxy.url)).ready()
        hand = await ann.command("deal")
        proxy.silence()
        assert "Play again" in (await ann.press(hand, "Stand")).buttons

        proxy.silence_at(b"INSERT INTO receipts")
        proxy.swallowed.clear()
        await ann.start_command("deal")
        assert await asyncio.to_thread(proxy.swallowed.wait, 30)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_a_deleted_log_stops_play_until_a_restart_and_loses_nothing(launch, ann, tmp_path):
    address = f"127.0.0.1:{free_port()}"
    bot = await (await launch(HEALTH_ADDRESS=address)).ready()
    hand = await ann.command("deal")
    assert await health(address) == 200
    (tmp_path / "blackjack.db-wal").unlink()
    assert "try again" in (await ann.press(hand, "Stand")).content
    assert await health(address) == 503
    await bot.logs("blackjack.db-wal was deleted")
    assert await bot.stop() == 0
    await (await launch()).ready()
    assert "Play again" in (await ann.press(hand, "Stand")).buttons
