"""Grading a member's play in a round.

It is done when the coach needs it, or else shortly before the round expires, so a move never pays
for it. The grade is kept with the seat, and goes with the round.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from bot.engine import GameName, Move
from bot.engine.chart import Section
from bot.model.achievements import FOR_THE_LONGEST_RUN, Feats, earned_by
from bot.model.coaching import Grade, Mistake, Situation
from bot.model.times import DAY, HISTORY_DAYS
from bot.model.wallets import Member
from bot.service.coach import review
from bot.service.context import Tx
from bot.service.database import Database
from bot.service.formats import match
from bot.service.odds import Odds
from bot.service.play import lookup
from bot.service.play.format import format_of, kinds
from bot.service.play.round import Round
from bot.store import history, players

_ROUNDS_AT_ONCE = 500


def graded_kinds() -> list[str]:
    return kinds(lambda format_: not format_.anyone_may_move)


async def grade(round_: Round, user_id: int, odds: Odds) -> Grade:
    [seat] = [each for each in round_.seats if each.user_id == user_id]
    made = await review.decisions(round_, seat, odds.advise_at_leisure)
    made = tuple(each for each in made if not each.recorded.hinted)
    bet, net = (seat.bet, round_.result_of(seat).net) if format_of(round_).uses_wallets else (0, 0)
    return Grade(
        sum(not each.recorded.timed_out for each in made),
        bet,
        net + match.stake_won(round_, seat),
        tuple((each.mistake, round(each.cost, 6)) for each in made if each.cost),
    )


def keep(tx: Tx, grades: Mapping[tuple[int, int], Grade]) -> None:
    """Each is under its round's id and its member's."""
    for (round_id, user_id), each in grades.items():
        history.keep_grade(tx.db, round_id, user_id, json.dumps(each, separators=(",", ":")))


def read(text: str | None) -> Grade | None:
    if not text:
        return None
    decisions, bet, net, stored = json.loads(text)
    mistakes = []
    for (where, move, better), cost in stored:
        situation = where and Situation(GameName(where[0]), Section(where[1]), *where[2:])
        mistakes.append((Mistake(situation, move and Move(move), better and Move(better)), cost))
    return Grade(decisions, bet, net, tuple(mistakes))


def runs_of_right_decisions(earlier_run: int, oldest_first: Iterable[Grade | None]) -> list[int]:
    """A round with a mistake ends a run and is in none, and so is one that is not graded yet."""
    runs = [earlier_run]
    for each in oldest_first:
        if each is None or each.mistakes:
            runs.append(0)
        else:
            runs[-1] += each.decisions
    return runs


async def grade_before_expiry(database: Database, odds: Odds) -> None:
    """This is for the members who could still earn an achievement by a run of right decisions."""
    ungraded = await database.read(_ungraded_and_expiring)
    grades = {(each.id, user_id): await grade(each, user_id, odds) for each, user_id in ungraded}
    if grades:
        await database.run(partial(keep, grades=grades))


def _ungraded_and_expiring(tx: Tx) -> list[tuple[Round, int]]:
    """The next day's come too, so that the odds are needed once a day and not at every round."""
    expiry = tx.now - HISTORY_DAYS * DAY
    ended = history.ended_before(tx.db, expiry + DAY, _ROUNDS_AT_ONCE)
    seats = history.seats_of_those_lacking(tx.db, ended, graded_kinds(), FOR_THE_LONGEST_RUN)
    ungraded = [each for each in seats if not each.grade]
    if not ungraded or ungraded[0].ended_at >= expiry:
        return []
    rounds = {each.id: each for each in lookup.by_ids(tx, {each.round_id for each in ungraded})}
    return [(rounds[each.round_id], each.user_id) for each in ungraded]


def carry_runs_over(tx: Tx, round_ids: Collection[int]) -> None:
    """These are the oldest rounds, and are about to be deleted."""
    by_member = defaultdict(list)
    for seat in history.seats_of_those_lacking(
        tx.db, round_ids, graded_kinds(), FOR_THE_LONGEST_RUN
    ):
        by_member[Member(seat.user_id, seat.guild_id), seat.earlier_run].append(read(seat.grade))
    for (member, earlier_run), grades in sorted(by_member.items()):
        runs = runs_of_right_decisions(earlier_run, grades)
        players.save_run(tx.db, member, runs[-1], earned_by(Feats(right_in_games=max(runs))))
