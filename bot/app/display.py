"""Putting a round on screen: worded and drawn for its reader, and never over a newer state."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from cachetools import FIFOCache

from bot.app.handlers import Request, Style
from bot.app.screens import Screen, Screens
from bot.app.shown_deals import ShownDeals
from bot.model.rounds import RoundView, ShowReason
from bot.service.outbox import Update
from bot.service.play import lookup
from bot.service.transactions import Transactions
from bot.text.message import Message
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader

log = logging.getLogger(__name__)

# Long enough for the first picture, which loads Pillow.
PICTURE_SECONDS = 0.7
MOST_PICTURES_WAITING = 50
# How long another process is taken to be running, after it has won an interaction.
_OVERLAP_SECONDS = 60
_ROUNDS_REMEMBERED = 4000  # more than are edited while one answer is on its way

Edit = Callable[[Message], Awaitable[object]]  # Something false means that it failed.


class Painter:
    def __init__(self) -> None:
        # Encoding needs no interpreter lock, so the next picture can be drawn meanwhile.
        self._threads = ThreadPoolExecutor(2, "painter")
        self._waiting = 0

    async def finish(self, message: Message) -> Message:
        """The message with its picture drawn, or else the text that stands in for it."""
        if (picture := message.picture) is None:
            return message
        if self._waiting >= MOST_PICTURES_WAITING:
            return message.without_upload()
        self._waiting += 1
        try:
            async with asyncio.timeout(PICTURE_SECONDS):
                png = await asyncio.get_running_loop().run_in_executor(self._threads, picture.draw)
        except (TimeoutError, ImportError):  # Some small computers cannot install Pillow.
            return message.without_upload()
        except Exception:
            log.exception("Could not draw a picture")
            return message.without_upload()
        finally:
            self._waiting -= 1
        return replace(message, picture=picture._replace(png=png))


def reader_of(view: RoundView) -> Reader:
    return Reader(view.language, view.layout)


class Display:
    def __init__(self, transactions: Transactions) -> None:
        self.screens = Screens()
        self.painter = Painter()
        self.shown_deals = ShownDeals(transactions)
        self._transactions = transactions
        self._overlaps_until = float("-inf")
        self._edited_unasked: FIFOCache[int, None] = FIFOCache(_ROUNDS_REMEMBERED)

    async def message(self, view: RoundView, *, whole: bool = True) -> Message:
        return await self.painter.finish(round_message(reader_of(view), view, whole=whole))

    async def answer(self, request: Request, screen: Screen, own: Update) -> bool:
        async def send(newest: Update) -> bool:
            view = newest.view
            if newest is not own:  # Each ping goes with its own press, once.
                is_news = view.fingerprint == own.view.fingerprint
                view = view._replace(ping=own.view.ping if is_news else None)
            message = await self.message(view, whole=request.handler.style is Style.EDIT)
            return await request.reply.send(message, has_receipt=True)

        showing = screen.show(own, send, partial(self._edit, request.reply.edit))
        return await self.shown_deals.follow(own.view, showing)

    def note_another_process(self) -> None:
        self._overlaps_until = time.monotonic() + _OVERLAP_SECONDS

    async def check(self, screen: Screen, message_id: int | None) -> None:
        """Catch up after an answer, if anything but a press here may have acted meanwhile."""
        if screen.shown is None:
            return
        view = screen.shown.view
        timed_out = view.deadline is not None and view.deadline <= self._transactions.clock()
        if timed_out or view.id in self._edited_unasked or time.monotonic() < self._overlaps_until:
            await screen.catch_up(partial(self._look_up, message_id))

    def note_unasked_edit(self, view: RoundView) -> None:
        """Call this before it is sent. An answer that is on its way may land on top of it."""
        for each in filter(None, (view, view.previous)):
            self._edited_unasked[each.id] = None

    async def check_unasked_edit(self, shown: Update, message_id: int, edit: Edit) -> None:
        """Do the same after an edit by token, whose message's id only Discord's answer gives."""
        with self.screens.watch(message_id) as screen:
            screen.note_shown(shown, partial(self._edit, edit))
            await screen.catch_up(partial(self._look_up, message_id))

    async def _edit(self, edit: Edit, update: Update) -> bool:
        return bool(await edit(await self.message(update.view)))

    async def _look_up(self, message_id: int | None, shown: Update) -> RoundView | None:
        """It takes no lock, or an old state would stay up for as long as the moves queue."""
        is_retired = shown.view.reason is ShowReason.RETIRED
        look = lookup.view_if_back_in if is_retired else lookup.view_now
        return await self._transactions.read(lambda tx: look(tx, shown.view.id, message_id))
