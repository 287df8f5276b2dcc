"""Large jobs in one server, while others play."""

import asyncio
import itertools
import time
from functools import partial

from tests import postgres
from tests.databases import fresh_database, sql
from tests.proxy import Proxy
from tests.standin.member import MANAGE_SERVER
from tools.bench.load import Player, running
from tools.bench.network import databases
from tools.bench.speed import FAR_SECONDS

WALLETS = 100_000
OPEN_HANDS = 1000
_JOBS = ("manage season", "tournament standings", "tournament cancel", "manage erase")


def _fill(url, guild_id):
    sql(
        url,
        f"""WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < {WALLETS})
            INSERT INTO wallets (user_id, guild_id, balance, carried, daily_day)
            SELECT i, {guild_id}, i, i, 0 FROM up""",
    )
    sql(
        url,
        f"""INSERT INTO players (user_id, guild_id, season, season_net, season_rounds)
            SELECT user_id, guild_id, 0, balance, 10 FROM wallets WHERE guild_id = {guild_id}
            ON CONFLICT DO NOTHING""",
    )
    sql(url, "ANALYZE")


async def season(folder, options):
    for name, url in databases(folder):
        async with running(folder, url, bet="10") as load:
            manager = load.member(0).but(permissions=MANAGE_SERVER)
            _fill(url, manager.guild_id)
            await load.rate(1)
            waiting = asyncio.create_task(_end_it(manager, url, "manage season"))
            # No round starts in that server until its open hands have been ended.
            move = partial(Player.move, may_be_told="The season is just ending")
            times = await load.steady(50, waiting.done, move)
        print(
            f"a season's end for {WALLETS:,} wallets, {name}: all begun again in "
            f"{waiting.result()[1]:.0f} s; slowest of {len(times):,} moves "
            f"in that server and others {times[-1] * 1000:.0f} ms [3,000], "
            f"{times[-1] / times[len(times) // 2]:.0f}x the median"
        )


async def _end_it(manager, url, command):
    """Returns the seconds until the manager has an answer, and until the job is done."""
    began = time.monotonic()
    answer = await manager.command(command)
    if "Confirm" in answer.buttons:
        await manager.press(answer, "Confirm")
    answered = time.monotonic()
    while await asyncio.to_thread(sql, url, "SELECT 1 FROM jobs"):  # noqa: ASYNC110
        await asyncio.sleep(0.5)
    return answered - began, time.monotonic() - began


async def jobs(folder, options):
    """Each job ends a thousand open hands, with PostgreSQL 5 ms away."""
    with postgres.PostgresServer() as server:
        for command in _JOBS:
            with fresh_database("postgres", folder, server.url) as url, Proxy(url) as proxy:
                async with running(folder, proxy.url, bet="10") as load:
                    await _time_a_job(load, url, proxy, command)


async def _time_a_job(load, url, proxy, command):
    manager = load.member(0).but(guild_id=99 << 22, channel_id=99, permissions=MANAGE_SERVER)
    deal = "tournament play" if "tournament" in command else "deal"
    if deal != "deal":
        await manager.command("tournament start", prize=1000)
    count_open = f"SELECT COUNT(*) FROM rounds WHERE guild_id = {99 << 22} AND ended_at IS NULL"
    member_ids = itertools.count(10**6)
    while lacking := OPEN_HANDS - sql(url, count_open)[0][0]:
        members = [manager.but(id=next(member_ids)) for _ in range(min(lacking, 20))]
        await asyncio.gather(*(member.command(deal, bet="10") for member in members))
    proxy.delay = FAR_SECONDS
    await load.rate(1)
    if command == "tournament standings":  # Its time is brought forward.
        sql(url, "UPDATE tournaments SET ends_at = 0; UPDATE jobs SET due_at = 0")
    waiting = asyncio.create_task(_end_it(manager, url, command))
    times = await load.steady(20, waiting.done)
    answered, done = waiting.result()
    print(
        f"/{command}: answered in {answered:.1f} s, done in {done:.0f} s, "
        f"{sql(url, count_open)[0][0]} hands left open [0]; the slowest move in other servers "
        f"{times[-1] * 1000:.0f} ms [1,000], {times[-1] / times[len(times) // 2]:.0f}x the median",
        flush=True,
    )
