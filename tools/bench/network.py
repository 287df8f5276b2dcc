"""What members are left looking at when calls to Discord take as long as real ones."""

import asyncio
import random
import shlex
import time
from contextlib import ExitStack

from tests import postgres
from tests.databases import fresh_database, sql
from tests.standin.process import PROCFILE_COMMAND
from tools.bench.load import command_of, running

CALL_SECONDS = (0.08, 0.15)


def databases(folder):
    with ExitStack() as stack:
        yield "SQLite", stack.enter_context(fresh_database("sqlite", folder))
        if postgres.binaries():
            yield "PostgreSQL", stack.enter_context(postgres.PostgresServer()).url


async def flood(folder, options):
    await _flood(folder, PROCFILE_COMMAND, "")
    if options.against:
        await _flood(folder, command_of(options.against, folder), f", at {options.against}")


async def _flood(folder, command, release, count=2000):
    with_few_files = ["sh", "-c", f"ulimit -n 1024 && exec {shlex.join(command)}"]
    for name, url in databases(folder):
        async with running(folder, url, command=with_few_files) as load:
            load.discord.delay = CALL_SECONDS
            began = time.monotonic()
            bets = [await load.member(n).start_command("deal", bet="10") for n in range(count)]
            normal_after = await _until_normal(load.member(count)) - began
            await asyncio.wait([bet.answer for bet in bets], timeout=10)
        answers = {bet.id: bet.answer.result() for bet in bets if bet.answer.done()}
        shown = {number for number, seen in answers.items() if seen.blocks}
        staked = {round_id for (round_id,) in sql(url, "SELECT id FROM rounds WHERE bet > 0")}
        print(
            f"{count:,} bets at once, {name}{release}: {len(shown):,} dealt and shown, "
            f"{len(answers) - len(shown):,} told to retry, {count - len(answers):,} unanswered\n"
            f"  {len(staked - shown)} staked and unshown [0], normal after "
            f"{normal_after:.1f} s [10], at most {load.discord.most_calls_at_once} calls at once"
        )


async def _until_normal(member):
    """When a /deal is first played within half a second."""
    while True:
        deal = await member.start_command("deal")
        await asyncio.wait([deal.answer], timeout=0.5)
        if deal.answer.done() and deal.answer.result().blocks:
            return time.monotonic()
        await asyncio.sleep(0.1)


async def races(folder, options, count=1000):
    chance = random.Random(1)

    async def press(member, lobby, label):
        await asyncio.sleep(chance.uniform(0, 0.02))
        return await member.press(lobby, label)

    async def race(load, number):
        first = load.member(10 * number)
        host, *guests = [first.but(id=first.id + n) for n in range(5)]
        lobby = await host.command("table", bet="10")
        joins = [press(guest, lobby, "Join for 10") for guest in guests]
        if number % 2:
            await asyncio.gather(*joins)
            return lambda: "5 of 7" not in lobby.live.content
        await asyncio.gather(*joins, press(host, lobby, "Start"))
        return lambda: "The table is open" in lobby.live.content

    for name, url in databases(folder):
        async with running(folder, url) as load:
            load.discord.delay, checks = CALL_SECONDS, []
            for first in range(0, count, 20):
                checks += await asyncio.gather(*(race(load, first + n) for n in range(20)))
            await load.bot.stop()
        print(f"{count:,} raced tables, {name}: {sum(stale() for stale in checks)} stale [0]")
