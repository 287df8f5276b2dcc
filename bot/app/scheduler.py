"""The work that nobody asks for: whatever falls due, pruning, and erasing abandoned servers.

With nothing open it leaves the database alone, so that a free one can go to sleep.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.app.metrics import Metrics
from bot.app.shown_deals import ShownDeals
from bot.model.times import ABANDONED_DAYS, DAY, REST_SECONDS
from bot.service import locks, retention, scheduling
from bot.service.coach import grading
from bot.service.manage import erasure
from bot.service.odds import Odds
from bot.service.play.deadlines import Shards, report_in
from bot.service.scheduling import DueTask
from bot.service.transactions import Transactions, Unavailable

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.75
PRUNE_SECONDS = 60
# Members' moves queue behind at most this many items.
SWEEP_BATCH = 25

# It gives the servers that the bot is in, or None if Discord does not say.
ListServers = Callable[[], Awaitable[set[int] | None]]


class Scheduler:
    def __init__(
        self, transactions: Transactions, shown_deals: ShownDeals, metrics: Metrics, odds: Odds
    ) -> None:
        self.live_shards: set[int] = set()  # A player cannot move on any other, so cannot be late.
        self._transactions = transactions
        self._shown_deals = shown_deals
        self._metrics = metrics
        self._odds = odds
        self._resting_since: float | None = None
        self._rested: dict[int, float] = {}  # A rest must not be recorded as an outage.
        self._woken = asyncio.Event()
        self._sweeping = asyncio.Lock()
        self._acting: dict[str, asyncio.Task[bool]] = {}
        self._database_away = False

    def go_live(self, shard_id: int, shard_count: int) -> None:
        self._transactions.shard_count = shard_count
        self._count_the_rest()
        self.live_shards.add(shard_id)
        self.wake()

    def go_down(self, shard_id: int) -> None:
        self._count_the_rest()
        self.live_shards.discard(shard_id)

    def wake(self) -> None:
        """Something may have been given a deadline."""
        self._woken.set()

    async def run(self) -> None:
        pruning: asyncio.Task[None] | None = None
        prune_at = 0.0
        async with asyncio.TaskGroup() as chores:
            while True:
                self._woken.clear()
                if time.monotonic() >= prune_at and (pruning is None or pruning.done()):
                    pruning = chores.create_task(self._prune())
                    prune_at = time.monotonic() + PRUNE_SECONDS
                free_seconds = 0.0
                with self._surviving("Sweeping"):
                    free_seconds = await self.sweep()
                await asyncio.sleep(SWEEP_SECONDS)
                if free_seconds > SWEEP_SECONDS:
                    await self._rest(min(free_seconds - SWEEP_SECONDS, REST_SECONDS))

    async def sweep(self) -> float:
        """Act on all that is due. Returns how long nothing more can be, unless a member acts."""
        async with self._sweeping:
            while self.live_shards:
                shards = Shards(frozenset(self.live_shards), dict(self._rested))
                look = partial(scheduling.look_at, shards=shards, limit=SWEEP_BATCH)
                due, free_seconds = await self._transactions.run(look)
                self._database_away = False
                for shard_id in shards.ids:
                    self._rested.pop(shard_id, None)
                if not await self._act_on_some(due):
                    return free_seconds
        return REST_SECONDS

    async def finish(self) -> None:
        """Start nothing more, and wait for what is in hand."""
        self._count_the_rest()
        self.live_shards.clear()
        async with self._sweeping:
            await asyncio.gather(*self._acting.values())

    async def sign_off(self, shard_ids: frozenset[int]) -> None:
        """Record that these shards ran until now, which the scheduler does not while it rests.

        Without it, the restart of an idle bot would look like the end of a long stop.
        """
        if shard_ids:
            shards = Shards(shard_ids, self._rested)
            with self._surviving("Signing off"):
                await self._shown_deals.save()
                await self._transactions.run(partial(report_in, shards=shards))

    async def _rest(self, seconds: float) -> None:
        self._resting_since = time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._count_the_rest()
        self._resting_since = None

    def _count_the_rest(self) -> None:
        if self._resting_since is not None:
            began, self._resting_since = self._resting_since, time.monotonic()
            for shard_id in self.live_shards:
                self._rested[shard_id] = self._rested.get(shard_id, 0) + self._resting_since - began

    async def _act_on_some(self, due: list[DueTask]) -> bool:
        """True if any has left the list. One that is stuck is not waited for."""
        started = []
        for item in due:
            if item.name not in self._acting:
                self._acting[item.name] = asyncio.create_task(self._act(item))
                started.append(self._acting[item.name])
        if not started:
            return False
        done, _ = await asyncio.wait(started, timeout=SWEEP_SECONDS)
        return any(task.result() for task in done)

    async def _act(self, item: DueTask) -> bool:
        try:
            with self._surviving(f"Acting on {item.name}"):
                if item.round_id is not None:
                    await self._shown_deals.settle(item.round_id)
                if await self._transactions.run(item.act, item.locks):
                    self._metrics.timeouts.inc()
                return True
            with self._surviving(f"Putting off {item.name}"):
                await self._transactions.run(item.back_off)
                return True
            return False
        finally:
            del self._acting[item.name]

    async def _prune(self) -> None:
        more = True
        with self._surviving("Pruning"):
            while more:
                with self._surviving("Grading"):  # Rounds go on time, even if they go ungraded.
                    await grading.grade_before_expiry(self._transactions, self._odds)
                more = await self._transactions.run(retention.prune, locks.PRUNING)

    @contextmanager
    def _surviving(self, what: str) -> Iterator[None]:
        try:
            yield
        except Unavailable as error:
            self._metrics.database_errors.inc()
            if not self._database_away:
                log.warning("The database is away (%s); deadlines wait for it", error)
            self._database_away = True
        except Exception:
            self._metrics.internal_errors.inc()
            log.exception("%s failed", what)


async def erase_daily(
    transactions: Transactions, application_id: int, list_servers: ListServers
) -> None:
    while True:
        try:
            await erase_abandoned(transactions, application_id, list_servers)
        except Unavailable as error:
            log.warning("Could not look for abandoned servers (%s)", error)
        except Exception:
            log.exception("Erasing abandoned servers failed")
        await asyncio.sleep(DAY)


async def erase_abandoned(
    transactions: Transactions, application_id: int, list_servers: ListServers
) -> None:
    quiet = await transactions.read(partial(erasure.quiet_servers, days=ABANDONED_DAYS))
    joined = await list_servers() if quiet else None
    if joined is None:
        return
    has_left = partial(erasure.has_left, application_id=application_id, quiet_days=ABANDONED_DAYS)
    for guild_id in await erasure.erase(transactions, set(quiet) - joined, has_left):
        log.info(
            "Erased server %d: the bot is not in it, and nobody has played there for %d days",
            *(guild_id, ABANDONED_DAYS),
        )
