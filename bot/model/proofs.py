"""What a player needs to check a deal."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Revealed:
    seed: bytes
    salt: int
    decks: int
    cards: int


@dataclass(frozen=True, slots=True)
class Proof:
    """Holds no seed unless its round is finished, so no text built from it can leak one."""

    next_commitment: str
    round_id: int | None = None
    commitment: str | None = None
    revealed: Revealed | None = None
