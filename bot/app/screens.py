"""Making each message end on its round's newest state.

Discord applies edits in the order that they arrive, which is not the order that they were sent in.
So two states of one message are never on their way at once: the later waits, and whoever has waited
sends the newest there is. Edits that cannot be lined up like that, a timeout's or another
process's, are checked against the database afterwards, each of them once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.model.rounds import RoundView
from bot.service.outbox import Update

# A call that takes longer is not waited for, since the players' clocks are running.
STALLED_SECONDS = 1
# A round that moves on this fast has its own edits on the way.
_MOST_CATCH_UPS = 5

Send = Callable[[Update], Awaitable[bool]]
LookUp = Callable[[Update], Awaitable[RoundView | None]]


@dataclass(slots=True)
class _Flight:
    """The calls that are carrying one state to Discord."""

    update: Update
    calls: int = 0
    landed: asyncio.Event = field(default_factory=asyncio.Event)
    overtaken: bool = False


class Screen:
    """One message, for as long as anything in this process may edit it."""

    def __init__(self) -> None:
        self.watchers = 0
        self.shown: Update | None = None
        self._edit: Send | None = None  # can change what is shown
        self._needs_a_check = False
        self._newest: Update | None = None
        self._flight: _Flight | None = None

    async def show(self, update: Update, send: Send, edit: Send) -> bool:
        if self._newest is None or update.order >= self._newest.order:
            self._newest = update
        while self._flight and self._flight.update is not self._newest:
            await self._wait_for(self._flight)
        flight = self._flight = self._flight or _Flight(self._newest)
        flight.calls += 1
        try:
            sent = await send(flight.update)
        finally:
            flight.calls -= 1
            if not flight.calls:
                self._end(flight)
        if sent:
            self.note_shown(flight.update, edit)
            if flight.overtaken:  # It may have landed on top of a newer state.
                await self.show(self._newest, edit, edit)
        return sent

    async def _wait_for(self, flight: _Flight) -> None:
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                await flight.landed.wait()
        except TimeoutError:
            flight.overtaken = True
            self._end(flight)

    def _end(self, flight: _Flight) -> None:
        flight.landed.set()
        if self._flight is flight:
            self._flight = None

    def note_shown(self, update: Update, edit: Send) -> None:
        self.shown, self._edit, self._needs_a_check = update, edit, True

    async def catch_up(self, look_up: LookUp) -> None:
        """Once an edit has passed its check, every later state is shown by whoever made it.

        To show that state from here too would only race with their next edit.
        """
        for _ in range(_MOST_CATCH_UPS):
            # Held, since an edit that is confirmed meanwhile may have landed before this one.
            shown = self.shown
            if shown is None or self._edit is None or not self._needs_a_check:
                return
            self._needs_a_check = False
            # A snapshot has all that came here before it, but may lack a move that is being made.
            order = max(shown.order, (self._newest or shown).order)
            stored = await look_up(shown)
            if stored is None or stored.fingerprint == shown.view.fingerprint:
                return
            if not await self.show(Update(stored, order), self._edit, self._edit):
                self._needs_a_check = True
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
