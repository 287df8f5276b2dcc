"""Making each message end on its round's newest state.

Discord applies edits in the order that they arrive, which is not the order that they were sent in.
So two states of one message are never on their way at once: the later waits, and whoever has waited
sends the newest there is. Edits that cannot be lined up like that, a timeout's or another
process's, are checked against the database afterwards.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.model.rounds import RoundView
from bot.text.reader import Reader

# A round that moves on this fast has its own edits on the way.
_MOST_CATCH_UPS = 5


class Update(NamedTuple):
    order: int  # taken inside its transaction, so a later state has a higher one
    view: RoundView
    reader: Reader


Send = Callable[[Update], Awaitable[bool]]


class Screen:
    """One message, for as long as anything in this process may edit it."""

    def __init__(self) -> None:
        self.watchers = 0
        self.shown: Update | None = None
        self._edit: Send | None = None  # can change what is shown
        self._newest: Update | None = None
        self._on_its_way: Update | None = None
        self._calls = 0
        self._quiet = asyncio.Event()

    async def show(self, update: Update, send: Send, edit: Send) -> bool:
        if self._newest is None or update.order > self._newest.order:
            self._newest = update
        while self._calls and self._on_its_way is not self._newest:
            await self._quiet.wait()
        update = self._on_its_way = self._newest
        self._calls += 1
        self._quiet.clear()
        try:
            if sent := await send(update):
                self.note_shown(update, edit)
        finally:
            self._calls -= 1
            if not self._calls:
                self._quiet.set()
        return sent

    def note_shown(self, update: Update, edit: Send) -> None:
        self.shown, self._edit = update, edit

    async def catch_up(self, look_up: Callable[[Update], Awaitable[Update | None]]) -> None:
        for _ in range(_MOST_CATCH_UPS):
            if self.shown is None or self._edit is None:
                return
            stored = await look_up(self.shown)
            if stored is None or stored.view.progress == self.shown.view.progress:
                return
            if not await self.show(stored, self._edit, self._edit):
                return


class Screens:
    def __init__(self) -> None:
        self._by_message: dict[int | None, Screen] = {}

    @contextmanager
    def watch(self, message_id: int | None) -> Iterator[Screen]:
        """With no id, for a message that does not exist yet and so races with nothing."""
        if message_id is None:
            yield Screen()
            return
        screen = self._by_message.get(message_id) or Screen()
        self._by_message[message_id] = screen
        screen.watchers += 1
        try:
            yield screen
        finally:
            screen.watchers -= 1
            if not screen.watchers:
                del self._by_message[message_id]
