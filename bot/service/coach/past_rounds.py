"""/history's pages of finished rounds."""

from contextlib import suppress

from bot.model import refusals
from bot.model.coaching import History, PastRound
from bot.service.coach import grading
from bot.service.context import Caller, Tx
from bot.service.database import Database, Deferred
from bot.service.formats import match
from bot.service.odds import Odds
from bot.service.play import lookup
from bot.service.play.round import Round
from bot.store import history

PAGE = 5  # A row holds so many buttons.


def page(tx: Tx, caller: Caller, round_id: int | None = None) -> Deferred[History]:
    """A button names the round next to its page, so rounds played meanwhile shift nothing."""
    ids = history.rounds_before(tx.db, caller.member, round_id, PAGE + 1)
    if round_id and not ids:  # The older rounds have expired since.
        return page(tx, caller)
    rounds = lookup.by_ids(tx, ids[:PAGE])

    async def finish(_: Database, odds: Odds) -> History:
        listed = [
            _past(each, caller.user_id, await _had_a_mistake(each, caller.user_id, odds))
            for each in rounds
        ]
        return History(tuple(listed), has_newer=round_id is not None, has_older=len(ids) > PAGE)

    return Deferred(finish)


async def _had_a_mistake(round_: Round, user_id: int, odds: Odds) -> bool:
    if round_.row.kind in grading.graded_kinds():
        with suppress(refusals.Overloaded):  # The list is worth having without its marks.
            grade = await grading.grade(round_, user_id, odds)
            return any(mistake.move for mistake, _ in grade.mistakes)
    return False


def newer_page(tx: Tx, caller: Caller, round_id: int) -> Deferred[History]:
    newer = history.rounds_after(tx.db, caller.member, round_id, PAGE + 1)
    return page(tx, caller, newer[PAGE] if len(newer) > PAGE else None)


def _past(round_: Round, user_id: int, had_a_mistake: bool) -> PastRound:
    index = [seat.user_id for seat in round_.seats].index(user_id)
    scene = round_.scenes[-1]
    return PastRound(
        round_.id,
        round_.row.ended_at or 0,
        round_.rules.game,
        round_.row.kind,
        scene.seats[index],
        scene.rival_of(index),
        match.stake_won(round_, round_.seats[index]),
        had_a_mistake,
    )
