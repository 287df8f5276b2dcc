"""What lasts from one round to the next: who sits at a table, and the score of a match."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine import Outcome

MATCH_LENGTHS = (2, 4, 10)


class Plan(StrEnum):
    """What a table's member wants of the next deal. The values are stored."""

    ASK = "ask"  # They will press Play again, or sit it out.
    QUEUED = "queued"
    STAY = "stay"
    LEAVE = "leave"


class Sitter(NamedTuple):
    """A member with a seat at a channel's table, whether or not they are in its present round."""

    number: int
    user_id: int
    bet: int
    plan: Plan = Plan.ASK
    missed: int = 0  # deals in a row
    name: str | None = None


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
    def leader(self) -> int | None:
        first, second = self.wins
        return None if first == second else int(second > first)
