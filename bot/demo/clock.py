"""The demo's time, which a page can move on."""

import asyncio
import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.app.runtime import Runtime
from bot.model.times import DAY
from bot.service.context import Tx
from bot.service.play.deadlines import Shards, report_in
from bot.service.scheduling import look_at
from bot.service.transactions import Transactions

SPANS = {"hour": 60 * 60, "day": DAY, "week": 7 * DAY}
# Skipped time counts as the scheduler's rest. An outage would put off deadlines and save streaks.
_NEVER_DOWN = Shards(frozenset({0}), {0: math.inf})


class Clock:
    def __init__(self, real: Callable[[], float]) -> None:
        self._real = real
        self._seconds_ahead = 0
        self._moving = asyncio.Lock()

    def __call__(self) -> float:
        return self._real() + self._seconds_ahead

    async def move_on(self, seconds: int, transactions: Transactions, runtime: Runtime) -> None:
        """It stops wherever something falls due, so that each thing happens at its own time."""
        async with self._moving:
            goal = self._seconds_ahead + seconds
            while self._seconds_ahead < goal and runtime.scheduler.live_shards:
                await runtime.outbox.finish()  # The tokens of what is in hand would expire.
                await transactions.run(partial(self._skip_to_the_next, goal=goal))
                await runtime.scheduler.sweep()
            await runtime.outbox.finish()
            runtime.scheduler.wake()  # It may be resting until a time that is now much nearer.

    def _skip_to_the_next(self, tx: Tx, goal: int) -> None:
        """The clock moves inside the transaction, so no other one can see a gap in the uptime."""

        def after(seconds: int) -> Tx:
            return replace(tx, now=tx.now + seconds)

        def is_anything_due(seconds: int) -> bool:
            return bool(look_at(after(seconds), _NEVER_DOWN, limit=1).due)

        skipped = bisect_left(range(goal - self._seconds_ahead), True, key=is_anything_due)
        report_in(after(skipped), _NEVER_DOWN)
        self._seconds_ahead += skipped
