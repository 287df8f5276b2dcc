"""Cards, and what a hand of them is worth."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "H", "D", "S")
ACE = 1
TWENTY_ONE = 21

_VALUES = {rank: min(number, 10) for number, rank in enumerate(RANKS, start=1)}


class Aces(StrEnum):
    """What an ace counts. Under BEST one ace is 11 where that does not bust the hand."""

    ONE = "one"
    ELEVEN = "eleven"
    BEST = "best"


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def value(self) -> int:
        """The card's points, with an ace as 1."""
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank + self.suit


Cards = tuple[Card, ...]

_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_NAMES = {card: str(card) for card in _DECK}
_BY_NAME = {name: card for card, name in _NAMES.items()}


class BadCard(ValueError):
    """A card that does not exist, or more copies of one than the decks hold."""


def initialize_cards(decks: int = 1) -> Cards:
    """Fresh decks in their starting order: clubs, hearts, diamonds, spades, each ace to king."""
    return _DECK * decks


def score_hand(cards: Iterable[Card], aces: Aces = Aces.ONE) -> int:
    total = held_aces = 0
    for rank, _ in cards:
        total += _VALUES[rank]
        held_aces += rank == "A"
    if not held_aces or aces == Aces.ONE:
        return total
    if aces == Aces.ELEVEN:
        return total + 10 * held_aces
    return total + 10 if total + 10 <= TWENTY_ONE else total


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join([_NAMES[card] for card in cards])


def parse_cards(text: str, decks: int = 1) -> Cards:
    """Read cards such as "KD 10h, AS", which must all fit in that many decks."""
    cards = []
    for name in text.replace(",", " ").split():
        if name.upper() not in _BY_NAME:
            raise BadCard(
                f"{name} is not a card: write a rank (A, 2 to 10, J, Q, K) "
                "and a suit (C, H, D, S), as in 10H"
            )
        cards.append(_BY_NAME[name.upper()])
    for card, copies in Counter(cards).items():
        if copies > decks:
            holds = "one deck holds it once" if decks == 1 else f"{decks} decks hold only {decks}"
            raise BadCard(f"{card} is repeated: it is given {copies} times, and {holds}")
    return tuple(cards)
