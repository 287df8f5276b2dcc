"""What a use case is told: who asks, and the transaction and time to act in."""

from dataclasses import dataclass, field

from bot.store.base import Db
from bot.store.wallets import Owner

DIRECT_MESSAGES = 0


@dataclass(frozen=True, slots=True)
class Caller:
    interaction_id: int
    user_id: int
    guild_id: int  # or DIRECT_MESSAGES
    channel_id: int
    token: str = field(repr=False)

    @property
    def owner(self) -> Owner:
        return Owner(self.user_id, self.guild_id)


@dataclass(frozen=True, slots=True)
class Patience:
    turn_seconds: float
    idle_seconds: float


@dataclass(frozen=True, slots=True)
class Tx:
    db: Db
    now: float
    patience: Patience
