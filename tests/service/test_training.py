"""/practice and /puzzle."""

from collections import Counter
from random import Random

import pytest

from bot.engine import GameName, Move, Rules, parse_cards
from bot.engine.chart import Cell, Section
from bot.engine.odds import evaluate
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.coaching import Mistake, Situation
from bot.model.options import User
from bot.model.times import DAY
from bot.model.training import ANSWERS, INSURANCE, Problem, Topic, weak_spot_of
from bot.service.coach import practice, puzzle, stats
from bot.service.coach.learner import Learner, cell_of, is_trivial, typical_hands
from tests.databases import sql
from tests.engine.charts import chart
from tests.service.scenes import answer_to, race, solve

TWELVE_AGAINST_TWO = Problem(Rules.casino(), parse_cards("9H 3S"), parse_cards("2D"))


async def answer(player, drill, *, right):
    return await player.press(Action.PRACTICE, drill.id, answer_to(drill.problem, right=right))


def asked_of(learner, topic=Topic.ALL, times=1000):
    chance, problems = Random(1), [None]
    for _ in range(times):
        problems.append(learner.choose(chart(), topic, problems[-1], chance))
    return [cell_of(each) for each in problems[1:]]


async def test_an_answer_is_judged_and_the_next_position_comes_with_it(ann, bob):
    drill = await ann(practice.begin)
    for right, streak in [(True, 1), (True, 2), (False, 0), (True, 1)]:
        asked, drill = drill.problem, await answer(ann, drill, right=right)
        assert (drill.last.problem, drill.last.right, drill.streak) == (asked, right, streak)
        assert cell_of(drill.problem) != cell_of(asked)
    resumed = await ann(practice.begin, Topic.SOFT)
    assert (resumed.streak, resumed.best_streak, resumed.accuracy) == (1, 2, (3, 4))
    assert (await ann(stats.stats)).skill.in_practice == (3, 4)
    assert (await bob(stats.stats, User(ann.id))).skill is None


async def test_a_double_tap_counts_once_and_shows_the_same(ann):
    drill = await ann(practice.begin)
    (first, second), _ = await race(*(answer(ann, drill, right=True) for _ in range(2)))
    assert first == second
    assert (first.accuracy, first.last.right) == ((1, 1), True)


async def test_an_old_drill_or_one_under_old_rules_does_not_count(ann):
    old, current = await ann(practice.begin), await ann(practice.begin)
    shown = await answer(ann, old, right=True)
    assert (shown.id, shown.uncounted, shown.accuracy) == (current.id, True, (0, 0))
    await ann.set(decks=2)
    shown = await answer(ann, current, right=True)
    assert (shown.problem.rules.decks, shown.uncounted, shown.accuracy) == (2, True, (0, 0))


async def test_an_answer_that_was_not_offered_is_refused(ann):
    drill = await ann(practice.begin, Topic.SOFT)
    for not_offered in (ANSWERS.index(Move.SPLIT), 9):
        with pytest.raises(refusals.UnknownButton):
            await ann.press(Action.PRACTICE, drill.id, not_offered)


async def test_a_stored_weak_spot_comes_back(ann):
    drill = await ann(practice.begin)
    missed, asked = cell_of(drill.problem), []
    for _ in range(40):
        drill = await answer(ann, drill, right=cell_of(drill.problem) != missed)
        asked.append(cell_of(drill.problem))
    assert asked.count(missed) >= 4  # Left to chance, one drill in 250 would be that one.


def test_a_weak_spot_is_asked_often_until_it_is_answered_right_twice():
    learner, cell = Learner(), Cell(Section.HARD, 12, 2)
    assert asked_of(learner).count(cell) < 15
    learner.answer(chart(), TWELVE_AGAINST_TWO, Move.STAND)
    learner.answer(chart(), TWELVE_AGAINST_TWO, Move.HIT)
    assert 180 < asked_of(learner).count(cell) < 300
    assert cell not in asked_of(learner, Topic.PAIRS, 50)
    learner.answer(chart(), TWELVE_AGAINST_TWO, Move.HIT)
    assert learner.weak_spots == {}


