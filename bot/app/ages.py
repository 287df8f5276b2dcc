"""How old an interaction is, by the time of birth in its id.

Only an estimate, and never a reason to refuse: one that looks old is acknowledged first, and
Discord's answer decides. So a wrong clock costs an extra call, until that answer corrects it.
"""

import time
from collections.abc import Callable

from bot.model.times import born_at

# Discord takes no first answer after this.
ANSWER_SECONDS = 3
_FRESH_SECONDS = 0.5
# If nothing has looked fresh for this long, our clock is ahead: no gateway lags so steadily.
_DRIFT_SECONDS = 60
_DRIFT_SAMPLES = 20


class Ages:
    """Times are those of the monotonic clock, which nobody can set."""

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
