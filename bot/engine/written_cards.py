"""Cards as people write them, with or without suits: "10H 6S", "t,6", "AK", "Ace of Spades"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.engine.cards import RANKS, SUITS, BadCard, Card, Cards, parse_cards, write_cards

_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_RANKS = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    **{rank: rank for rank in RANKS},
    "T": "10",
}
_SUITS = {
    name: suit
    for suit, word, signs in (
        ("C", "CLUB", "♣♧"),
        ("H", "HEART", "♥♡"),
        ("D", "DIAMOND", "♦♢"),
        ("S", "SPADE", "♠♤"),
    )
    for name in (f"{word}S", word, suit, *signs)
}
_PLURALS = {f"{word}S" for word in _RANK_WORDS.split()}
_TEN_VALUES = RANKS[RANKS.index("10") :]

_VARIATION_SELECTORS = re.compile("[\ufe0e\ufe0f]")
_WORD = re.compile(r"[^\s,;+/&\-\N{EN DASH}\N{IDEOGRAPHIC COMMA}]+")
_RANK, _SUIT = "|".join(_RANKS), "|".join(_SUITS)
_SUIT_APART = re.compile(rf"({_RANK})\s+(?:OF\s+)?({_SUIT})(?!\w)", re.IGNORECASE)
# A digit may not follow a number: "26" could be a total as well as two cards.
_CARD = re.compile(rf"({_RANK})(?!(?<=\d)\d)({_SUIT})?")


def read_cards(texts: Sequence[str], decks: int) -> list[Cards]:
    """The cards in each text, all from one shoe, which supplies the suits that are left out."""
    written = [list(_read(text)) for text in texts]
    cards = [card for each in written for card in each]
    suited = (Card(rank, suit) for rank, suit in cards if suit)
    taken = Counter(parse_cards(write_cards(suited), decks))
    # A bare ten chooses last, since it can make do with any court card that is left.
    for place, (rank, suit) in sorted(enumerate(cards), key=lambda each: each[1].rank == "10"):
        if not suit:
            cards[place] = _spare(rank, taken, decks)
            taken[cards[place]] += 1
    in_order = iter(cards)
    return [tuple(islice(in_order, len(each))) for each in written]


def _read(text: str) -> Iterator[Card]:
    """A card's suit is empty where none is written."""
    plain = _VARIATION_SELECTORS.sub("", unicodedata.normalize("NFKC", text))
    for word in _WORD.findall(_SUIT_APART.sub(r"\1\2", plain)):
        if word.upper() == "AND":
            continue
        if word.isdecimal() and word not in RANKS:
            raise BadCard(
                f"{word} is not a card: write each card of a total, as in 10 6, and an ace as A"
            )
        # "Two aces" is not a two and the ace of spades.
        if word.upper() in _PLURALS or _CARD.sub("", word.upper()):
            raise BadCard(
                f"{word} is not a card: write a rank (A, 2 to 10, J, Q, K), "
                "with or without a suit (C, H, D, S), as in 10H"
            )
        for rank, suit in _CARD.findall(word.upper()):
            yield Card(_RANKS[rank], _SUITS.get(suit, ""))


def _spare(rank: str, taken: Counter[Card], decks: int) -> Card:
    ranks = _TEN_VALUES if rank == "10" else (rank,)
    for card in (Card(each, suit) for each in ranks for suit in SUITS):
        if taken[card] < decks:
            return card
    holds = "one deck holds" if decks == 1 else f"{decks} decks hold"
    kind = " ten-value cards" if rank == "10" else ""
    most = len(ranks) * len(SUITS) * decks
    raise BadCard(f"{rank} is given too many times: {holds} only {most}{kind}")
