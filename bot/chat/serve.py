"""The bot's process, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

from bot.chat.client import Client
from bot.chat.login import explained
from bot.config import Config
from bot.service.desk import Desk

log = logging.getLogger(__name__)


def serve(config: Config, token: str, desk: Desk) -> None:
    """Play until SIGTERM or SIGINT, or raise CannotStart."""
    # By default the collector would go through the moves in hand every few moves. A much higher
    # threshold gains nothing more, and its longer pauses show in the slowest replies.
    gc.freeze()
    gc.set_threshold(2_000)
    asyncio.run(_serve(config, token, desk))


async def _serve(config: Config, token: str, desk: Desk) -> None:
    stop = _stop_on_signals()
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(Client(config, desk))
        if config.health_address is not None:
            from bot.chat.health import serve_health  # Its libraries cost memory.

            await stack.enter_async_context(serve_health(client, *config.health_address))
        stack.push_async_callback(client.finish)

        running = asyncio.create_task(client.start(token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        # Closing the client is not enough: while shards are starting, `start` would retry for ever.
        if running.cancel():
            log.info("Stopping, after the moves in hand")
        with explained(), suppress(asyncio.CancelledError):
            await running


def _stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            # Not the loop's own handlers: Windows has none, and a second signal may come after
            # the loop has closed.
            signal.signal(
                getattr(signal, name),
                lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set),
            )
    return stop
