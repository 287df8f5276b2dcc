"""What becomes of memory and speed as members and rounds pile up."""

import asyncio
import itertools
import time
from collections import defaultdict
from contextlib import AsyncExitStack, aclosing

from bot.service import scheduling
from bot.service.context import TimeLimits
from bot.service.play.deadlines import Shards
from bot.service.transactions import Transactions
from bot.store import open_store
from tests import databases
from tests.databases import fresh_database, sql
from tests.standin.member import MANAGE_SERVER, Member
from tools.bench.load import PLAYERS, Player, after, running
from tools.bench.report import report
from tools.bench.stock import FIRST_OPEN_ID, MEMBERS_A_SERVER, stock

COMMANDS = (
    *("stats", "leaderboard", "history", "chart", "practice", "puzzle", "preferences", "table"),
    *("tournament play", "tournament standings", "manage ledger", "manage usage", "manage export"),
)


async def memory(folder, options):
    """Each member is new, and deals one casino round with a bet."""
    with fresh_database("sqlite", folder) as url:
        async with running(folder, url) as load:
            numbers, megabytes = itertools.count(PLAYERS), {}

            async def play(until):
                while (number := next(numbers)) < until:
                    await Player(load.member(number), {"bet": "10"}).move()

            for members in (10_000, 100_000):
                await asyncio.gather(*(play(members) for _ in range(PLAYERS)))
                megabytes[members] = [load.megabytes]
    report("memory, 100,000 to 10,000 members", megabytes[100_000], megabytes[10_000], "MB", "flat")


async def _scheduler_milliseconds(url):
    """What 500 timeouts take, a batch at a time, as the bot's scheduler does them."""
    async with aclosing(open_store(url)) as store:
        later = time.time() + 10**6
        transactions = Transactions(store, TimeLimits(120, 600), lambda: later)
        sql(url, "DELETE FROM shards")  # Or the jump in time would count as an outage.
        shards, began = Shards(frozenset([0])), time.monotonic()
        for _ in range(20):
            due, _ = await transactions.run(lambda tx: scheduling.look_at(tx, shards, 25))
            assert len(due) >= 25
            await asyncio.gather(*(transactions.run(each.act) for each in due[:25]))
        return 1000 * (time.monotonic() - began)


async def _seat_stocked_members(load):
    """They have a past, and share a server that has a tournament running."""
    load.players = [
        Player(Member(load.discord, n, 10**16 + n, 1 << 22, permissions=MANAGE_SERVER), {})
        for n in range(1, MEMBERS_A_SERVER, MEMBERS_A_SERVER // 20)
    ]
    await load.players[0].member.command("tournament start", minutes=600)


async def scale(folder, options):
    def asking(name):
        async def ask(player):
            seen, _ = await player.ask(player.member.start_command(name))
            assert "went wrong" not in seen.content

        return ask

    sizes = {"small": 10_000, "large": 100_000}
    urls = {
        name: stock(folder / f"{name}.db", open_rounds=size, finished=10 * size, due_in=10**5)
        for name, size in sizes.items()
    }
    times = defaultdict(list)
    async with AsyncExitStack() as stack:
        loads = {
            name: await stack.enter_async_context(running(folder, urls[name])) for name in urls
        }
        acts = {f"/{name}": asking(name) for name in COMMANDS} | {"a move": Player.move}
        movers = {name: load.players for name, load in loads.items()}
        for load in loads.values():
            await _seat_stocked_members(load)
        for what, act in acts.items():
            for run in range(options.runs + 1):
                for name, load in loads.items():
                    load.players = movers[name] if act is Player.move else load.players
                    rate, _ = await load.rate(options.seconds / 2, act)
                    times[name, what] += [1000 / rate] if run else []  # The first warms it up.
    for _ in range(options.runs):
        for name, url in urls.items():
            async with running(folder, url) as load:
                times[name, "start-up"].append(1000 * load.startup_seconds)
            times[name, "500 timeouts"].append(await _scheduler_milliseconds(url))
    print("100,000 open and 1,000,000 finished rounds, against a tenth of that:")
    for what in (*acts, "start-up", "500 timeouts"):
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
