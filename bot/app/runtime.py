"""The whole bot but its front end, which hands it requests and lends it a `Messenger`."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.app import scheduler
from bot.app.admission import Admission, RateLimiter
from bot.app.dispatcher import Dispatcher
from bot.app.display import Display
from bot.app.messenger import Messenger
from bot.app.metrics import Metrics
from bot.app.outbox import Outbox
from bot.app.scheduler import Scheduler
from bot.service.odds import Odds
from bot.service.transactions import Transactions


class Runtime:
    def __init__(
        self, transactions: Transactions, metrics: Metrics, messenger: Messenger, rate_limit: int
    ) -> None:
        self._transactions = transactions
        self._messenger = messenger
        self._display = display = Display(transactions)
        self._tasks: list[asyncio.Task[None]] = []
        self.odds = Odds()
        self.outbox = Outbox(transactions, display, metrics, messenger)
        self.scheduler = Scheduler(transactions, display.shown_deals, metrics, self.odds)
        admission = Admission(RateLimiter(rate_limit, transactions.clock))
        self.dispatcher = Dispatcher(
            transactions, admission, display, metrics, self.outbox, self.odds, self.scheduler.wake
        )
        transactions.deliver = self.outbox.add

    def start(self) -> None:
        """Deadlines are acted on only for the shards that `scheduler.go_live` is told of."""
        for work in (self.outbox, self.scheduler, self._display.shown_deals):
            self.run_until_stopped(work.run())

    def erase_abandoned_servers(self, application_id: int) -> None:
        """Have this process look for them once a day. One process of a bot is enough."""
        list_servers = self._messenger.list_servers
        self.run_until_stopped(
            scheduler.erase_daily(self._transactions, application_id, list_servers)
        )

    def run_until_stopped(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.append(asyncio.create_task(work))
        return self._tasks[-1]

    async def stop(self, stop_listening: Coroutine[Any, Any, object], seconds: float) -> None:
        """Answer and send what is in hand, for that long at most."""
        live_shards = frozenset(self.scheduler.live_shards)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await stop_listening
                await self.dispatcher.finish()
                await self.scheduler.finish()
                await asyncio.gather(self.scheduler.sign_off(live_shards), self.outbox.finish())
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.odds.close()


def stop_on_signals(*more_names: str) -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK", *more_names):
        if hasattr(signal, name):
            # Not the loop's own handlers: Windows has none, and a second signal may come after
            # the loop has closed.
            signal.signal(
                getattr(signal, name),
                lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set),
            )
    return stop
