"""/stats."""

import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.model import refusals
from bot.model.achievements import Achievements, Feats, earned_by
from bot.model.coaching import Accuracy, Grade, Habit, Skill
from bot.model.options import User
from bot.model.standings import Stats, Titles
from bot.model.wallets import Member, Reason
from bot.service.chips import bank
from bot.service.coach import achievements, grading, practice, puzzle
from bot.service.coach.learner import Learner
from bot.service.context import Caller, Tx
from bot.service.database import Database, Deferred
from bot.service.odds import Odds
from bot.service.play import lookup
from bot.service.play.round import Round
from bot.store import history, players, seasons, wallets

ROUNDS = 200
SECONDS = 8  # What is left after this waits for the next request.
HABITS = 3
CHART_POINTS = 60
# In bets. Following the chart can cost this much beside the exact cards, and is no bad habit.
_CLOSE_CALL = 0.005


def stats(tx: Tx, caller: Caller, user: User | None = None) -> Deferred[Stats]:
    balance = bank.balance(tx, caller, user)
    member = Member(balance.user_id, caller.guild_id)
    recent = wallets.recent_balances(tx.db, member, (Reason.STAKE, Reason.REFUND), CHART_POINTS)
    rivalry = players.rivalry(tx.db, caller.member, member.user_id)
    records = tuple(players.records(tx.db, member))
    earned = Achievements(players.achievements(tx.db, member))
    titles = Titles(seasons.won_by(tx.db, member), players.tournament_wins(tx.db, member))
    found = Stats(balance, records, tuple(recent), rivalry, None, earned, titles)

    async def finish(database: Database, odds: Odds) -> Stats:
        if member != caller.member:  # How well somebody plays is for their own eyes.
            return found
        return await _with_skill(database, odds, member, found)

    return Deferred(finish)


class _Gathered(NamedTuple):
    grades: dict[int, Grade | None]  # newest first
    ungraded: list[Round]
    earlier_run: int  # of right decisions, up to the oldest of those rounds
    learner: Learner
    puzzle_days: int


async def _with_skill(database: Database, odds: Odds, member: Member, found: Stats) -> Stats:
    gathered = await database.read(partial(_gather, member=member))
    grades, ungraded, earlier_run, learner, puzzle_days = gathered
    fresh: dict[int, Grade] = {}
    stop_at = time.monotonic() + SECONDS
    with suppress(refusals.Overloaded):
        for round_ in ungraded:
            if time.monotonic() < stop_at:
                fresh[round_.id] = await grading.grade(round_, member.user_id, odds)
    grades |= fresh
    runs = grading.runs_of_right_decisions(earlier_run, reversed(grades.values()))
    best = Feats(right_in_games=max(runs), right_in_practice=learner.best_streak)
    held, new = found.achievements.held, 0
    if fresh or earned_by(best, held):
        keep = partial(_keep, member=member, grades=fresh, feats=best)
        new = await database.run(keep, (member.user_id,))
    now = Feats(right_in_games=runs[-1], right_in_practice=learner.streak, puzzle_days=puzzle_days)
    graded = [each for each in grades.values() if each]
    skill = _sum_up(graded, learner.accuracy, len(grades) - len(graded))
    return found._replace(skill=skill, achievements=Achievements(held | new, new, now))


def _gather(tx: Tx, member: Member) -> _Gathered:
    stored = history.latest_grades(tx.db, member, grading.graded_kinds(), ROUNDS)
    return _Gathered(
        {round_id: grading.read(text) for round_id, text in stored.items()},
        lookup.by_ids(tx, [round_id for round_id, text in stored.items() if not text]),
        players.earlier_run(tx.db, member) if len(stored) < ROUNDS else 0,
        practice.learner_of(tx, member),
        puzzle.days_in_a_row(tx, member),
    )


def _keep(tx: Tx, member: Member, grades: dict[int, Grade], feats: Feats) -> int:
    """Returns the achievements that are new."""
    grading.keep(tx, {(round_id, member.user_id): each for round_id, each in grades.items()})
    return achievements.award(tx, member, feats)


def _sum_up(grades: Collection[Grade], in_practice: Accuracy, ungraded: int) -> Skill:
    mistakes = [(*each, grade.bet) for grade in grades for each in grade.mistakes]
    costs = defaultdict(list)
    for mistake, cost, _ in mistakes:
        if cost > _CLOSE_CALL:
            costs[mistake].append(cost)
    habits = [Habit(mistake, len(each), sum(each)) for mistake, each in costs.items()]
    decisions = sum(grade.decisions for grade in grades)
    wrong = sum(mistake.move is not None for mistake, _, _ in mistakes)
    return Skill(
        rounds=len(grades),
        in_play=Accuracy(decisions - wrong, decisions),
        in_practice=in_practice,
        habits=tuple(sorted(habits, key=lambda habit: -habit.cost)[:HABITS]),
        net=sum(grade.net for grade in grades)
        if any(each.bet or each.net for each in grades)
        else None,
        given_away=round(sum(cost * bet for _, cost, bet in mistakes)),
        ungraded=ungraded,
    )
