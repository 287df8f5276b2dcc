"""/stats, and the grading of a member's recent rounds for it.

Grading is done when somebody asks, so a move never pays for it. A round's grade is then kept with
its seat, so it is done once and expires with the round.
"""

import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial

from bot.engine import GameName, Move
from bot.engine.chart import Section
from bot.model import refusals
from bot.model.achievements import Cabinet, Feats, earned_by
from bot.model.coaching import Accuracy, Decision, Grade, Habit, Mistake, Situation, Skill
from bot.model.options import User
from bot.model.standings import Stats
from bot.model.times import DAY
from bot.model.wallets import Member, Reason
from bot.service.chips import bank
from bot.service.coach import achievements, practice, review
from bot.service.coach.learner import Learner
from bot.service.context import Caller, Tx
from bot.service.database import Database, Deferred
from bot.service.formats import match
from bot.service.odds import Odds
from bot.service.play import lookup
from bot.service.play.format import format_of, kinds
from bot.service.play.round import Round
from bot.store import history, players, training, wallets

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
    records, cabinet = (
        tuple(players.records(tx.db, member)),
        Cabinet(players.achievements(tx.db, member)),
    )
    found = Stats(balance, records, tuple(recent), rivalry, None, cabinet)

    async def finish(database: Database, odds: Odds) -> Stats:
        # How well somebody plays is for their own eyes.
        return (
            await _with_skill(database, odds, member, found) if member == caller.member else found
        )

    return Deferred(finish)


async def _with_skill(database: Database, odds: Odds, member: Member, found: Stats) -> Stats:
    grades, ungraded, learner, puzzle_days = await database.read(partial(_gather, member=member))
    fresh: dict[int, Grade] = {}
    stop_at = time.monotonic() + SECONDS
    with suppress(refusals.Overloaded):
        for round_ in ungraded:
            if time.monotonic() < stop_at:
                fresh[round_.id] = await _grade(round_, member.user_id, odds)
    grades |= fresh
    runs = _runs_of_right_decisions(grades.values())
    best = Feats(right_in_games=max(runs), right_in_practice=learner.best_streak)
    held, new = found.cabinet.held, 0
    if fresh or earned_by(best, held):
        keep = partial(_keep, member=member, grades=fresh, feats=best)
        new = await database.run(keep, (member.user_id,))
    now = Feats(right_in_games=runs[0], right_in_practice=learner.streak, puzzle_days=puzzle_days)
    graded = [each for each in grades.values() if each]
    skill = _sum_up(graded, learner.accuracy, len(grades) - len(graded))
    return found._replace(skill=skill, cabinet=Cabinet(held | new, new, now))


def _gather(tx: Tx, member: Member) -> tuple[dict[int, Grade | None], list[Round], Learner, int]:
    """The grades so far, newest first; the rounds that have none; practice; the puzzle's streak."""
    own_kinds, today = kinds(lambda format_: not format_.anyone_may_move), int(tx.now // DAY)
    stored = history.latest_grades(tx.db, member, own_kinds, ROUNDS)
    puzzle = training.latest_answer(tx.db, member.user_id, today)
    return (
        {round_id: _read(text) if text else None for round_id, text in stored.items()},
        lookup.by_ids(tx, [round_id for round_id, text in stored.items() if not text]),
        practice.learner_of(tx, member),
        puzzle.run_days if puzzle and puzzle.day >= today - 1 else 0,
    )


def _runs_of_right_decisions(grades: Iterable[Grade | None]) -> list[int]:
    """A round with a mistake ends a run and is in none, and so is one that is not graded yet."""
    runs = [0]
    for grade in grades:
        if grade is None or grade.mistakes:
            runs.append(0)
        else:
            runs[-1] += grade.decisions
    return runs


async def _grade(round_: Round, user_id: int, odds: Odds) -> Grade:
    [seat] = [each for each in round_.seats if each.user_id == user_id]
    made = await review.decisions(round_, seat, odds.advise_at_leisure)
    made = tuple(each for each in made if not each.recorded.hinted)
    from_wallet = format_of(round_).uses_wallets
    return Grade(
        sum(not each.recorded.timed_out for each in made),
        seat.bet * from_wallet,
        round_.result_of(seat).net * from_wallet + match.stake_won(round_, seat),
        tuple((_mistake(each), round(each.cost, 6)) for each in made if each.cost),
    )


def _mistake(decision: Decision) -> Mistake:
    hint, recorded = decision
    if recorded.timed_out:
        return Mistake(None, None, None)
    situation = None if hint.position.asks_insurance else Situation.of(hint.position)
    return Mistake(situation, recorded.move, hint.within_means.best)


def _keep(tx: Tx, member: Member, grades: dict[int, Grade], feats: Feats) -> int:
    """Returns the achievements that are new."""
    for round_id, grade in grades.items():
        history.keep_grade(
            tx.db, round_id, member.user_id, json.dumps(grade, separators=(",", ":"))
        )
    return achievements.award(tx, member, feats)


def _read(text: str) -> Grade:
    decisions, bet, net, stored = json.loads(text)
    mistakes = []
    for (where, move, better), cost in stored:
        situation = where and Situation(GameName(where[0]), Section(where[1]), *where[2:])
        mistakes.append((Mistake(situation, move and Move(move), better and Move(better)), cost))
    return Grade(decisions, bet, net, tuple(mistakes))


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