def test_trivial_positions_are_seldom_asked_and_a_topic_keeps_to_its_hands():
    trivial = {cell for cell in chart().moves if is_trivial(chart(), cell)}
    assert {Cell(Section.HARD, 19, 6), Cell(Section.PAIR, 10, 6)} <= trivial
    assert len(trivial) == 100
    assert 0 < sum(cell in trivial for cell in asked_of(Learner())) < 40
    for topic, section in zip(list(Topic)[1:], Section, strict=True):
        assert {cell.section for cell in asked_of(Learner(), topic, 60)} == {section}


@pytest.mark.parametrize("decks", [1, 6])
def test_no_drill_contradicts_the_chart(decks):
    assert all(typical_hands(chart(decks), cell) for cell in chart(decks).moves)
    assert (2, 10) not in typical_hands(chart(decks), Cell(Section.HARD, 12, 4))


def test_each_days_puzzle_has_a_clear_best_move_that_the_usual_advice_misses():
    problems = [puzzle.problem_of(chart(), day) for day in range(20_800, 20_840)]
    assert len(set(map(cell_of, problems))) == 40
    for problem in problems:
        advice = evaluate(problem.position)
        assert advice.margin >= puzzle.CLEAR_MARGIN
        assert advice.best is not puzzle.rule_of_thumb(cell_of(problem))


async def test_the_puzzle_is_the_same_everywhere_and_only_the_first_try_counts(ann, bob, cat):
    elsewhere = ann.but(guild_id=7, channel_id=7)
    await elsewhere.set(decks=2)
    asked = await ann(puzzle.today)
    assert await elsewhere(puzzle.today) == asked
    missed = (await solve(ann, right=False)).attempt.answer.move
    for again in (ann, elsewhere):
        shown = await again.press(Action.PUZZLE, asked.day, answer_to(asked.problem, right=True))
        assert (shown.attempt.answer.move, shown.attempt.run) == (missed, (1, 0))
        assert shown.attempt.tally == {missed: 1}
    await solve(bob, right=True)
    tally = (await solve(cat, right=True)).attempt.tally
    assert tally == Counter({missed: 1, evaluate(asked.problem.position).best: 2})
    assert (await ann.but(guild_id=0, channel_id=8)(puzzle.today)).attempt.tally is None


async def test_a_run_lasts_until_two_days_are_skipped(ann, bob, clock):
    stale = await solve(bob, right=True)
    for days_later, right, run in [(0, True, (1, 1)), (1, False, (2, 1)), (3, True, (1, 1))]:
        clock.now += days_later * DAY
        attempt = (await solve(ann, right=right)).attempt
        assert attempt.run == run
    assert sum(attempt.tally.values()) == 1
    with pytest.raises(refusals.PuzzleIsOver):
        await bob.press(Action.PUZZLE, stale.day, 0)


async def test_forget_deletes_practice_and_puzzles(ann, database_url):
    drill = await answer(ann, await ann(practice.begin), right=False)
    await solve(ann, right=True)
    await ann.forget()
    with pytest.raises(refusals.PracticeIsOver):
        await answer(ann, drill, right=True)
    for table in ("practice", "puzzle_answers", "players"):
        assert sql(database_url, f"SELECT * FROM {table}") == []


async def test_insurance_is_asked_and_a_double_tap_shows_the_same(ann):
    drill = await ann.press(Action.DRILL, INSURANCE.row, INSURANCE.up)
    first, second = [await answer(ann, drill, right=False) for _ in range(2)]
    assert first == second
    assert (first.last.move, first.so_far.missed) == (Move.INSURE, (drill.problem,))


@pytest.mark.parametrize(("missed", "next_two"), [("2D", [3, 4]), ("3D", [4, 3])])
def test_a_miss_is_followed_by_both_sides_of_its_edge(missed, next_two):
    learner, problem = Learner(), TWELVE_AGAINST_TWO._replace(up_card=parse_cards(missed))
    learner.answer(chart(), problem, Move.STAND)
    for up in next_two:
        problem = learner.choose(chart(), Topic.ALL, problem, Random(0))
        assert cell_of(problem) == Cell(Section.HARD, 12, up)


@pytest.mark.parametrize(("total", "row"), [(20, 19), (4, 5)])
def test_a_mistake_beyond_the_charts_rows_is_practiced_in_the_nearest(total, row):
    situation = Situation(GameName.CASINO, Section.HARD, total, 6)
    assert weak_spot_of(Mistake(situation, Move.DOUBLE, Move.STAND)) == Cell(Section.HARD, row, 6)
