"""A member's statistics and a server's leaderboard."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.model.achievements import Achievements
from bot.model.buttons import Action
from bot.model.coaching import Skill
from bot.model.wallets import Balance, NextChips

# A season ranks those who have finished this many with a bet. An index holds the number too.
SEASON_ROUNDS = 10


class Record(NamedTuple):
    """A member's running totals in one game."""

    game: str
    wins: int
    losses: int
    draws: int
    streak: int
    best_streak: int
    net: int


class Rivalry(NamedTuple):
    """One member's hands of duels against another."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    net: int = 0


class Titles(NamedTuple):
    """How many of each a member has won."""

    seasons: int = 0
    tournaments: int = 0


class Stats(NamedTuple):
    balance: Balance
    records: tuple[Record, ...]
    recent_balances: tuple[tuple[float, int], ...]  # each with its time
    rivalry: Rivalry | None  # the asker's, against this member
    skill: Skill | None  # only in the member's own
    achievements: Achievements
    titles: Titles = Titles()


class Ranking(StrEnum):
    CHIPS = "chips"
    WINS = "wins"
    WEEK = "week"  # net winnings against the dealer
    SEASON = "season"  # the same, plus tournament prizes


BOARD_ACTIONS = {
    Ranking.CHIPS: Action.BY_CHIPS,
    Ranking.WINS: Action.BY_WINS,
    Ranking.WEEK: Action.BY_WEEK,
    Ranking.SEASON: Action.BY_SEASON,
}


class Standing(NamedTuple):
    rank: int
    user_id: int
    score: int
    name: str | None = None


class Unranked(Enum):
    """Why a member is not on a board."""

    BANNED = auto()
    NO_WIN = auto()
    BETTING_OFF = auto()
    NO_BET_YET = auto()
    NO_CHIPS = auto()
    NOT_AHEAD = auto()


class RoundsNeeded(NamedTuple):
    """What a member must still play to be ranked in the season."""

    rounds: int
    score: int


class Leaderboard(NamedTuple):
    by: Ranking
    top: tuple[Standing, ...]
    season: int
    own: Standing | Unranked | RoundsNeeded | None = None
    page: int = 1
    has_more: bool = False
    past: bool = False  # of a season that has ended
    next_chips: NextChips | None = None
    in_place_of_season: bool = False  # The season was asked for, and it is one that chips decide.
