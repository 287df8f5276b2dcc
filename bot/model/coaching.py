"""Hints, reviews, grades and proofs: looking at a position, or back at a round."""

from typing import NamedTuple

from bot.engine import Aces, GameName, Move, Outcome
from bot.engine.advice import NEGLIGIBLE, Advice
from bot.engine.basic_strategy import chart_move
from bot.engine.chart import Section
from bot.engine.game import Position, total_of
from bot.model.rounds import RecordedMove
from bot.model.scene import HandScene, SeatScene


class Situation(NamedTuple):
    """A position as a player would name it."""

    game: GameName
    section: Section
    row: int  # the hand's total; for a pair, one card's value
    against: int  # in casino the up card's value, or else a total; 0 for a duel's first player

    @classmethod
    def of(cls, position: Position) -> "Situation":
        game, aces = position.rules.game, position.rules.aces
        counted = Aces.ONE if game is GameName.CASINO else aces
        total, against = total_of(position.hand, aces), total_of(position.against, counted)
        if Move.SPLIT in position.moves:
            return cls(game, Section.PAIR, position.hand[0], against)
        is_soft = aces is Aces.BEST and total != sum(position.hand)
        return cls(game, Section.SOFT if is_soft else Section.HARD, total, against)


class Hint(NamedTuple):
    position: Position
    advice: Advice  # on every legal move
    affordable: tuple[Move, ...]
    bet: int = 0

    @property
    def within_means(self) -> Advice:
        return self.advice.among(self.affordable)

    @property
    def out_of_reach(self) -> Move | None:
        """The best move, if the player cannot afford it."""
        return None if self.advice.best in self.affordable else self.advice.best

    @property
    def chart_move(self) -> Move | None:
        """None outside casino rules."""
        return chart_move(self.position, self.affordable)

    @property
    def has_finer_point(self) -> bool:
        """Whether the exact cards call for another move than the chart's."""
        move = self.chart_move
        return move is not None and self.within_means.cost_of(move) > NEGLIGIBLE

    def cost_of(self, move: Move) -> float:
        """In bets. Neither the chart's move nor the best affordable one is a mistake."""
        cost = self.within_means.cost_of(move)
        return cost if cost > NEGLIGIBLE and move is not self.chart_move else 0


class Decision(NamedTuple):
    hint: Hint
    recorded: RecordedMove

    @property
    def cost(self) -> float:
        return self.hint.cost_of(self.recorded.move)

    @property
    def mistake(self) -> "Mistake":
        """For a decision that had a cost."""
        hint, recorded = self
        if recorded.timed_out:
            return Mistake(None, None, None)
        situation = None if hint.position.asks_insurance else Situation.of(hint.position)
        return Mistake(situation, recorded.move, hint.within_means.best)


class Review(NamedTuple):
    round_id: int
    bet: int
    outcome: Outcome
    decisions: tuple[Decision, ...]
    by_channel: bool  # in a shared round, where anyone may have made them
    cut_short: bool = False  # The moves that were then made for the player are not among them.
    offers_help: bool = False  # A guest's friend may have no commands.
    left_the_table: bool = False  # Nor are the moves that were made for them after that.


class Mistake(NamedTuple):
    """Without a situation, it is insurance or a timeout, which are one habit whatever the hand."""

    situation: Situation | None
    move: Move | None  # None when time ran out
    better: Move | None


class Grade(NamedTuple):
    """One member's play in one round."""

    decisions: int  # those that they made themselves
    bet: int  # from their wallet
    net: int
    mistakes: tuple[tuple[Mistake, float], ...]  # each with its cost in bets


class Habit(NamedTuple):
    mistake: Mistake
    times: int
    cost: float  # in bets


class Accuracy(NamedTuple):
    right: int = 0
    out_of: int = 0


class Skill(NamedTuple):
    """What a member's recent rounds and their practice say of them."""

    rounds: int
    in_play: Accuracy
    in_practice: Accuracy
    habits: tuple[Habit, ...]  # costliest first
    net: int | None  # None if none of those rounds had a bet
    given_away: int  # the chips that their mistakes cost, on average
    ungraded: int  # rounds that there was no time for


class PastRound(NamedTuple):
    id: int
    ended_at: float
    game: GameName
    kind: str  # the name of its format
    own: SeatScene
    rival: HandScene  # the dealer's hand, or the other duellist's
    match_net: int  # of a match's stake, on its last hand
    had_a_mistake: bool = False


class History(NamedTuple):
    rounds: tuple[PastRound, ...]  # newest first
    has_newer: bool
    has_older: bool


class Commitment(NamedTuple):
    digest: str
    replaced_at: float | None = None  # when it took the place of one that had been promised


class Revealed(NamedTuple):
    seed: bytes
    salt: int
    decks: int
    cards: int
    draws_seats: bool = False


class Proof(NamedTuple):
    """Holds no seed unless its round is finished, so no text built from it can leak one."""

    next_commitment: Commitment
    round_id: int | None = None
    commitment: Commitment | None = None
    revealed: Revealed | None = None
    lobby_commitment: Commitment | None = None  # of the table or the duel that waits to be dealt
    lobby_game: GameName | None = None
