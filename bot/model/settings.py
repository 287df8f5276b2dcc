"""What a server's managers can choose. A choice is one field, and no more."""

import json
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from bot.engine import Aces, GameName, Payout, Rules
from bot.engine.rules import CASINO_DECKS, DEALER_GAMES, MAX_DECKS
from bot.model.champions import RoleTrouble
from bot.model.languages import LANGUAGES
from bot.model.options import Option, Role

T = TypeVar("T")
Values = type[bool | Role] | range | tuple[str, ...]

MAX_CHIPS = 1_000_000_000
_SOME_CHIPS = range(1, MAX_CHIPS + 1)
_ANY_CHIPS = range(MAX_CHIPS + 1)


class Layout(StrEnum):
    """The values are stored."""

    AUTO = "auto"  # Each message takes the one of the others that suits it.
    EXACT = "exact"
    COMPACT = "compact"
    PICTURE = "picture"


class Declaration(NamedTuple):
    description: str
    values: Values


def declare(default: T, values: Values, description: str = "") -> T:
    return field(default=default, metadata={Declaration: Declaration(description, values)})


@dataclass(frozen=True, slots=True)
class Settings:
    """The field names are the stored keys and the options of /settings."""

    game: GameName = declare(
        GameName.CLASSIC, DEALER_GAMES, "The game that /deal starts by default"
    )
    classic_aces: Aces = declare(
        Aces.ONE, (Aces.ONE, Aces.BEST), "What an ace counts in classic rounds"
    )
    duel_aces: Aces = declare(Aces.ELEVEN, (Aces.ELEVEN, Aces.BEST), "What an ace counts in duels")
    decks: int = declare(CASINO_DECKS, range(1, MAX_DECKS + 1), "Casino: decks in the shoe, 1 to 8")
    soft_17: str = declare("stand", ("stand", "hit"), "Casino: what the dealer does on a soft 17")
    blackjack_pays: Payout = declare(
        Payout.THREE_TO_TWO, tuple(Payout), "Casino: how much a blackjack pays"
    )
    double_after_split: bool = declare(True, bool, "Casino: whether a split hand may double")
    surrender: bool = declare(True, bool, "Casino: whether a player may surrender")
    betting: bool = declare(True, bool, "Whether rounds may be played for chips")
    min_bet: int = declare(10, _SOME_CHIPS, "The smallest bet")
    max_bet: int = declare(10_000, _SOME_CHIPS, "The largest bet")
    starting_chips: int = declare(1_000, _ANY_CHIPS, "How many chips a new player starts with")
    daily_chips: int = declare(200, _ANY_CHIPS, "How many chips /daily gives; 0 turns it off")
    hints: bool = declare(True, bool, "Whether a player may have a hint, or /chart, during a hand")
    new_account_days: int = declare(
        7,
        range(3651),
        "How many days old an account must be for a duel with a bet, or a tournament with a prize",
    )
    seasons: str = declare(
        "off",
        ("off", "monthly"),
        "Whether a season ends each month; results are posted in this channel",
    )
    member_tournaments: bool = declare(
        True, bool, "Whether any member may start a tournament that has no prize"
    )
    champion_role: int | None = declare(None, Role, "A role for the winner of each season")
    turn_seconds: int | None = declare(  # None leaves it to the host.
        None, range(5, 3601), "How many seconds a turn lasts in a duel or at a table"
    )
    layout: Layout = declare(
        Layout.AUTO, tuple(Layout), "How rounds look, unless a member has chosen their own layout"
    )
    language: str = declare(
        "auto",
        ("auto", *LANGUAGES),
        "The language of public messages; auto follows the player, or the server at a table",
    )

    def allows_bet(self, bet: int) -> bool:
        return self.betting and self.min_bet <= bet <= self.max_bet

    @property
    def rescue_chips(self) -> int:
        """What `/daily` gives a member who is broke."""
        return min(5 * self.min_bet, self.daily_chips)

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


def declared(record: type[Any]) -> dict[str, Declaration]:
    return {each.name: each.metadata[Declaration] for each in fields(record)}


def options_of(record: type[Any]) -> tuple[Option, ...]:
    """A number's range is not given to Discord, whose own refusal would not name the limits."""
    return tuple(
        Option(name, description, int if isinstance(values, range) else values)
        for name, (description, values) in declared(record).items()
    )


DECLARED = declared(Settings)


class SettingsView(NamedTuple):
    settings: Settings
    changed: bool
    players_edge: float | None = None  # per unit bet, where its casino rules give them one
    role_trouble: RoleTrouble | None = None
    role_link: str | None = None
    role_to_confirm: int | None = None


def from_stored(record: type[T], body: str) -> T:
    """Read a record of declared fields from the JSON of those that have been changed.

    A field or a value that is no longer offered gives way to the default.
    """
    stored, chosen = json.loads(body), {}
    for name, (_, allowed) in declared(record).items():
        if (value := stored.get(name)) is None:
            continue
        if not isinstance(allowed, tuple | range):
            chosen[name] = value
        elif value in allowed:
            chosen[name] = allowed[allowed.index(value)]  # The enum's member, not just its text.
    return record(**chosen)


class Audience(NamedTuple):
    """How a message is to be written."""

    language: str
    layout: Layout
