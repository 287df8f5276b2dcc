"""`make bench`: the real bot beside a bot that does nothing, in alternating runs."""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path

from bot.service.context import TimeLimits
from bot.service.due import Shards
from bot.service.rounds import timeouts
from bot.service.transactions import Transactions
from bot.store import open_store
from tests import databases, postgres
from tests.databases import fresh_database, sql
from tools.bench.load import Player, after, running
from tools.bench.network import flood, races
from tools.bench.pictures import pictures
from tools.bench.seasons import season
from tools.bench.stock import FIRST_OPEN_ID, stock


def report(name, values, baseline, unit, target):
    ratios = [value / base for value, base in zip(values, baseline, strict=True)]
    low, _, high = statistics.quantiles(ratios) if len(ratios) > 2 else ratios[:1] * 3
    print(
        f"{name:<36} {statistics.median(ratios):5.2f}x ({low:.2f} to {high:.2f})"
        f"  {statistics.median(values):9,.2f} / {statistics.median(baseline):,.2f} {unit}"
        f"  [{target}]",
        flush=True,
    )


async def throughput(folder, options):
    setups = {
        "floor": (None, {}, ""),
        "SQLite, classic": ("sqlite", {}, "0.7 or more"),
        "SQLite, casino with bets": ("sqlite", {"bet": 10}, "0.7 or more"),
    }
    async with AsyncExitStack() as stack:
        server = postgres.binaries() and stack.enter_context(postgres.PostgresServer()).url
        if server:
            setups["PostgreSQL, classic"] = ("postgres", {}, "0.25 or more")
            setups["PostgreSQL, casino with bets"] = ("postgres", {"bet": 10}, "0.25 or more")
        else:
            print("PostgreSQL is not installed, so it is left out.")
        loads = {}
        for name, (kind, deal, _) in setups.items():
            url = kind and stack.enter_context(fresh_database(kind, folder, server))
            loads[name] = await stack.enter_async_context(running(folder, url, **deal))
            await loads[name].rate(1)
        rates, cpu, megabytes, calls = (defaultdict(list) for _ in range(4))
        for _ in range(options.runs):
            for name, load in loads.items():
                requests, cpu_before = load.discord.requests, load.cpu_seconds
                rate, moves = await load.rate(options.seconds)
                rates[name].append(rate)
                cpu[name].append((load.cpu_seconds - cpu_before) / moves * 1e6)
                megabytes[name].append(load.megabytes)
                calls[name].append((load.discord.requests - requests) / moves)
    for name, (_, _, target) in list(setups.items())[1:]:
        report(name, rates[name], rates["floor"], "moves/s", target)
        report("  the bot's CPU", cpu[name], cpu["floor"], "µs a move", "no target")
        report("  memory", megabytes[name], megabytes["floor"], "MB", "1.5 or less")
        report("  HTTP calls", calls[name], calls["floor"], "a move", "1")


async def _hint(player):
    """A hint on a fresh casino hand, which the cache has seldom seen."""
    player.seen = None
    await player.move()
    while "Hint" not in player.seen.buttons:
        await player.move()
    hint, seconds = await player.ask(player.member.start_press(player.seen, "Hint"))
    assert "is best" in hint.content, hint.content
    while "Play again" not in player.seen.buttons:
        await player.move()
    return seconds


