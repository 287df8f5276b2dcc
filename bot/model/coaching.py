"""Hints and reviews: positions, with what the odds say of them."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import Outcome
from bot.engine.advice import Advice
from bot.engine.game import Position
from bot.model.rounds import RecordedMove


class Hint(NamedTuple):
    position: Position
    advice: Advice


class Decision(NamedTuple):
    position: Position
    recorded: RecordedMove
    advice: Advice

    @property
    def cost(self) -> float:
        return self.advice.cost_of(self.recorded.move)


@dataclass(frozen=True, slots=True)
class Review:
    round_id: int
    bet: int
    outcome: Outcome
    decisions: tuple[Decision, ...]
    by_channel: bool  # in a shared round, where anyone may have made them
