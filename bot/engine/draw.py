"""The provable draw: every card follows from a secret seed and a public salt.

Stored rounds are replayed through this module, so what it computes can never change.
"""

import hashlib
import hmac
from typing import NamedTuple

from bot.engine.cards import Card, Cards, initialize_cards

SEED_BYTES = 32


class Shoe(NamedTuple):
    """The undealt cards. `stacked` ones come out first, in order, instead of being drawn."""

    cards: Cards
    seed: bytes
    salt: int
    decks: int = 1
    dealt: int = 0
    stacked: Cards = ()

    def __repr__(self) -> str:
        return f"<Shoe: {self.dealt} dealt>"  # A log must not give the next cards away.


def open_shoe(seed: bytes, salt: int, decks: int = 1, stacked: Cards = ()) -> Shoe:
    return Shoe(initialize_cards(decks), seed, salt, decks, stacked=stacked)


def commitment(seed: bytes) -> str:
    """What may be published before the deal: it fixes the seed and reveals nothing of it."""
    return hashlib.sha256(seed).hexdigest()


def get_random(low: int, high: int, seed: bytes, salt: int, draw: int) -> int:
    """The number from `low` to `high`, both included, for a round's draw number `draw`."""
    if low > high:
        raise ValueError(f"there is no number from {low} to {high}")
    digest = hmac.digest(seed, f"{salt}:{draw}".encode(), "sha256")
    # With 256 bits the modulo's bias is below 2^-247 for any shoe.
    return low + int.from_bytes(digest, "big") % (high - low + 1)


def deal_card(shoe: Shoe) -> tuple[Card, Shoe]:
    """The next card, and the shoe without it."""
    (card,), rest = deal_cards(shoe, 1)
    return card, rest


def deal_cards(shoe: Shoe, count: int) -> tuple[Cards, Shoe]:
    if not count:
        return (), shoe
    cards, seed, salt, decks, dealt, stacked = shoe
    undealt, drawn = list(cards), []
    for draw in range(dealt, dealt + count):
        # A full table that splits a lot can empty a small shoe, and the round must still end.
        undealt = undealt or list(initialize_cards(decks))
        if draw < len(stacked):
            drawn.append(undealt.pop(undealt.index(stacked[draw])))
        else:
            drawn.append(undealt.pop(get_random(0, len(undealt) - 1, seed, salt, draw)))
    return tuple(drawn), Shoe(tuple(undealt), seed, salt, decks, dealt + count, stacked)


def challengers_seat(seed: bytes, salt: int) -> int:
    """0 or 1, for a duel whose seats are drawn. No card's draw has this text, so it tells none."""
    return int.from_bytes(hmac.digest(seed, f"{salt}:seats".encode(), "sha256"), "big") % 2
