"""What is turned away before it reaches the database. All that it remembers is bounded."""

import time
from collections import OrderedDict
from collections.abc import Callable

from bot.model import refusals

# Each may need a socket for its answer, and a process is often allowed only 1,024 open files.
MAX_BACKLOG = 400
_REMEMBERED_INTERACTIONS = 2000
_WINDOW_SECONDS = 60


class RateLimiter:
    def __init__(self, per_minute: int, clock: Callable[[], float] = time.time) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._windows: OrderedDict[int, tuple[float, int]] = OrderedDict()  # oldest first

    def count(self, user_id: int) -> None:
        now = self._clock()
        while self._windows:
            ends_at, _ = next(iter(self._windows.values()))
            if now < ends_at <= now + _WINDOW_SECONDS:  # Any later, and the clock has gone back.
                break
            self._windows.popitem(last=False)
        ends_at, used = self._windows.get(user_id, (now + _WINDOW_SECONDS, 0))
        if used >= self._per_minute:
            raise refusals.TooFast(self._per_minute, ends_at)
        self._windows[user_id] = (ends_at, used + 1)


class Admission:
    def __init__(self, limiter: RateLimiter) -> None:
        self._limiter = limiter
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._backlog = 0

    def is_repeat(self, interaction_id: int) -> bool:
        """The database knows every repeat. This keeps one from counting towards a limit."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False

    def enter(self, user_id: int) -> None:
        """Raises a refusal, or else counts the request as backlog until `leave`."""
        if self._backlog >= MAX_BACKLOG:
            raise refusals.Overloaded
        self._limiter.count(user_id)
        self._backlog += 1

    def leave(self) -> None:
        """Only once the answer is sent: a stake is safe to take only if it can be shown soon."""
        self._backlog -= 1
