"""The figures that /metrics serves, as plain numbers, so that only /metrics loads a library."""

from bisect import bisect_left
from dataclasses import dataclass, field

REPLY_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10, float("inf"))


@dataclass(slots=True)
class Metrics:
    moves: int = 0
    timeouts: int = 0
    refusals: int = 0
    database_errors: int = 0
    reply_errors: int = 0
    internal_errors: int = 0
    open_rounds: int = 0
    reply_seconds: float = 0
    replies_by_bucket: list[int] = field(default_factory=lambda: [0] * len(REPLY_BUCKETS))

    def count_reply(self, seconds: float) -> None:
        self.reply_seconds += seconds
        self.replies_by_bucket[bisect_left(REPLY_BUCKETS, seconds)] += 1
