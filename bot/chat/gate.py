"""What is turned away before it reaches the database. All that it remembers is bounded."""

import time
from collections import OrderedDict
from collections.abc import Callable

from bot.service import refusals

MAX_BACKLOG = 500
_REMEMBERED_INTERACTIONS = 2000
_WINDOW_SECONDS = 60


class Gate:
    def __init__(self, per_minute: int, clock: Callable[[], float] = time.time) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._windows: OrderedDict[int, tuple[float, int]] = OrderedDict()  # oldest first

    def is_repeat(self, interaction_id: int) -> bool:
        """The database knows every repeat. This keeps one from counting towards a limit."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False

    def admit(self, user_id: int, backlog: int) -> None:
        if backlog >= MAX_BACKLOG:
            raise refusals.Overloaded
        now = self._clock()
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            self._windows.popitem(last=False)
        ends_at, used = self._windows.get(user_id, (now + _WINDOW_SECONDS, 0))
        if used >= self._per_minute:
            raise refusals.TooFast(self._per_minute, ends_at)
        self._windows[user_id] = (ends_at, used + 1)
