"""Channels that refuse the bot's posts.

Discord bans the address that draws 10,000 refusals in ten minutes, and every game with it.
"""

import time
from collections import OrderedDict
from collections.abc import Callable

# A manager may have given the permission since.
RETRY_SECONDS = 10 * 60
# Over all processes. With so many channels closed, nothing is posted until one may be retried.
MOST_REFUSALS = 1000


class ClosedChannels:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._refused_at: OrderedDict[int, float] = OrderedDict()  # oldest first

    def note_refusal(self, channel_id: int) -> None:
        self._refused_at.setdefault(channel_id, self._clock())

    def may_post(self, channel_id: int, share_of_shards: float) -> bool:
        refused_at = self._refused_at
        while refused_at and next(iter(refused_at.values())) + RETRY_SECONDS <= self._clock():
            refused_at.popitem(last=False)
        return channel_id not in refused_at and len(refused_at) < MOST_REFUSALS * share_of_shards
