"""The one way from a front end to the database."""

import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot.service.context import Caller, Patience, Tx
from bot.service.refusals import Refusal
from bot.store import receipts
from bot.store.base import Duplicate, Store, Unavailable

__all__ = ["Desk", "Repeated", "Unavailable"]

P = ParamSpec("P")
T = TypeVar("T")


class Repeated(Exception):
    """The interaction was delivered before. Whoever got it first answers it."""


class Desk:
    def __init__(
        self, store: Store, patience: Patience, clock: Callable[[], float] = time.time
    ) -> None:
        self.clock = clock
        self._store = store
        self._patience = patience

    async def perform(
        self,
        caller: Caller,
        use_case: Callable[Concatenate[Tx, Caller, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run a member's request exactly once, alone in its channel and alone for its member."""

        def sign_and_act(tx: Tx) -> T:
            receipts.take_or_fail(tx.db, caller.interaction_id, tx.now)
            return use_case(tx, caller, *args, **kwargs)

        try:
            return await self.transact(sign_and_act, (caller.channel_id, caller.user_id))
        except (Refusal, Duplicate):
            # A refusal's rollback took the receipt too, and a later copy must not be let through.
            if await self.transact(lambda tx: receipts.take(tx.db, caller.interaction_id, tx.now)):
                raise
            raise Repeated from None

    async def transact(self, work: Callable[[Tx], T], locks: tuple[int, ...] = ()) -> T:
        return await self._store.run(lambda db: work(Tx(db, self.clock(), self._patience)), locks)

    async def read(self, work: Callable[[Tx], T]) -> T:
        return await self._store.read(lambda db: work(Tx(db, self.clock(), self._patience)))

    async def ping(self) -> None:
        await self._store.ping()
