"""The rules that a round is dealt with, and keeps."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Aces

MAX_DECKS = 8
CASINO_DECKS = 6


class GameName(StrEnum):
    CLASSIC = "classic"
    DUEL = "duel"
    CASINO = "casino"


DEALER_GAMES = (GameName.CLASSIC, GameName.CASINO)


class Payout(StrEnum):
    """What a blackjack wins."""

    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    EVEN = "1:1"

    def on(self, bet: int) -> int:
        """The winnings, rounded down to a whole chip."""
        wins, per = self.split(":")
        return bet * int(wins) // int(per)


@dataclass(frozen=True, slots=True)
class Rules:
    """Build one with `classic`, `duel` or `casino`. Only casino reads the last four fields."""

    game: GameName
    aces: Aces
    decks: int = 1
    hit_soft_17: bool = False
    blackjack_pays: Payout = Payout.THREE_TO_TWO
    double_after_split: bool = True
    surrender: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"decks must be from 1 to {MAX_DECKS}, not {self.decks}")

    @classmethod
    def classic(cls, aces: Aces = Aces.ONE) -> "Rules":
        return cls(GameName.CLASSIC, aces)

    @classmethod
    def duel(cls, aces: Aces = Aces.ELEVEN) -> "Rules":
        return cls(GameName.DUEL, aces)

    @classmethod
    def casino(
        cls,
        decks: int = CASINO_DECKS,
        *,
        hit_soft_17: bool = False,
        blackjack_pays: Payout = Payout.THREE_TO_TWO,
        double_after_split: bool = True,
        surrender: bool = True,
    ) -> "Rules":
        return cls(
            GameName.CASINO,
            Aces.BEST,
            decks,
            hit_soft_17,
            blackjack_pays,
            double_after_split,
            surrender,
        )
