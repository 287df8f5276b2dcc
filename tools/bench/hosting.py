"""What a small host sees: a database that is some way off, and little memory."""

import asyncio
import re
import statistics
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from tests import postgres
from tests.databases import fresh_database
from tests.proxy import Proxy
from tests.standin.member import MANAGE_SERVER
from tools.bench.load import PLAYERS, Player, after, running
from tools.bench.report import report
from tools.bench.speed import FAR_SECONDS, ask_for_a_hint

GUESTS = 120
_SERVERS_WITH_OWN_RULES = 8
_MEMBERS = 48
_HANDS = 20


async def chats(folder, options):
    """Chats outside servers against servers, with PostgreSQL 5 ms away."""
    if not postgres.binaries():
        print("PostgreSQL is not installed, so chats outside servers are left out.")
        return
    with postgres.PostgresServer() as server, Proxy(server.url, delay=FAR_SECONDS) as proxy:
        async with running(folder, proxy.url) as load:
            await _moves_a_second(load, options)
            await _bystanders(load, options)


async def _moves_a_second(load, options):
    direct = [Player(load.member(PLAYERS + n).but(guild_id=None), {}) for n in range(PLAYERS)]
    groups, rates = {"servers": load.players, "direct": direct}, defaultdict(list)
    for run in range(options.runs + 1):
        for name, players in groups.items():
            load.players = players
            rate, _ = await load.rate(options.seconds)
            rates[name] += [rate] if run else []  # The first warms it up.
    name = "direct chats to servers, PostgreSQL 5 ms away"
    report(name, rates["direct"], rates["servers"], "moves/s", "0.9 or more")


async def _bystanders(load, options):
    guests = [load.member(1000 + n).but(guild_id=None, in_group=True) for n in range(GUESTS)]
    load.players = [Player(guest.but(installer_id=guest.id), {}) for guest in guests]
    direct = Player(load.member(2000).but(guild_id=None), {})
    in_a_server = Player(load.member(2001), {})
    await asyncio.gather(load.rate(options.seconds), direct.move(), in_a_server.move())

    async def median_wait(bystander, done):
        waits = [await bystander.move()]
        while not done():
            waits.append(await bystander.move())
        return 1000 * statistics.median(waits)

    waits = []
    for _ in range(options.runs):
        done = after(2 * options.seconds)
        watching = (median_wait(each, done) for each in (direct, in_a_server))
        _, *pair = await asyncio.gather(load.flat_out(Player.move, done), *watching)
        waits.append(pair)
    name = f"wait beside {GUESTS} guests, direct chat to server"
    report(name, *zip(*waits, strict=True), "ms", "about 1, or less")


def _family(pid):
    """The proportional set size of that process and of each of its descendants, in megabytes."""
    sizes = []
    with suppress(OSError):  # A process or a thread may end while it is read.
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        sizes += [int(size) / 1024 for size in re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)]
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                sizes += _family(int(stat.parent.name))
    return sizes


async def footprint(folder, options):
    """The bot with its children, around a spell of all that takes memory."""
    with fresh_database("sqlite", folder) as url:
        await _footprint(folder, url, "SQLite")
    if postgres.binaries():
        with postgres.PostgresServer() as server:
            await _footprint(folder, server.url, "PostgreSQL")


async def _footprint(folder, url, database):
    async with running(folder, url) as load:
        pid = load.bot.process.pid
        at_rest = peak = _family(pid)
        using, began = asyncio.create_task(_use_everything(load)), time.monotonic()
        while not using.done():
            peak = max(peak, _family(pid), key=sum)
            await asyncio.wait([using], timeout=0.1)
        await using
        seconds = time.monotonic() - began
        await asyncio.sleep(60)
        later, resident = _family(pid), load.megabytes
    print(f"proportional set size around {seconds:.0f} s of pictures and odds, {database}:")
    for name, sizes, target in (
        ("at rest", at_rest, "no target"),
        ("at the peak", peak, "no target"),
        ("a minute later", later, "under 140"),
    ):
        parts = " + ".join(f"{size:.0f}" for size in sizes)
        print(f"  {name:<15} {sum(sizes):4.0f} MB, by process {parts}  [{target}]")
    print(f"  the bot's resident size by then {resident:.0f} MB", flush=True)


async def _use_everything(load):
    """Each server has rules of its own, so each needs its own chart."""
    members = [
        load.member(n).but(guild_id=(1 + n % _SERVERS_WITH_OWN_RULES) << 22)
        for n in range(_MEMBERS)
    ]
    for decks, member in enumerate(members[:_SERVERS_WITH_OWN_RULES], 1):
        manager = member.but(permissions=MANAGE_SERVER)
        await manager.command("settings", decks=decks, layout="picture", starting_chips=10**9)

    async def use(member):
        player = Player(member, {"bet": "10"})
        for _ in range(_HANDS):
            await ask_for_a_hint(player)
        for command in ("stats", "chart"):
            seen, _ = await player.ask(member.start_command(command))
            assert "went wrong" not in seen.content, seen.content

    await asyncio.gather(*map(use, members))
