"""The practice shoe, and the questions that are dealt from it, in Discord or the terminal."""

import math
from collections import Counter
from random import Random
from typing import NamedTuple

from bot.engine import Move, Rules, initialize_cards, score_hand, start
from bot.engine.cards import TWENTY_ONE, Cards
from bot.engine.counting import DECK_SIZE, Indices, running_count
from bot.engine.draw import Shoe
from bot.engine.play import game_of
from bot.model.counting import Question, Step
from bot.model.scene import Scene, scene_of

_CHOICES = 5
_FEWEST_BEHIND_THE_CUT = 24  # No round can then empty the shoe.
# The true count hardly moves in one round, so that step skips so many cards for each deck.
_SKIPPED = 4


class Spot(NamedTuple):
    """All that a question follows from, and so all that is stored of it."""

    id: int
    step: Step
    dealt: Cards = ()


def question_at(spot: Spot, rules: Rules, indices: Indices) -> Question:
    size = DECK_SIZE * rules.decks
    skipped = _SKIPPED * rules.decks if spot.step is Step.TRUE_COUNT else 0
    shuffled = size - len(spot.dealt) - skipped < max(size // 4, _FEWEST_BEHIND_THE_CUT)
    earlier, chance = () if shuffled else spot.dealt, Random(spot.id)
    left = list((Counter(initialize_cards(rules.decks)) - Counter(earlier)).elements())
    chance.shuffle(left)
    earlier, shoe = (*earlier, *left[:skipped]), tuple(left[skipped:])
    if spot.step is Step.INDEX_PLAYS:
        question = _index_play(rules, indices, earlier, shoe, chance)
        # A shoe that lacks the cards for every play is shuffled early.
        if question is None:
            return question_at(spot._replace(dealt=()), rules, indices)._replace(shuffled=True)
    else:
        question = _count(spot.step, rules, earlier, shoe, chance)
    return question._replace(shuffled=shuffled)


def spot_after(question: Question, next_id: int) -> Spot:
    return Spot(next_id, question.step, question.earlier + question.cards)


def _count(step: Step, rules: Rules, earlier: Cards, shoe: Cards, chance: Random) -> Question:
    scene = _first_cards(rules, shoe) if step is Step.VALUES else _whole_round(rules, shoe)
    assert scene.dealer is not None
    cards = scene.dealer.cards + scene.seats[0].hands[0].cards
    decks_left = max(round(2 * (len(shoe) - len(cards)) / DECK_SIZE), 1) / 2
    counted = cards if step is Step.VALUES else earlier + cards
    right = running_count(card.value for card in counted)
    if step is Step.TRUE_COUNT:
        right = math.floor(right / decks_left)
    lowest = right - chance.randrange(_CHOICES)
    if step is Step.VALUES:  # Three cards come to no more than 3 either way.
        lowest = min(max(lowest, -3), 4 - _CHOICES)
    choices = tuple(range(lowest, lowest + _CHOICES))
    return Question(step, scene, cards, earlier, choices, right, decks_left=decks_left)


def _first_cards(rules: Rules, shoe: Cards) -> Scene:
    first, up, *rest = shoe
    # A blackjack would end the round, and show a fourth card.
    second = next(card for card in rest if score_hand((first, card), rules.aces) < TWENTY_ONE)
    return scene_of(game_of(rules, (first, second), (up,)))


def _whole_round(rules: Rules, shoe: Cards) -> Scene:
    """The hand is played by a rule of thumb, since only its cards matter."""
    game = start(rules, Shoe(shoe, b"", 0, rules.decks, stacked=shoe))
    while not game.over:
        position, hand = game.position(), scene_of(game).seats[0].hands[0]
        enough = 18 if hand.soft else 12 if 2 <= position.against[0] <= 6 else 17
        if position.asks_insurance:
            game = game.play(Move.NO_INSURANCE)
        else:
            game = game.play(Move.HIT if hand.total < enough else Move.STAND)
    return scene_of(game)


def _index_play(
    rules: Rules, indices: Indices, earlier: Cards, shoe: Cards, chance: Random
) -> Question | None:
    """The count is made up near the index, because a real shoe seldom gets there."""
    for index in chance.sample(indices, len(indices)):
        play, values = index.play, index.play.hand
        if play.move is Move.STAND and sum(values) >= 15:  # Three cards cannot surrender.
            values = (2, values[0] - 2, values[1])
        if (cards := _pick(shoe, (play.up, *values))) is None:
            continue
        count = index.start + chance.randint(-2, 1)
        right = play.move if count >= index.start else play.otherwise
        choices = tuple(move for move in Move if move in (play.move, play.otherwise))
        scene = scene_of(game_of(rules, cards[1:], cards[:1]))
        return Question(
            Step.INDEX_PLAYS, scene, cards, earlier, choices, right, asked=index, true_count=count
        )
    return None


def _pick(shoe: Cards, values: tuple[int, ...]) -> Cards | None:
    left, picked = list(shoe), []
    for value in values:
        if (card := next((each for each in left if each.value == value), None)) is None:
            return None
        left.remove(card)
        picked.append(card)
    return tuple(picked)
