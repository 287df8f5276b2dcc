"""A round as the layers above the use cases know it: no seed, no token, no hidden card."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.engine import Move, Outcome, Rules
from bot.model.buttons import Action, Press
from bot.model.places import Place
from bot.model.scene import Scene
from bot.model.seating import Sitter
from bot.model.settings import Layout
from bot.model.tournaments import Progress
from bot.model.wallets import Daily, NextChips

MATCH_LENGTHS = (2, 4, 10)
# Stands for a member who has used /forget.
FORGOTTEN = 0
# Stands for this bot, as a rival in a duel.
BOT = -1


class Score(NamedTuple):
    hands: int
    played: int = 0
    wins: tuple[int, int] = (0, 0)  # of Player 1 and Player 2, as they sit in this hand

    def after(self, outcome: Outcome) -> "Score":
        """With one more hand, which came out so for Player 1."""
        first, second = self.wins
        wins = (first + (outcome is Outcome.WIN), second + (outcome is Outcome.LOSS))
        return Score(self.hands, self.played + 1, wins)

    def swapped(self) -> "Score":
        return self._replace(wins=self.wins[::-1])

    def net(self, seat_number: int, stake: int) -> int:
        """What that seat wins or loses of the match's stake, if the match ends so."""
        if self.leader is None:
            return 0
        return stake if seat_number == self.leader else -stake

    @property
    def decided(self) -> bool:
        """Whether no hand is left that could change who wins."""
        (first, second), left = self.wins, self.hands - self.played
        return not left or abs(first - second) > left

    @property
    def leader(self) -> int | None:
        first, second = self.wins
        return None if first == second else int(second > first)


class Status(StrEnum):
    """The values are stored."""

    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    CLOSED = "closed"  # by a manager, or by a season's end
    # These were called off in the middle of play:
    EXPOSED = "exposed"  # Somebody may know its cards.
    UNSEEN = "unseen"  # Its deal never reached its players.
    ERASED = "erased"  # Its server's data is being deleted.
    HIDDEN = "hidden"  # Discord showed it to its opener alone.

    @property
    def called_off(self) -> bool:
        return self in (Status.EXPOSED, Status.UNSEEN, Status.ERASED, Status.HIDDEN)


class RecordedMove(NamedTuple):
    move: Move
    short_of_chips: bool = False  # some other legal move could not be afforded
    timed_out: bool = False
    cut_short: bool = False  # by a manager, or by the end of a season or a tournament
    hinted: bool = False
    automatic: bool = False  # for a member who has left the table, or for the bot
    on_a_break: bool = False  # That, and not the chips, kept some move from them.

    @property
    def made_for_them(self) -> bool:
        return self.timed_out or self.cut_short


class Seat(NamedTuple):
    number: int  # gives the order, and may have gaps
    user_id: int
    bet: int
    balance: int | None = None  # the wallet's now, or as the round left it
    name: str | None = None  # as the member wrote it: escape it
    achievements: int = 0  # the bits of all that the member has
    earned: int = 0  # and of those that this round has earned them
    ahead: str | None = None  # the move that they have chosen before their turn
    hinted: int = 0  # They have had a hint before their turn.


class ShowReason(Enum):
    """Why a round is shown where a deal or a move is not the reason."""

    RESUMED = auto()  # a command found it open already
    IN_THE_WAY = auto()  # and so has not dealt the other game, or the bet, that it asked for
    LATE = auto()  # a button from an earlier step
    DOUBLE_TAP = auto()  # its second half, which would have fallen on the next split hand
    DEALT_BEFORE = auto()  # by an earlier press of this Play again, and over since
    SEATS = auto()  # somebody has come to a table, left it or chosen a bet or a move
    MOVED = auto()  # this is no longer its table's message
    RETIRED = auto()  # the same for any other round, whose older copy keeps its cards


class RoundView(NamedTuple):
    id: int
    kind: str  # the name of its format
    place: Place
    rules: Rules
    status: Status
    bet: int  # the opener's
    seats: tuple[Seat, ...]
    invited_id: int | None
    deadline: float | None
    scenes: tuple[Scene, ...]  # after the deal and after each move; none until it is dealt
    moves: tuple[RecordedMove, ...]
    offers: tuple[Press, ...]  # its buttons
    anyone_may_move: bool
    multiplayer: bool
    owner_id: int | None  # the member whose round it is, unless several share it
    language: str  # with `layout`, what its message is to be written in
    layout: Layout
    staked: bool = False  # Chips depend on it.
    private: bool = False  # Only its owner may see it.
    draws_seats: bool = False  # Who goes first is drawn at the deal.
    welcomes: bool = False  # It is their first classic round.
    reason: ShowReason | None = None
    ping: int | None = None  # a member just challenged, or whose turn has just come
    message_id: int | None = None  # of its live message, once that is known
    balance_now: int | None = None  # its owner's, which the next bets on offer come from
    gift: Daily | None = None  # the chips that were just collected from it
    out_of_chips: tuple[tuple[int, NextChips], ...] = ()  # by the seat's index
    # In a series:
    previous: "RoundView | None" = None  # the result that stays in view until this one is dealt
    sitters: tuple[Sitter, ...] = ()  # those at a table, or once it has closed all who played
    bets_on_offer: tuple[int, ...] = ()  # in a table's menu
    score: Score | None = None
    entrant: Progress | None = None

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def step(self) -> int:
        return len(self.moves)

    @property
    def mover(self) -> Seat | None:
        turn = self.scene.turn if self.scenes else None
        return None if turn is None else self.seats[turn]

    @property
    def shows_a_staked_deal(self) -> bool:
        just_dealt = self.status is Status.PLAYING and not self.moves
        return self.staked and just_dealt and self.reason is not ShowReason.MOVED

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """Differs between two views when a message that shows one is out of date for the other."""
        if self.reason in (ShowReason.MOVED, ShowReason.RETIRED):
            return (self.reason,)
        seats = [(seat.user_id, seat.bet, seat.ahead) for seat in self.seats]
        return (self.id, self.status, self.step, self.sitters, *seats)

    @property
    def actions(self) -> tuple[Move | Action, ...]:
        return tuple(press.action for press in self.offers)
