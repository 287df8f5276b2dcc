"""What a server's managers can choose. A setting is one field of `Settings`, and no more."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

from bot.engine import Aces, GameName, Payout, Rules
from bot.engine.rules import CASINO_DECKS, DEALER_GAMES, MAX_DECKS
from bot.model.languages import LANGUAGES
from bot.model.layouts import Layout
from bot.model.marking import marked
from bot.model.options import Option

T = TypeVar("T")

MAX_CHIPS = 1_000_000_000
_SOME_CHIPS = range(1, MAX_CHIPS + 1)
_ANY_CHIPS = range(MAX_CHIPS + 1)


class Declaration(NamedTuple):
    description: str
    values: type[bool] | range | tuple[str, ...]


def _setting(default: T, values: type[bool] | range | tuple[str, ...], description: str) -> T:
    return field(default=default, metadata={Declaration: Declaration(description, values)})


@dataclass(frozen=True, slots=True)
class Settings:
    """The field names are the stored keys and the options of /settings."""

    game: GameName = _setting(GameName.CLASSIC, DEALER_GAMES, marked("What a plain /deal plays"))
    classic_aces: Aces = _setting(
        Aces.ONE, (Aces.ONE, Aces.BEST), marked("What an ace counts in classic rounds")
    )
    duel_aces: Aces = _setting(
        Aces.ELEVEN, (Aces.ELEVEN, Aces.BEST), marked("What an ace counts in duels")
    )
    decks: int = _setting(
        CASINO_DECKS, range(1, MAX_DECKS + 1), marked("Casino: decks in the shoe, 1 to 8")
    )
    soft_17: str = _setting(
        "stand", ("stand", "hit"), marked("Casino: what the dealer does on a soft 17")
    )
    blackjack_pays: Payout = _setting(
        Payout.THREE_TO_TWO, tuple(Payout), marked("Casino: what a blackjack wins")
    )
    double_after_split: bool = _setting(
        True, bool, marked("Casino: whether a split hand may double")
    )
    surrender: bool = _setting(True, bool, marked("Casino: whether a player may surrender"))
    betting: bool = _setting(True, bool, marked("Whether rounds may be played for chips"))
    min_bet: int = _setting(10, _SOME_CHIPS, marked("The smallest bet"))
    max_bet: int = _setting(10_000, _SOME_CHIPS, marked("The largest bet"))
    starting_chips: int = _setting(1_000, _ANY_CHIPS, marked("The chips in a new wallet"))
    daily_chips: int = _setting(200, _ANY_CHIPS, marked("What /daily gives; 0 turns it off"))
    hints: bool = _setting(
        True, bool, marked("Whether a player may have a hint, or /chart, during a hand")
    )
    new_account_days: int = _setting(
        7, range(3651), marked("How old both Discord accounts must be for a duel with a bet")
    )
    seasons: str = _setting(
        "off",
        ("off", "monthly"),
        marked("Whether each month ends a season, announced in this channel"),
    )
    turn_seconds: int | None = _setting(  # None leaves it to the host.
        None, range(5, 3601), marked("How long a turn lasts in a duel or at a table")
    )
    layout: Layout = _setting(
        Layout.EXACT,
        tuple(Layout),
        marked("How rounds look, unless a member has chosen for theirs"),
    )
    language: str = _setting(
        "auto",
        ("auto", *LANGUAGES),
        marked("The language of public messages; auto is that of whoever opened the round"),
    )

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Settings":
        """A key or a value that only a later release knows is passed over."""
        known = {
            name: _known(stored[name], DECLARED[name].values) for name in stored & DECLARED.keys()
        }
        return cls(**{name: value for name, value in known.items() if value is not None})

    def allows_bet(self, bet: int) -> bool:
        return self.betting and self.min_bet <= bet <= self.max_bet

    def public_language(self, openers: str) -> str:
        return openers if self.language == "auto" else self.language

    def classic_rules(self, aces: Aces | None = None) -> Rules:
        return Rules.classic(aces or self.classic_aces)

    def duel_rules(self, aces: Aces | None = None) -> Rules:
        return Rules.duel(aces or self.duel_aces)

    def casino_rules(self) -> Rules:
        return Rules.casino(
            self.decks,
            hit_soft_17=self.soft_17 == "hit",
            blackjack_pays=self.blackjack_pays,
            double_after_split=self.double_after_split,
            surrender=self.surrender,
        )


DECLARED: dict[str, Declaration] = {
    each.name: each.metadata[Declaration] for each in fields(Settings)
}
# A number's range is not given to Discord, whose own refusal would not name the limits.
OPTIONS = tuple(
    Option(name, description, int if isinstance(values, range) else values)
    for name, (description, values) in DECLARED.items()
)


class SettingsView(NamedTuple):
    settings: Settings
    changed: bool
    players_edge: float | None = None  # per unit bet, where its casino rules give them one


def _known(value: object, values: type[bool] | range | tuple[str, ...]) -> Any:
    if isinstance(values, tuple):
        return next((choice for choice in values if choice == value), None)
    if isinstance(values, range):
        return value if type(value) is int and value in values else None
    return value if isinstance(value, bool) else None
