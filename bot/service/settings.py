"""What a server's managers can choose."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from bot.engine import Aces, GameName, Payout, Rules
from bot.engine.rules import CASINO_DECKS, MAX_DECKS
from bot.service import refusals
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.store import settings as stored

MAX_CHIPS = 1_000_000_000
RANGES = {
    "decks": (1, MAX_DECKS),
    "min_bet": (1, MAX_CHIPS),
    "max_bet": (1, MAX_CHIPS),
    "starting_chips": (0, MAX_CHIPS),
    "daily_chips": (0, MAX_CHIPS),
}


@dataclass(frozen=True, slots=True)
class Settings:
    """The field names are the stored keys and the options of /settings."""

    game: str = GameName.CLASSIC
    classic_aces: str = Aces.ONE
    duel_aces: str = Aces.ELEVEN
    decks: int = CASINO_DECKS
    soft_17: str = "stand"
    blackjack_pays: str = Payout.THREE_TO_TWO
    double_after_split: bool = True
    surrender: bool = True
    betting: bool = True
    min_bet: int = 10
    max_bet: int = 10_000
    starting_chips: int = 1_000
    daily_chips: int = 200
    hints: bool = True

    def classic_rules(self, aces: Aces | None = None) -> Rules:
        return Rules.classic(aces or Aces(self.classic_aces))

    def duel_rules(self, aces: Aces | None = None) -> Rules:
        return Rules.duel(aces or Aces(self.duel_aces))

    def casino_rules(self) -> Rules:
        return Rules.casino(
            self.decks,
            hit_soft_17=self.soft_17 == "hit",
            blackjack_pays=Payout(self.blackjack_pays),
            double_after_split=self.double_after_split,
            surrender=self.surrender,
        )


@lru_cache(maxsize=1024)
def _parse(body: str) -> Settings:
    return Settings(**json.loads(body))


def load(tx: Tx, guild_id: int) -> Settings:
    return _parse(stored.load(tx.db, guild_id))


def in_force(tx: Tx, caller: Caller) -> Settings:
    return load(tx, caller.guild_id)


def change(
    tx: Tx, caller: Caller, changes: Mapping[str, str | int], *, manages_server: bool
) -> Settings:
    if caller.guild_id == DIRECT_MESSAGES:
        raise refusals.ServerOnly
    if not manages_server:
        raise refusals.NotAManager
    body = json.dumps(json.loads(stored.load_for_update(tx.db, caller.guild_id)) | dict(changes))
    settings = _parse(body)
    for name, (lowest, highest) in RANGES.items():
        if not lowest <= getattr(settings, name) <= highest:
            raise refusals.SettingOutOfRange(name, lowest, highest)
    if settings.min_bet > settings.max_bet:
        raise refusals.LimitsCrossed(settings.min_bet, settings.max_bet)
    stored.save(tx.db, caller.guild_id, body)
    return settings
