"""What every game offers to the layers above, so that they need not tell games apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from bot.engine.cards import ACE, Aces, Card, score_hand
from bot.engine.draw import Shoe
from bot.engine.rules import Rules


class Move(StrEnum):
    """The values are stored with rounds and sit in posted buttons: never rename one."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    NO_INSURANCE = "no-insurance"


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"

    @classmethod
    def by_margin(cls, margin: int) -> "Outcome":
        return cls.WIN if margin > 0 else cls.LOSS if margin < 0 else cls.DRAW


class Verdict(Enum):
    """How one hand ended."""

    BLACKJACK = auto()
    WIN = auto()
    DEALER_BUST = auto()
    DRAW = auto()
    LOSS = auto()
    DEALER_BLACKJACK = auto()
    BUST = auto()
    SURRENDER = auto()


class Result(NamedTuple):
    """How a seat came out; `net` is the chips won (or lost, below zero) over the whole round."""

    outcome: Outcome
    net: int

    @classmethod
    def at_even_money(cls, margin: int, bet: int) -> "Result":
        return cls(Outcome.by_margin(margin), bet if margin > 0 else -bet if margin < 0 else 0)


class IllegalMove(ValueError):
    def __init__(self, move: Move, legal: tuple[Move, ...]) -> None:
        super().__init__(f"cannot {move} now; legal moves: {', '.join(legal) or 'none'}")
        self.move = move
        self.legal = legal


@dataclass(frozen=True, slots=True)
class Position:
    """A decision as the player sees it, and so all that odds may use. Cards are sorted values."""

    rules: Rules
    moves: tuple[Move, ...]
    hand: tuple[int, ...]
    against: tuple[int, ...]  # the dealer's face-up cards, or the rival's in a duel
    others: tuple[int, ...] = ()  # every other face-up card
    hands: int = 1  # how many hands the seat holds; more than one after a split

    @property
    def asks_insurance(self) -> bool:
        return Move.NO_INSURANCE in self.moves or Move.INSURE in self.moves


def total_of(values: Iterable[int], aces: Aces) -> int:
    return score_hand((Card("A" if value == ACE else str(value), "S") for value in values), aces)


def values_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(sorted(card.value for card in cards))


@dataclass(frozen=True, slots=True)
class Game(ABC):
    """One moment of a round. Seats count from 0; `turn` is None once the round is over."""

    rules: Rules
    bets: tuple[int, ...]
    shoe: Shoe
    turn: int | None

    @classmethod
    @abstractmethod
    def deal(cls, rules: Rules, bets: tuple[int, ...], shoe: Shoe) -> Self: ...

    @abstractmethod
    def _apply(self, move: Move) -> Self: ...

    @abstractmethod
    def result(self, seat: int) -> Result:
        """Defined once the round is over."""

    @abstractmethod
    def position(self) -> Position:
        """Defined until the round is over."""

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.over else (Move.HIT, Move.STAND)

    @property
    def passive_move(self) -> Move:
        """The move made for a player who has run out of time."""
        return Move.STAND

    def looking_ahead(self, seat: int) -> Self | None:
        """As if it were that seat's turn, where it has yet to answer the question now asked.

        It shows what the seat will be able to do. Play nothing on it: the cards would differ.
        """
        return None

    def cost(self, move: Move) -> int:
        """The chips that a legal move adds to the mover's stake."""
        return 0

    def stake(self, seat: int) -> int:
        """All the chips that a seat has put into the round."""
        return self.bets[seat]

    def affordable_moves(self, chips: int) -> tuple[Move, ...]:
        return tuple(move for move in self.legal_moves if self.cost(move) <= chips)

    def play(self, move: Move) -> Self:
        if move not in self.legal_moves:
            raise IllegalMove(move, self.legal_moves)
        return self._apply(Move(move))
