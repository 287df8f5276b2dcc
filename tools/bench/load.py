"""A bot's process under load from the stand-in Discord. Memory and CPU come from Linux's /proc."""

import asyncio
import os
import random
import subprocess
import sys
import time
from collections import deque
from contextlib import asynccontextmanager
from pathlib import Path

from tests.standin.member import MANAGE_SERVER, Member
from tests.standin.process import PROCFILE_COMMAND, ROOT, BotProcess
from tests.standin.server import StandIn

PLAYERS = 50
SERVERS = 5
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]


class Player:
    """Deals once, then presses Hit or Stand, and Play again at the end."""

    def __init__(self, member, deal_options):
        self.member, self.deal_options = member, deal_options
        self.chance = random.Random(member.id)
        self.seen = None
        self.did = None

    async def ask(self, starting):
        exchange = await starting
        seen = await exchange.answer
        self.member.discord.forget(exchange)
        return seen, exchange.acknowledged_after

    async def move(self, may_be_told=None):
        """The seconds from sending the interaction until its answer reached Discord."""
        if self.seen is None:
            self.did = "/deal"
            starting = self.member.start_command("deal", **self.deal_options)
        else:
            offered = self.seen.buttons
            label = next(iter(offered))  # Hit, Insure or Play again
            if label == "Hit" and self.chance.random() < 0.6:
                label = "Stand"
            self.did = label
            starting = self.member.start_press(self.seen, label)
        self.seen, seconds = await self.ask(starting)
        if may_be_told and may_be_told in self.seen.content:
            self.seen = None
        else:
            assert self.seen.buttons, f"a move was refused: {self.seen.content}"
        return seconds


class Load:
    def __init__(self, discord, bot, deal_options, startup_seconds):
        self.discord, self.bot, self.startup_seconds = discord, bot, startup_seconds
        self.players = [Player(self.member(n), deal_options) for n in range(PLAYERS)]

    def member(self, number):
        guild_id = (1 + number % SERVERS) << 22
        return Member(self.discord, 10**17 + number, 10**16 + number, guild_id)

    @property
    def megabytes(self):
        pages = Path(f"/proc/{self.bot.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20

    @property
    def cpu_seconds(self):
        fields = Path(f"/proc/{self.bot.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    async def flat_out(self, act, done):
        """Every player acts again as soon as answered. Returns how many times they did."""

        async def loop(player):
            count = 0
            while not done():
                await act(player)
                count += 1
            return count

        return sum(await asyncio.gather(*map(loop, self.players)))

    async def rate(self, seconds, act=Player.move):
        began = time.monotonic()
        count = await self.flat_out(act, lambda: time.monotonic() > began + seconds)
        return count / (time.monotonic() - began), count

    async def steady(self, per_second, done, act=Player.move, players=None):
        """Acts on a fixed schedule, however slow the answers are. Returns the times, sorted."""
        idle, times = deque(players or self.players), []

        async def one(player):
            times.append(await act(player))
            idle.append(player)

        began, sent = time.monotonic(), 0
        async with asyncio.TaskGroup() as group:
            while not done():
                sent += 1
                await asyncio.sleep(began + sent / per_second - time.monotonic())
                # A slow bot must not slow the schedule, so a new player steps in.
                player = idle.popleft() if idle else Player(self.member(10**6 + sent), {})
                group.create_task(one(player))
        return sorted(times)


def command_of(commit, folder):
    """Runs the bot as it was at that commit."""
    source = folder / "earlier"
    source.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit, "bot"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    return ["sh", "-c", f'PYTHONPATH="{source}:$PYTHONPATH" exec python -m bot serve']


def after(seconds):
    ends = time.monotonic() + seconds
    return lambda: time.monotonic() > ends


@asynccontextmanager
async def running(
    folder,
    url=None,
    prepare=None,
    command=PROCFILE_COMMAND,
    layout=None,
    backup_days=0,
    **deal_options,
):
    """The real bot on that database; or, with no database, the floor."""
    async with StandIn(keeps_history=False) as discord:
        if prepare:
            prepare(discord)
        began = time.monotonic()
        command = command if url else FLOOR
        bot = await BotProcess.start(
            discord, folder, command, DATABASE_URL=url, RATE_LIMIT=10**9, BACKUP_DAYS=backup_days
        )
        try:
            await bot.ready()
            load = Load(discord, bot, deal_options, time.monotonic() - began)
            chosen = {"layout": layout} if layout else {}
            for number in range(SERVERS):
                manager = load.member(number).but(permissions=MANAGE_SERVER)
                await manager.command("settings", starting_chips=10**9, **chosen)
            yield load
        finally:
            await bot.kill()
        assert "Traceback" not in bot.log, bot.log
