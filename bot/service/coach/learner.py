"""What a learner is asked next, and what their answers add up to, in Discord or the terminal."""

from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from random import Random

from bot.engine import Move, initialize_cards
from bot.engine.advice import Advice
from bot.engine.basic_strategy import across_the_edge, cell_for
from bot.engine.cards import ACE
from bot.engine.chart import Cell, Chart, Section
from bot.engine.game import total_of
from bot.model.coaching import Accuracy
from bot.model.training import INSURANCE, Answer, Problem, Topic

# So much of the time a weak spot is asked, if there is one.
WEAK_SPOT_SHARE = 0.3
# A weak spot stays one until it has been answered right so many times.
RIGHT_ANSWERS_OWED = 2
_INSURANCE_SHARE = 0.03
_LONGER_HAND_SHARE = 0.2
_TRIVIAL_WEIGHT = 0.05
_SECTIONS = {
    Topic.ALL: tuple(Section),
    Topic.HARD: (Section.HARD,),
    Topic.SOFT: (Section.SOFT,),
    Topic.PAIRS: (Section.PAIR,),
}


@dataclass(slots=True)
class Learner:
    accuracy: Accuracy = field(default_factory=Accuracy)
    streak: int = 0
    best_streak: int = 0
    weak_spots: dict[Cell, int] = field(default_factory=dict)  # with the right answers still owed
    known: set[Cell] = field(default_factory=set)
    up_next: list[Cell] = field(default_factory=list)
    last_round: int = 0  # the newest round whose mistakes are among the weak spots

    def answer(
        self, chart: Chart, problem: Problem, move: Move, advice: Advice | None = None
    ) -> Answer:
        answer, cell = judge(chart, problem, move, advice), cell_of(problem)
        self.accuracy = Accuracy(self.accuracy.right + answer.right, self.accuracy.out_of + 1)
        self.streak = self.streak + 1 if answer.right else 0
        self.best_streak = max(self.best_streak, self.streak)
        if not answer.right:
            self.miss(chart, cell)
            self.up_next = [] if cell == INSURANCE else across_the_edge(chart.rules, cell)
        elif len(problem.hand) == 2:  # A longer hand cannot show that they know when to double.
            self.known.add(cell)
            if (owed := self.weak_spots.pop(cell, 0)) > 1:
                self.weak_spots[cell] = owed - 1
        return answer

    def miss(self, chart: Chart, cell: Cell) -> None:
        if cell in chart.moves or cell == INSURANCE:
            self.weak_spots[cell] = RIGHT_ANSWERS_OWED

    def choose(self, chart: Chart, topic: Topic, last: Problem | None, chance: Random) -> Problem:
        just_asked = cell_of(last) if last else None
        cells = [c for c in chart.moves if c.section in _SECTIONS[topic] and c != just_asked]
        may_insure = topic is Topic.ALL and just_asked != INSURANCE
        allowed = [*cells, INSURANCE] if may_insure else cells
        self.up_next = [cell for cell in self.up_next if cell in allowed or cell == just_asked]
        for cell in self.up_next:
            if cell != just_asked:  # That one waits its turn.
                self.up_next.remove(cell)
                return _problem_in(chart, cell, chance)
        weak = [cell for cell in allowed if cell in self.weak_spots]
        if weak and chance.random() < WEAK_SPOT_SHARE:
            return _problem_in(chart, chance.choice(weak), chance)
        if may_insure and chance.random() < _INSURANCE_SHARE:
            return _problem_in(chart, INSURANCE, chance)
        weights = [_TRIVIAL_WEIGHT if is_trivial(chart, cell) else 1 for cell in cells]
        [cell] = chance.choices(cells, weights)
        if chance.random() < _LONGER_HAND_SHARE and (longer := _longer_hands(chart, cell)):
            return deal(chart, cell, chance.choice(longer), chance)
        return _problem_in(chart, cell, chance)


def _problem_in(chart: Chart, cell: Cell, chance: Random) -> Problem:
    if cell == INSURANCE:
        against_an_ace = chance.choice([each for each in chart.moves if each.up == ACE])
        return _problem_in(chart, against_an_ace, chance)._replace(asks_insurance=True)
    return deal(chart, cell, chance.choice(typical_hands(chart, cell)), chance)


def _longer_hands(chart: Chart, cell: Cell) -> list[tuple[int, ...]]:
    if cell.section is Section.PAIR:
        return []
    points = cell.row - 10 if cell.section is Section.SOFT else cell.row
    return [
        hand
        for hand in combinations_with_replacement(range(ACE, 11), 3)
        if sum(hand) == points and total_of(hand, chart.rules.aces) == cell.row
    ]


def cell_of(problem: Problem) -> Cell:
    position = problem.position
    return cell_for(position, position.moves) or INSURANCE


def is_charted(problem: Problem) -> bool:
    """Whether a chart holds its odds."""
    return len(problem.hand) == 2 and not problem.asks_insurance


def judge(chart: Chart, problem: Problem, move: Move, advice: Advice | None = None) -> Answer:
    """A problem that is not charted needs its `advice`."""
    return Answer(problem, move, advice or chart.hands[cell_of(problem)][problem.position.hand])


def is_trivial(chart: Chart, cell: Cell) -> bool:
    """Hitting a low total, or standing on a high one."""
    move = chart.moves[cell]
    if cell.section is Section.HARD:
        return (cell.row <= 8 and move is Move.HIT) or (cell.row >= 17 and move is Move.STAND)
    return cell.row >= (19 if cell.section is Section.SOFT else 10) and move is Move.STAND


def typical_hands(chart: Chart, cell: Cell) -> list[tuple[int, ...]]:
    """Not the few whose exact cards call for another move than the chart's."""
    return [hand for hand, advice in chart.hands[cell].items() if advice.best is chart.moves[cell]]


def deal(chart: Chart, cell: Cell, hand: tuple[int, ...], chance: Random) -> Problem:
    """Real cards with those values."""
    deck = list(initialize_cards())
    chance.shuffle(deck)
    cards = []
    for value in (*hand, cell.up):
        cards.append(next(card for card in deck if card.value == value and card not in cards))
    return Problem(chart.rules, tuple(cards[:-1]), (cards[-1],))
