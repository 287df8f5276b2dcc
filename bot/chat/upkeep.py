"""The work that nobody asks for: acting on deadlines, and pruning."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.announcer import Announcer
from bot.chat.metrics import Metrics
from bot.service import retention, timeouts
from bot.service.desk import Desk, Unavailable

log = logging.getLogger(__name__)

SWEEP_SECONDS = 0.75
PRUNE_SECONDS = 60
# Members' moves queue behind at most this many timeouts.
SWEEP_BATCH = 25
_PRUNE_LOCK = -3


class Upkeep:
    def __init__(self, desk: Desk, announcer: Announcer, metrics: Metrics) -> None:
        self.live_shards: set[int] = set()  # A player cannot move on any other, so cannot be late.
        self.shard_count = 1
        self._desk = desk
        self._announcer = announcer
        self._metrics = metrics
        self._sweeping = asyncio.Lock()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as chores:
            chores.create_task(self._repeat(self.sweep, SWEEP_SECONDS))
            chores.create_task(self._repeat(self.prune, PRUNE_SECONDS))

    async def finish(self) -> None:
        """Start no more timeouts, and wait until those that are saved have been shown."""
        self.live_shards.clear()
        async with self._sweeping:
            await self._announcer.finish()

    async def sweep(self) -> bool:
        """Act on one batch of deadlines. True when more may be due."""
        async with self._sweeping:
            shards = frozenset(self.live_shards)
            if not shards:
                return False
            due = await self._desk.transact(
                lambda tx: timeouts.due(tx, shards, self.shard_count, SWEEP_BATCH)
            )
            handled = await asyncio.gather(*(self._expire(*each) for each in due))
            return len(due) == SWEEP_BATCH and any(handled)

    async def prune(self) -> bool:
        return await self._desk.transact(retention.prune, (_PRUNE_LOCK,))

    async def _expire(self, round_id: int, channel_id: int) -> bool:
        expire = partial(timeouts.expire, round_id=round_id, shard_count=self.shard_count)
        try:
            expired = await self._desk.transact(expire, (channel_id,))
            if expired is not None:
                self._metrics.timeouts += 1
                self._announcer.announce(expired)
        except Unavailable:
            self._metrics.database_errors += 1
            return False
        except Exception:
            # One bad round must not stop the others' deadlines.
            self._metrics.internal_errors += 1
            log.exception("Could not time out round %d", round_id)
            return False
        return True

    async def _repeat(self, chore: Callable[[], Awaitable[bool]], pause: float) -> None:
        failing = False
        while True:
            try:
                while await chore():
                    pass
                failing = False
            except Unavailable as error:
                self._metrics.database_errors += 1
                if not failing:
                    log.warning("The database is away (%s); deadlines wait for it", error)
                failing = True
            except Exception:
                self._metrics.internal_errors += 1
                log.exception("Upkeep failed")
            await asyncio.sleep(pause)
