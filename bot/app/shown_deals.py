"""Storing that staked deals were shown. A busy bot stores many in one transaction."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from itertools import islice

from bot.model.rounds import RoundView
from bot.service.play import unseen_deals
from bot.service.transactions import Transactions, Unavailable

_PAUSE_SECONDS = 0.25
_BATCH = 1000


class ShownDeals:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._on_their_way: dict[int, asyncio.Event] = {}
        self._unsaved: set[int] = set()
        self._has_unsaved = asyncio.Event()

    async def follow(self, view: RoundView, sending: Awaitable[bool]) -> bool:
        """Wait for the view to be sent, and pass on whether it was."""
        if not view.shows_a_staked_deal:
            return await sending
        landed = self._on_their_way[view.id] = asyncio.Event()
        try:
            if sent := await sending:
                self._unsaved.add(view.id)
                self._has_unsaved.set()
        finally:
            landed.set()
            self._on_their_way.pop(view.id, None)
        return sent

    async def settle(self, round_id: int) -> None:
        """Make sure that the database knows all that this process will learn of that deal."""
        if landed := self._on_their_way.get(round_id):
            await landed.wait()
        if round_id in self._unsaved:
            await self.save()

    async def run(self) -> None:
        while await self._has_unsaved.wait():
            with suppress(Unavailable):
                await self.save()
            await asyncio.sleep(_PAUSE_SECONDS)

    async def save(self) -> None:
        """Store what is unsaved now. What is shown meanwhile waits for the next time."""
        waiting = iter(list(self._unsaved))
        while batch := list(islice(waiting, _BATCH)):
            await self._transactions.run(partial(unseen_deals.note_seen, round_ids=batch))
            self._unsaved.difference_update(batch)
        if not self._unsaved:
            self._has_unsaved.clear()