async def latency(folder, options):
    times = defaultdict(list)
    async with running(folder) as floor, running(folder, "sqlite:///latency.db") as bot:
        askers = [Player(bot.member(100 + n), {"bet": 10}) for n in range(20)]
        await asyncio.gather(floor.rate(1), bot.rate(1))
        for _ in range(options.runs):
            for name, load in {"floor": floor, "bot": bot, "hints": bot}.items():
                done = after(4 * options.seconds)
                hints = [load.steady(5, done, _hint, askers)] if name == "hints" else []
                moves, *_ = await asyncio.gather(load.steady(200, done), *hints)
                times[name, 50].append(1000 * statistics.median(moves))
                times[name, 99].append(1000 * moves[len(moves) * 99 // 100])
    report("median reply at 200 moves/s", times["bot", 50], times["floor", 50], "ms", "no target")
    report("p99 reply at 200 moves/s", times["bot", 99], times["floor", 99], "ms", "2 or less")
    report("  with 5 hints a second", times["hints", 99], times["floor", 99], "ms", "3 or less")


async def memory(folder, options):
    with fresh_database("sqlite", folder) as url:
        async with running(folder, url, bet=10) as load:

            async def megabytes_after(rounds):
                await load.flat_out(
                    Player.move, lambda: sum(each.rounds for each in load.players) >= rounds
                )
                return [load.megabytes]

            early, late = await megabytes_after(10_000), await megabytes_after(100_000)
    report("memory, 100,000 to 10,000 rounds", late, early, "MB", "flat")


async def _sweep_milliseconds(url):
    """What 500 timeouts take, a batch at a time, as the bot's scheduler does them."""
    with closing(open_store(url)) as store:
        later = time.time() + 10**6
        transactions = Transactions(store, TimeLimits(120, 600), lambda: later)
        sql(url, "DELETE FROM shards")  # Or the jump in time would count as an outage.
        began = time.monotonic()
        for _ in range(20):
            due = await transactions.run(lambda tx: timeouts.due(tx, Shards(frozenset([0]), 1), 25))
            assert all(await asyncio.gather(*(transactions.run(each.act) for each in due)))
        return 1000 * (time.monotonic() - began)


async def scale(folder, options):
    def asking(name):
        return lambda player: player.ask(player.member.start_command(name))

    sizes = {"small": 10_000, "large": 100_000}
    urls = {
        name: stock(folder / f"{name}.db", open_rounds=size, finished=10 * size, due_in=10**5)
        for name, size in sizes.items()
    }
    acts = {"a move": Player.move, "/stats": asking("stats"), "/leaderboard": asking("leaderboard")}
    times = defaultdict(list)
    for _ in range(options.runs):
        for name, url in urls.items():
            async with running(folder, url) as load:
                times[name, "start-up"].append(1000 * load.startup_seconds)
                await load.rate(1)
                for what, act in acts.items():
                    rate, _ = await load.rate(options.seconds, act)
                    times[name, what].append(1000 / rate)
            times[name, "500 timeouts"].append(await _sweep_milliseconds(url))
    print("100,000 open and 1,000,000 finished rounds, against a tenth of that:")
    for what in ("start-up", *acts, "500 timeouts"):
        report(f"  {what}", times["large", what], times["small", what], "ms", "1.2 or less")


async def burst(folder, options):
    count = 10_000
    url = stock(folder / "burst.db", open_rounds=count, finished=0, due_in=5)
    edits = []

    def give_half_a_token(discord):
        edits.extend(discord.revive_token(FIRST_OPEN_ID + n) for n in range(0, count, 2))
        with databases.connect(url) as connection:
            connection.execute("BEGIN")
            pairs = [(each.token, each.id) for each in edits]
            connection.executemany("UPDATE rounds SET token = ? WHERE id = ?", pairs)
            connection.execute("COMMIT")

    async with running(folder, url, give_half_a_token) as load:
        times = await load.steady(200, after(25))
        [(settled, seconds)] = sql(
            url, "SELECT COUNT(*), MAX(ended_at) - MIN(ended_at) FROM rounds WHERE moves = 'stand!'"
        )
        print(
            f"{count:,} rounds due at once: {settled:,} settled in {seconds:.1f} s, "
            f"{sum(each.answer.done() for each in edits):,} of {len(edits):,} shown by token\n"
            f"  slowest live move {times[-1] * 1000:.0f} ms [3,000 or less], "
            f"{load.discord.rate_limited} requests rate-limited [0]"
        )


PARTS = {
    part.__name__: part
    for part in (throughput, latency, memory, scale, burst, flood, races, pictures, season)
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}; all by default")
parser.add_argument("--runs", type=int, default=15)
parser.add_argument("--seconds", type=float, default=1)
options = parser.parse_args()
gc.freeze()  # The stand-in's own pauses would be counted as the bot's.
print("measure, median ratio (quartiles), median / median of its baseline, [target]")
for part in options.parts or PARTS:
    with tempfile.TemporaryDirectory(
        dir=".", prefix=".bench-"
    ) as folder:  # /tmp may be memory, with no real sync.
        asyncio.run(PARTS[part](Path(folder).resolve(), options))
