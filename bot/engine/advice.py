"""What the odds say of one position. Apart from `odds`, so that reading it loads no NumPy."""

from dataclasses import dataclass

from bot.engine.game import Move


@dataclass(frozen=True, slots=True)
class Advice:
    values: dict[Move, float]  # each move's expected net, per unit bet, with best play after it
    bust: float  # the chance that one more card busts the hand
    approximate: frozenset[Move] = frozenset()

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)

    def cost_of(self, move: Move) -> float:
        """How much of a bet the move gives away, on average, beside the best one."""
        return self.values[self.best] - self.values[move]
