"""Basic strategy for one set of casino rules. `bot.engine.odds` works it out."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.engine.advice import Advice
from bot.engine.cards import ACE
from bot.engine.game import Move
from bot.engine.rules import Rules

UP_CARDS = (*range(2, 11), ACE)


class Section(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


class Cell(NamedTuple):
    section: Section
    row: int  # the hand's total; for a pair, one card's value
    up: int  # the value of the dealer's up card


@dataclass(frozen=True, slots=True)
class Chart:
    rules: Rules
    moves: dict[Cell, Move]  # in the order of a printed chart
    # Where a hand that may not double or surrender stands. In their other cells it hits.
    stands_otherwise: frozenset[Cell]
    # The exact odds of each two-card hand in a cell, by its sorted values.
    hands: dict[Cell, dict[tuple[int, ...], Advice]]
    house_edge: float  # per unit bet, for a player who follows the chart


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)
