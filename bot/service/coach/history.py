"""/history: a member's finished rounds in this server, a page at a time."""

from bot.model.buttons import Action, Press
from bot.model.coaching import History, PastRound
from bot.service.context import Caller, Tx
from bot.service.formats import matches
from bot.service.rounds import lookup
from bot.service.rounds.round import Round
from bot.store import history

PAGE = 5  # A row holds so many buttons.


def page(tx: Tx, caller: Caller, pressed: Press | None = None) -> History:
    """A button names the round next to its page, so rounds played meanwhile shift nothing."""
    before = pressed.subject if pressed else None
    if pressed and pressed.action is Action.NEWER:
        newer = history.after(tx.db, caller.owner, pressed.subject, PAGE + 1)
        before = newer[PAGE] if len(newer) > PAGE else None
    ids = history.before(tx.db, caller.owner, before, PAGE + 1)
    if before and not ids:  # The older rounds have expired since.
        return page(tx, caller)
    rounds = tuple(_past(round_, caller.user_id) for round_ in lookup.by_ids(tx, ids[:PAGE]))
    return History(rounds, has_newer=before is not None, has_older=len(ids) > PAGE)


def _past(round_: Round, user_id: int) -> PastRound:
    index = [seat.user_id for seat in round_.seats].index(user_id)
    scene = round_.view().scene
    return PastRound(
        round_.id,
        round_.row.ended_at or 0,
        round_.rules.game,
        round_.format.name,
        scene.seats[index],
        scene.dealer or scene.seats[1 - index].hands[0],
        matches.stake_won(round_, round_.seats[index]),
    )
