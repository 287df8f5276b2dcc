"""The strategy chart against published house edges and well-known plays."""

import random

import pytest

from bot.engine import Move, Payout, Rules
from bot.engine.chart import UP_CARDS, Cell, Section, letters, rows
from bot.engine.game import Position
from bot.engine.odds import chart_for, evaluate
from tests.engine.charts import chart

A = 1
HARD, SOFT, PAIR = Section
H17 = {"hit_soft_17": True}
NO_SURRENDER = {"surrender": False}
NO_DOUBLE_AFTER_SPLIT = {"decks": 1, "double_after_split": False}

# Wizard of Odds, in percent. First under basic strategy, by decks: stands on soft 17, hits it.
BY_DECKS = {
    1: (-0.166, 0.008),
    2: (0.141, 0.328),
    4: (0.286, 0.481),
    6: (0.334, 0.531),
    8: (0.357, 0.555),
}
PUBLISHED_EDGES = [
    *(({"decks": decks}, stands) for decks, (stands, _) in BY_DECKS.items()),
    *(({"decks": decks, **H17}, hits) for decks, (_, hits) in BY_DECKS.items()),
    # Then under best play, which with six decks gains very little.
    ({}, 0.331),
    (NO_SURRENDER, 0.403),
    (H17, 0.527),
]


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        # Other tests need the charts for six decks anyway, and each chart takes a second.
        pytest.param(*each, marks=[] if each[0].get("decks", 6) == 6 else pytest.mark.slow)
        for each in PUBLISHED_EDGES
    ],
    ids=str,
)
def test_the_house_edge_is_the_published_one(rules, percent):
    assert 100 * chart(**rules).house_edge == pytest.approx(percent, abs=0.01)


@pytest.mark.parametrize(
    "rules", [{"decks": 2}, {"decks": 1, "blackjack_pays": Payout.SIX_TO_FIVE}]
)
def test_the_kindest_rules_with_two_decks_or_a_short_payout_favour_the_house(rules):
    assert chart(**rules).house_edge > 0


def test_a_short_payout_costs_its_share_of_each_blackjack_that_wins():
    wins_by_blackjack = 2 * 4 / 52 * 16 / 51 * (1 - 2 * 3 / 50 * 15 / 49)
    cost = chart(1, blackjack_pays=Payout.SIX_TO_FIVE).house_edge - chart(1).house_edge
    assert cost == pytest.approx(0.3 * wins_by_blackjack)


@pytest.mark.parametrize(
    ("cell", "by_default", "rules", "then"),
    [
        (Cell(HARD, 11, A), "H", H17, "D"),
        (Cell(HARD, 17, A), "S", H17, "Rs"),
        (Cell(SOFT, 18, 2), "S", H17, "Ds"),
        (Cell(SOFT, 19, 6), "S", H17, "Ds"),
        (Cell(PAIR, 8, A), "P", H17, "Rp"),
        (Cell(HARD, 16, 10), "R", NO_SURRENDER, "H"),
        (Cell(HARD, 9, 2), "H", {"decks": 2}, "D"),
        (Cell(HARD, 8, 6), "H", {"decks": 1}, "D"),
        (Cell(PAIR, 7, 10), "H", {"decks": 1}, "Rs"),
        (Cell(PAIR, 2, 2), "P", NO_DOUBLE_AFTER_SPLIT, "H"),
        (Cell(PAIR, 4, 5), "P", NO_DOUBLE_AFTER_SPLIT, "D"),
    ],
    ids=str,
)
def test_well_known_plays_change_with_the_rules(cell, by_default, rules, then):
    assert (letters(chart(), cell), letters(chart(**rules), cell)) == (by_default, then)


def test_a_total_is_judged_over_all_its_hands():
    cell = Cell(HARD, 12, 4)
    best = {hand: advice.best for hand, advice in chart().hands[cell].items()}
    assert best == {(2, 10): Move.HIT, (3, 9): Move.STAND, (4, 8): Move.STAND, (5, 7): Move.STAND}
    assert chart().moves[cell] is Move.STAND


def test_cells_come_in_printed_order():
    printed = {HARD: range(5, 20), SOFT: range(13, 21), PAIR: (*range(2, 11), A)}
    cells = [Cell(each, row, up) for each in printed for row in printed[each] for up in UP_CARDS]
    assert list(chart().moves) == list(chart().hands) == cells


@pytest.mark.parametrize("rules", [H17, NO_SURRENDER, NO_DOUBLE_AFTER_SPLIT], ids=str)
def test_each_hand_has_the_odds_that_a_hint_gives(rules):
    charted = chart(**rules)
    sample = random.Random(str(rules)).sample(list(charted.hands), 12)
    for cell in (*sample, Cell(PAIR, A, A), Cell(PAIR, 8, 10)):
        split = (Move.SPLIT,) if cell.section is PAIR else ()
        surrender = (Move.SURRENDER,) if charted.rules.surrender else ()
        moves = (Move.HIT, Move.STAND, Move.DOUBLE, *split, *surrender)
        for hand, advice in charted.hands[cell].items():
            hint = evaluate(Position(charted.rules, moves, hand, (cell.up,)))
            assert advice.values == pytest.approx(hint.values, abs=1e-12)
            assert (advice.bust, *advice.chances) == pytest.approx((hint.bust, *hint.chances))
            assert advice.approximate == hint.approximate


def test_rows_that_play_alike_are_merged():
    merged = rows(chart())
    assert {each: " ".join(label for label, _ in merged[each]) for each in merged} == {
        HARD: "5-8 9 10 11 12 13-14 15 16 17+",
        SOFT: "A,2-3 A,4-5 A,6 A,7 A,8-9",
        PAIR: "2,2-3,3 4,4 5,5 6,6 7,7 8,8 9,9 10,10 A,A",
    }
    assert " ".join(dict(merged[SOFT])["A,7"]) == "S Ds Ds Ds Ds S S H H H"


def test_only_casino_rules_have_a_chart():
    with pytest.raises(ValueError, match="casino rules"):
        chart_for(Rules.classic())
