"""What a learner is asked next, and what their answers add up to, in Discord or the terminal."""

from dataclasses import dataclass, field
from random import Random

from bot.engine import Move, initialize_cards
from bot.engine.chart import Cell, Chart, Section
from bot.model.coaching import Accuracy, Situation
from bot.model.training import Answer, Problem, Topic

# So much of the time a weak spot is asked, if there is one.
WEAK_SPOT_SHARE = 0.3
# A weak spot stays one until it has been answered right so many times.
RIGHT_ANSWERS_OWED = 2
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

    def answer(self, chart: Chart, problem: Problem, move: Move) -> Answer:
        answer, cell = judge(chart, problem, move), cell_of(problem)
        self.accuracy = Accuracy(self.accuracy.right + answer.right, self.accuracy.out_of + 1)
        self.streak = self.streak + 1 if answer.right else 0
        self.best_streak = max(self.best_streak, self.streak)
        if not answer.right:
            self.weak_spots[cell] = RIGHT_ANSWERS_OWED
        elif (owed := self.weak_spots.pop(cell, 0)) > 1:
            self.weak_spots[cell] = owed - 1
        return answer

    def choose(self, chart: Chart, topic: Topic, last: Problem | None, chance: Random) -> Problem:
        just_asked = cell_of(last) if last else None
        cells = [c for c in chart.moves if c.section in _SECTIONS[topic] and c != just_asked]
        weak = [cell for cell in cells if cell in self.weak_spots]
        if weak and chance.random() < WEAK_SPOT_SHARE:
            cell = chance.choice(weak)
        else:
            weights = [_TRIVIAL_WEIGHT if is_trivial(chart, cell) else 1 for cell in cells]
            [cell] = chance.choices(cells, weights)
        return deal(chart, cell, chance.choice(typical_hands(chart, cell)), chance)


def cell_of(problem: Problem) -> Cell:
    _, section, row, up = Situation.of(problem.position)
    return Cell(section, row, up)


def judge(chart: Chart, problem: Problem, move: Move) -> Answer:
    return Answer(problem, move, chart.hands[cell_of(problem)][problem.position.hand])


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
    return Problem(chart.rules, (cards[0], cards[1]), (cards[2],))
