"""/healthz and /metrics."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.client import Client
from bot.config import CannotStart
from bot.service import timeouts
from bot.service.desk import Unavailable

_DATABASE_WAIT_SECONDS = 2


@asynccontextmanager
async def serve_health(client: Client, host: str, port: int) -> AsyncIterator[None]:
    desk, metrics = client.front.desk, client.front.metrics

    async def healthz(request: web.Request) -> web.Response:
        checks = {"gateway": client.connected, "database": False}
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_DATABASE_WAIT_SECONDS):
                await desk.ping()
            checks["database"] = True
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def prometheus(request: web.Request) -> web.Response:
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_DATABASE_WAIT_SECONDS):
                metrics.open_rounds.set(await desk.read(timeouts.count_open))
        body = generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", prometheus)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise CannotStart(
                f"Cannot listen on HEALTH_ADDRESS {host}:{port} ({error.strerror}): choose another"
            ) from error
        yield
    finally:
        await runner.cleanup()
