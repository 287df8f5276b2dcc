"""A stored round together with its replay, and the text that rules and moves are stored as."""

import json
from dataclasses import astuple, dataclass
from enum import Enum, StrEnum, auto
from functools import cache, cached_property
from typing import NamedTuple

from bot.engine import Aces, Game, GameName, Move, Payout, Rules, open_shoe, replay, start
from bot.store.rounds import FORGOTTEN, RoundRow, Seat

__all__ = ["FORGOTTEN", "Kind", "Note", "Played", "Round", "Seat", "Shown", "Status"]


class Kind(StrEnum):
    SOLO = "solo"
    SHARED = "shared"
    DUEL = "duel"
    TABLE = "table"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class Played(NamedTuple):
    """Stored as the move's name, then `$` if chips were short and `!` if time ran out."""

    move: Move
    short_of_chips: bool = False
    timed_out: bool = False

    def __str__(self) -> str:
        return self.move + "$" * self.short_of_chips + "!" * self.timed_out


@cache
def _read_played(text: str) -> Played:
    return Played(Move(text.rstrip("$!")), "$" in text, "!" in text)


@cache
def write_rules(rules: Rules) -> str:
    return json.dumps(astuple(rules), separators=(",", ":"))


@cache
def _read_rules(text: str) -> Rules:
    game, aces, decks, hit_soft_17, pays, *allowed = json.loads(text)
    return Rules(GameName(game), Aces(aces), decks, hit_soft_17, Payout(pays), *allowed)


class Round:
    """Lives for one transaction and its reply. Nothing keeps one between moves."""

    def __init__(self, row: RoundRow) -> None:
        self.row = row
        self.kind = Kind(row.kind)
        self.rules = _read_rules(row.rules)
        self.played = [_read_played(text) for text in row.moves.split()]

    @cached_property
    def history(self) -> list[Game]:
        """The state after the deal and after each move. Empty until the round is dealt."""
        if self.row.salt is None:
            return []
        return replay(self._first_state(self.row.salt), (each.move for each in self.played))

    def _first_state(self, salt: int) -> Game:
        shoe = open_shoe(self.seed, salt, self.rules.decks)
        return start(self.rules, shoe, tuple(seat.bet for seat in self.seats))

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.row.seed)

    @property
    def seats(self) -> list[Seat]:
        return self.row.seats

    @property
    def status(self) -> Status:
        return Status(self.row.status)

    @property
    def game(self) -> Game:
        return self.history[-1]

    @property
    def position(self) -> int:
        """How many moves have been made. A button is good for one position only."""
        return len(self.played)

    @property
    def multiplayer(self) -> bool:
        return self.kind in (Kind.DUEL, Kind.TABLE)

    @property
    def mover(self) -> Seat:
        turn = self.game.turn
        if turn is None:
            raise ValueError("the round is over")
        return self.seats[turn]

    @property
    def offered(self) -> tuple[Move, ...]:
        """The legal moves that the player on turn can pay for."""
        return self.game.affordable_moves(self.mover.balance or 0)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def admits(self, user_id: int) -> bool:
        return self.kind is Kind.SHARED or self.seat_of(user_id) is not None

    def stake(self, index: int) -> int:
        """What that seat has put in so far, before the deal or after."""
        return self.game.stake(index) if self.history else self.seats[index].bet

    def deal(self, salt: int) -> None:
        self.row.salt = salt
        self.row.status = Status.PLAYING
        self.history = [self._first_state(salt)]

    def play(self, move: Move, *, timed_out: bool = False) -> None:
        played = Played(move, self.offered != self.game.legal_moves, timed_out)
        self.history.append(self.game.play(move))
        self.played.append(played)
        self.row.moves = f"{self.row.moves} {played}".lstrip()


class Note(Enum):
    """Why a round is shown, where a plain move is not the reason."""

    RESUMED = auto()  # a command found it open already
    LATE = auto()  # a button from an earlier position
    DEALT_BEFORE = auto()  # by an earlier press of this Play again, and over since


@dataclass(frozen=True, slots=True)
class Shown:
    round: Round
    note: Note | None = None
    notify: int | None = None  # a member just challenged, or whose turn has just come
