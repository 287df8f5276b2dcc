"""/practice: drills in one private message. Only a member's latest drill takes an answer."""

import json
from random import Random
from typing import Any, NamedTuple

from bot.engine import Move, parse_cards
from bot.engine.cards import write_cards
from bot.engine.chart import Cell, Chart, Section
from bot.model import refusals
from bot.model.achievements import Feats
from bot.model.coaching import Accuracy
from bot.model.training import ANSWERS, Drill, Problem, Topic
from bot.model.wallets import Member
from bot.service.coach import achievements
from bot.service.coach.learner import Learner, judge
from bot.service.context import Caller, Tx
from bot.service.database import Deferred, with_the_chart
from bot.service.play.replays import read_rules, write_rules
from bot.store import players, training


class _Practice(NamedTuple):
    learner: Learner
    topic: Topic
    drill_id: int
    problem: Problem
    # Kept so that the second press of a double tap shows what the first did.
    last: tuple[int, Problem, Move] | None = None


def begin(tx: Tx, caller: Caller, topic: Topic = Topic.ALL) -> Deferred[Drill]:
    def pose(tx: Tx, chart: Chart) -> Drill:
        players.enrol(tx.db, caller.member, caller.name)
        return _drill(chart, _pose(tx, caller, chart, learner_of(tx, caller.member), topic))

    return with_the_chart(caller, tx.settings_of(caller.guild_id).casino_rules(), pose)


def answer(tx: Tx, caller: Caller, question_id: int, choice: int) -> Deferred[Drill]:
    def judge_and_pose(tx: Tx, chart: Chart) -> Drill:
        stored = _load(tx, caller.member)
        if stored is None:
            raise refusals.PracticeIsOver
        learner, problem = stored.learner, stored.problem
        if problem.rules != chart.rules:
            return _drill(chart, _pose(tx, caller, chart, learner, stored.topic), uncounted=True)
        if question_id != stored.drill_id:
            is_double_tap = stored.last is not None and stored.last[0] == question_id
            return _drill(chart, stored, uncounted=not is_double_tap)
        move = chosen_move(choice, problem)
        learner.answer(chart, problem, move)
        last = (stored.drill_id, problem, move)
        earned = achievements.award(tx, caller.member, Feats(right_in_practice=learner.streak))
        drill = _drill(chart, _pose(tx, caller, chart, learner, stored.topic, last))
        return drill._replace(earned=earned)

    return with_the_chart(caller, tx.settings_of(caller.guild_id).casino_rules(), judge_and_pose)


def chosen_move(choice: int, problem: Problem) -> Move:
    if choice >= len(ANSWERS) or ANSWERS[choice] not in problem.position.moves:
        raise refusals.UnknownButton
    return ANSWERS[choice]


def learner_of(tx: Tx, member: Member) -> Learner:
    stored = _load(tx, member)
    return stored.learner if stored else Learner()


def _pose(
    tx: Tx,
    caller: Caller,
    chart: Chart,
    learner: Learner,
    topic: Topic,
    last: tuple[int, Problem, Move] | None = None,
) -> _Practice:
    problem = learner.choose(chart, topic, last[1] if last else None, Random(caller.interaction_id))
    practice = _Practice(learner, topic, caller.interaction_id, problem, last)
    _save(tx, caller.member, practice)
    return practice


def _drill(chart: Chart, practice: _Practice, *, uncounted: bool = False) -> Drill:
    learner = practice.learner
    last = judge(chart, *practice.last[1:]) if practice.last and not uncounted else None
    score = (learner.streak, learner.best_streak, learner.accuracy)
    return Drill(practice.drill_id, practice.problem, last, *score, uncounted)


def _save(tx: Tx, member: Member, practice: _Practice) -> None:
    def cards(problem: Problem) -> str:
        return write_cards(problem.hand + problem.up_card)

    learner, last = practice.learner, practice.last
    body = {
        "accuracy": learner.accuracy,
        "streaks": (learner.streak, learner.best_streak),
        "weak_spots": [(*cell, owed) for cell, owed in learner.weak_spots.items()],
        "topic": practice.topic,
        "rules": write_rules(practice.problem.rules),
        "drill": (practice.drill_id, cards(practice.problem)),
        "last": last and (last[0], cards(last[1]), last[2]),
    }
    training.save_practice(tx.db, member, json.dumps(body, separators=(",", ":")))


def _load(tx: Tx, member: Member) -> _Practice | None:
    def problem(text: str) -> Problem:
        cards = parse_cards(text)
        return Problem(read_rules(body["rules"]), cards[:2], cards[2:])

    text = training.practice(tx.db, member)
    if text is None:
        return None
    body: dict[str, Any] = json.loads(text)
    weak = {Cell(Section(section), row, up): owed for section, row, up, owed in body["weak_spots"]}
    (streak, best_streak), (drill_id, cards), last = body["streaks"], body["drill"], body["last"]
    return _Practice(
        Learner(Accuracy(*body["accuracy"]), streak, best_streak, weak),
        Topic(body["topic"]),
        drill_id,
        problem(cards),
        (last[0], problem(last[1]), Move(last[2])) if last else None,
    )
