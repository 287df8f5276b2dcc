"""The practice shoe, and the questions that are dealt from it."""

from collections import Counter

import pytest

from bot.engine import Rules
from bot.engine.counting import PLAYS, Index
from bot.model.counting import Answered, Step
from bot.service.coach.counting_shoe import Spot, question_at, spot_after
from bot.text.messages.counting import verdict
from bot.text.reader import Reader

INDICES = tuple(Index(play, 1) for play in PLAYS)
VALUES = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)


@pytest.mark.parametrize("decks", [1, 6])
@pytest.mark.parametrize("step", Step)
def test_one_shoe_lasts_to_its_cut_card(step, decks):
    spot, shuffles = Spot(0, step), 0
    for number in range(1, 100):
        question = question_at(spot, Rules.casino(decks), INDICES)
        assert question.shuffled or question.earlier[: len(spot.dealt)] == spot.dealt
        spot, shuffles = spot_after(question, number), shuffles + question.shuffled
        assert max(Counter(spot.dealt).values()) <= decks
        count = sum(VALUES.get(card.rank, -1) for card in spot.dealt)
        assert question.right in question.choices
        if step is Step.RUNNING_COUNT:
            assert question.right == count
        if step is Step.TRUE_COUNT:
            assert question.right == count // question.decks_left
    assert shuffles


def test_a_wrong_count_shows_each_card_with_its_value():
    question = question_at(Spot(1, Step.RUNNING_COUNT), Rules.casino(), INDICES)
    _, cards, _ = verdict(Reader(), Answered(question, 99))
    shown = [each.split() for each in cards.replace("`", "").split("·")]
    expected = [(card.rank, VALUES.get(card.rank, -1)) for card in question.cards]
    assert [(rank, int(value.strip("()"))) for rank, value in shown] == expected
