"""What is decided before a request reaches the database. All that it remembers is bounded."""

import time
from collections import Counter
from collections.abc import Callable

from cachetools import FIFOCache

from bot.model import refusals
from bot.model.times import born_at

# Each may need a socket for its answer, and a process is often allowed only 1,024 open files.
MAX_BACKLOG = 600
_REMEMBERED_INTERACTIONS = 2000
_REMEMBERED_MEMBERS = 10_000
_WINDOW_SECONDS = 60
# Discord takes no first answer after this.
ANSWER_SECONDS = 3
_FRESH_SECONDS = 0.5
# If nothing has looked fresh for this long, our clock is ahead: no gateway lags so steadily.
_DRIFT_SECONDS = 60
_DRIFT_SAMPLES = 20


class RateLimiter:
    """All members share one minute, which ends early if too many have acted in it to remember."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.time) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._used: Counter[int] = Counter()
        self._ends_at = 0.0

    def count(self, user_id: int) -> None:
        now = self._clock()
        lasts = now < self._ends_at <= now + _WINDOW_SECONDS  # If later, the clock has gone back.
        if not lasts or len(self._used) >= _REMEMBERED_MEMBERS:
            self._used.clear()
            self._ends_at = now + _WINDOW_SECONDS
        if self._used[user_id] >= self._per_minute:
            raise refusals.TooFast(self._per_minute, self._ends_at)
        self._used[user_id] += 1


class Admission:
    def __init__(self, limiter: RateLimiter) -> None:
        self._limiter = limiter
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED_INTERACTIONS)
        self._backlog = 0

    def is_repeat(self, interaction_id: int) -> bool:
        """The database knows every repeat. This keeps one from counting towards a limit."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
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


class Ages:
    """How old an interaction is, by the time of birth in its id and the monotonic clock.

    It is only an estimate, and never a reason to refuse: one that looks old is acknowledged first,
    and Discord's answer decides. So a wrong clock costs an extra call, until that corrects it.
    """

    def __init__(self, wall_clock: Callable[[], float] = time.time) -> None:
        self._to_discords_time = wall_clock() - time.monotonic()
        self._stale_since: float | None = None  # None of the latest answered has looked fresh.
        self._stale_count = 0
        self._least_age = 0.0  # among those

    def of(self, interaction_id: int, received_at: float) -> float:
        """One that seems to come from the future is as doubtful as one that old."""
        return abs(self._age(interaction_id, received_at))

    def note_answered(self, interaction_id: int, received_at: float) -> None:
        """Discord has taken its answer, so it was neither old nor from the future."""
        age = self._age(interaction_id, received_at)
        if not 0 <= age < ANSWER_SECONDS:
            self._correct_by(age)
        elif age < _FRESH_SECONDS:
            self._stale_since = None
        elif self._stale_since is None:
            self._stale_since, self._stale_count, self._least_age = received_at, 1, age
        else:
            self._least_age = min(self._least_age, age)
            self._stale_count += 1
            lasted = received_at - self._stale_since
            if lasted > _DRIFT_SECONDS and self._stale_count >= _DRIFT_SAMPLES:
                self._correct_by(self._least_age)

    def _correct_by(self, seconds: float) -> None:
        self._to_discords_time -= seconds
        self._stale_since = None

    def _age(self, interaction_id: int, received_at: float) -> float:
        return received_at + self._to_discords_time - born_at(interaction_id)
