"""How quickly moves are answered, beside the floor."""

import asyncio
import statistics
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from functools import partial
from itertools import product

from tests import postgres
from tests.databases import fresh_database
from tests.proxy import Proxy
from tests.standin.process import PROCFILE_COMMAND
from tools.bench.load import Player, after, command_of, running
from tools.bench.report import report

FAR_SECONDS = 0.005
_TURNS = 6  # of each process, in one run
_WARM_UP_SECONDS = 2
GAMES = {"classic": {}, "casino with bets": {"bet": "10"}}


async def throughput(folder, options):
    setups = {f"SQLite, {each}": ("sqlite", each) for each in ("exact", "compact", "picture")}
    commands = {"bot": PROCFILE_COMMAND}
    if options.against:
        commands[options.against] = command_of(options.against, folder)
    async with AsyncExitStack() as stack:
        server = postgres.binaries() and stack.enter_context(postgres.PostgresServer()).url
        if server:
            setups |= {"PostgreSQL": ("postgres", None), "PostgreSQL, 5 ms away": ("far", None)}
        else:
            print("PostgreSQL is not installed, so it is left out.")
        floor = await stack.enter_async_context(running(folder))
        await floor.rate(_WARM_UP_SECONDS)
        for (setup, (kind, layout)), (game, deal) in product(setups.items(), GAMES.items()):
            if options.only in setup:
                start = partial(_fresh_bot, folder, server, kind, layout=layout, **deal)
                runs = [
                    await _run(floor, commands, start, options.seconds, backwards=number % 2)
                    for number in range(options.runs)
                ]
                _report(f"{setup}, {game}", runs, options.against)


@asynccontextmanager
async def _fresh_bot(folder, server, kind, **how):
    with ExitStack() as stack:
        engine = "sqlite" if kind == "sqlite" else "postgres"
        url = stack.enter_context(fresh_database(engine, folder, server))
        if kind == "far":
            url = stack.enter_context(Proxy(url, delay=FAR_SECONDS)).url
        async with running(folder, url, **how) as load:
            await load.rate(_WARM_UP_SECONDS)
            yield load


async def _run(floor, commands, start, seconds, backwards):
    """Each run has new processes, since one can be a few per cent faster than its twin for life."""
    async with AsyncExitStack() as stack:
        loads = {"floor": floor}
        for name in reversed(commands) if backwards else commands:
            loads[name] = await stack.enter_async_context(start(command=commands[name]))
        requests = {name: load.discord.requests for name, load in loads.items()}
        moves, spent = Counter(), Counter()
        # The machine's speed drifts within a second, so they take short turns.
        for name in [*loads] * _TURNS:
            rate, made = await loads[name].rate(seconds / _TURNS)
            moves[name] += made
            spent[name] += made / rate
        return {
            name: {
                "moves/s": moves[name] / spent[name],
                "MB": load.megabytes,
                "a move": (load.discord.requests - requests[name]) / moves[name],
            }
            for name, load in loads.items()
        }


def _report(name, runs, earlier):
    def line(label, unit, baseline, target):
        values, bases = ([run[who][unit] for run in runs] for who in ("bot", baseline))
        report(label, values, bases, unit, target)

    line(name, "moves/s", "floor", "of the floor")
    line("  memory", "MB", "floor", "of the floor")
    line("  HTTP calls", "a move", "floor", "1")
    if earlier:
        line(f"  speed against {earlier}", "moves/s", earlier, "1 or more")
        line(f"  memory against {earlier}", "MB", earlier, "1 or less")


async def trips(folder, options):
    """Round trips to PostgreSQL for each kind of move."""
    with postgres.PostgresServer() as server, Proxy(server.url) as proxy:
        async with running(folder, proxy.url) as load:
            counts = defaultdict(list)
            for number, (game, deal) in enumerate(GAMES.items()):
                player = Player(load.member(number), deal)
                for count in range(600):
                    if count % 6 == 5 and "Play again" in player.seen.buttons:
                        player.seen = None
                    before = proxy.round_trips
                    await player.move()
                    ended = "ends the round" if "Play again" in player.seen.buttons else "goes on"
                    counts[game, player.did, ended].append(proxy.round_trips - before)
    for kind, each in sorted(counts.items()):
        # The median leaves out the scheduler's own trips, which fall among them.
        print(f"round trips, {', '.join(kind)}: {statistics.median_low(each)}")


async def ask_for_a_hint(player):
    """A hint on a fresh casino hand, which the cache has seldom seen."""
    player.seen = None
    await player.move()
    while "Hint" not in player.seen.buttons:
        await player.move()
    hint, seconds = await player.ask(player.member.start_press(player.seen, "Hint"))
    assert "best" in hint.content, hint.content
    while "Play again" not in player.seen.buttons:
        await player.move()
    return seconds


async def latency(folder, options):
    times = defaultdict(list)
    async with running(folder) as floor, running(folder, "sqlite:///latency.db") as bot:
        askers = [Player(bot.member(100 + n), {"bet": "10"}) for n in range(20)]
        viewers = [Player(bot.member(200 + n), {"bet": "10"}) for n in range(50)]
        for viewer in viewers:
            await viewer.member.command("preferences", layout="picture")
        beside = {"hints": (5, ask_for_a_hint, askers), "pictures": (20, Player.move, viewers)}
        await asyncio.gather(
            floor.rate(1), bot.rate(1), ask_for_a_hint(askers[0]), viewers[0].move()
        )
        for _ in range(options.runs):
            for name in ("floor", "bot", *beside):
                load, done = floor if name == "floor" else bot, after(4 * options.seconds)
                streams = [load.steady(options.rate, done)]
                if name in beside:
                    per_second, act, players = beside[name]
                    streams.append(load.steady(per_second, done, act, players))
                moves, *_ = await asyncio.gather(*streams)
                times[name, 50].append(1000 * statistics.median(moves))
                times[name, 99].append(1000 * moves[len(moves) * 99 // 100])
    at, floors = f"reply at {options.rate} moves/s", times["floor", 99]
    report(f"median {at}", times["bot", 50], times["floor", 50], "ms", "no target")
    report(f"p99 {at}", times["bot", 99], floors, "ms", "no target")
    report("  beside 5 hints a second", times["hints", 99], floors, "ms", "3 or less")
    report("  beside 20 pictures a second", times["pictures", 99], floors, "ms", "3 or less")
