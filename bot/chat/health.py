"""/healthz and /metrics."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import accumulate

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from bot.chat.client import Client
from bot.chat.metrics import REPLY_BUCKETS, Metrics
from bot.config import CannotStart
from bot.service import timeouts
from bot.service.desk import Unavailable

_DATABASE_WAIT_SECONDS = 2


class _Exporter(Collector):
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[Metric]:
        now = self._metrics
        yield CounterMetricFamily("blackjack_moves", "Deals and moves saved", now.moves)
        yield CounterMetricFamily("blackjack_timeouts", "Deadlines acted on", now.timeouts)
        yield CounterMetricFamily("blackjack_refusals", "Requests refused", now.refusals)
        yield GaugeMetricFamily("blackjack_open_rounds", "Open rounds, all shards", now.open_rounds)
        bounds = map(floatToGoString, REPLY_BUCKETS)
        yield HistogramMetricFamily(
            "blackjack_reply_seconds",
            "From receiving an interaction until Discord has its answer",
            list(zip(bounds, accumulate(now.replies_by_bucket), strict=True)),
            now.reply_seconds,
        )
        errors = CounterMetricFamily("blackjack_errors", "Failures", labels=["kind"])
        errors.add_metric(["database"], now.database_errors)
        errors.add_metric(["reply"], now.reply_errors)
        errors.add_metric(["internal"], now.internal_errors)
        yield errors


@asynccontextmanager
async def serve_health(client: Client, host: str, port: int) -> AsyncIterator[None]:
    desk, metrics = client.front.desk, client.front.metrics
    registry = CollectorRegistry()
    registry.register(_Exporter(metrics))
    ProcessCollector(registry=registry)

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
                metrics.open_rounds = await desk.read(timeouts.count_open)
        body = generate_latest(registry)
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
