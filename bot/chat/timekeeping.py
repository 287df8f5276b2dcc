"""Setting the bot's clock by the `Date` header of an answer from Discord."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

from bot.app.clock import Clock
from bot.chat import internals, login
from bot.chat.sending import CALL_SECONDS, SEND_ERRORS
from bot.config import Config

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
RETRY_SECONDS = 5
_ASK_EVERY_SECONDS = 60 * 60
# A computer with no battery starts at a wrong date, and soon has the right one from the network.
WAIT_FOR_THE_DATE_SECONDS = 10 * 60
# These are OpenSSL's codes for a certificate that is not valid yet, and for one that has expired.
_WRONG_DATE = (9, 10)


async def set_at_start(config: Config, clock: Clock) -> None:
    """Nothing may end or be deleted before this has returned. It raises CannotStart."""
    give_up_at, is_first_try = time.monotonic() + WAIT_FOR_THE_DATE_SECONDS, True
    with login.explained(config):
        while True:
            try:
                await _ask(config, clock)
                return
            except aiohttp.ClientConnectorCertificateError as error:
                code = getattr(error.certificate_error, "verify_code", None)
                if code not in _WRONG_DATE or time.monotonic() >= give_up_at:
                    raise
            if is_first_try:
                log.warning(
                    "Discord's certificate is not valid by this computer's clock. "
                    "Waiting for the clock to be set"
                )
            is_first_try = False
            await asyncio.sleep(RETRY_SECONDS)


async def keep_right(config: Config, clock: Clock, on_jump: Callable[[], None]) -> None:
    asked_at = time.monotonic()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if clock.host_has_jumped or time.monotonic() - asked_at > _ASK_EVERY_SECONDS:
            with suppress(*SEND_ERRORS):  # The clock runs on by itself meanwhile.
                if await _ask(config, clock):
                    on_jump()
                asked_at = time.monotonic()
                continue
            await asyncio.sleep(RETRY_SECONDS)


async def _ask(config: Config, clock: Clock) -> bool:
    """discord.py passes on no header, so this asks by itself, on a route that needs no token."""
    async with (
        asyncio.timeout(CALL_SECONDS),
        aiohttp.ClientSession(**login.client_options(config)) as session,
    ):
        asked_at = time.monotonic()
        async with session.get(internals.url_of("/gateway")) as answer:
            date = answer.headers.get("Date")
    written = parsedate_to_datetime(date).timestamp() if date else time.time()
    return clock.set(written, written + 1 + time.monotonic() - asked_at)
