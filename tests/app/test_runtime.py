"""The runtime is the whole bot, with any front end."""

import asyncio
import time
from unittest.mock import AsyncMock, Mock

from bot.app.commands import COMMANDS
from bot.app.handlers import Request
from bot.app.metrics import Metrics
from bot.app.runtime import Runtime
from bot.model.places import Place
from bot.service.context import Caller
from tests.databases import on_sqlite


@on_sqlite
async def test_a_front_end_needs_only_a_reply_and_a_messenger(
    transactions, deck, clock, monkeypatch
):
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))
    messenger, reply = AsyncMock(), AsyncMock(acknowledge_in=Mock())
    runtime = Runtime(transactions, Metrics(), messenger, rate_limit=10)
    runtime.start()
    runtime.scheduler.go_live(0, 1)
    [deal] = [command.handler for command in COMMANDS if command.name == "deal"]
    deck.stack("KD 9S 2D 2S")
    await runtime.dispatcher.dispatch(
        Request(Caller(time.time_ns(), 1, Place.of(2, 3), "t"), deal, {}, reply)
    )
    assert "Hit or stand" in reply.send.call_args.args[0].content
    clock.now += 600
    await runtime.scheduler.sweep()
    await runtime.stop(asyncio.sleep(0), seconds=30)
    token, message = messenger.edit.call_args.args
    assert (token, "Time ran out" in message.content) == ("t", True)
