"""Ending rounds before their time, a few in each step of a job."""

from collections.abc import Callable

from bot.model.rounds import Status
from bot.service.context import Caller, RoundMessage, Tx
from bot.service.play import ahead, lifecycle, lookup, messages, seats, turns, unseen_deals
from bot.service.play.format import Format, kinds
from bot.service.play.round import Round
from bot.store import rounds
from bot.store.base import LARGEST_ID
from bot.store.jobs import Job

# Ending one takes some ten round trips to the database, while the rest of its server waits.
ROUNDS_A_STEP = 5
# A deal that is younger may be on its way to its player, or shown and not yet stored as such.
_SHOWING_SECONDS = 5


def open_rounds(
    tx: Tx,
    guild_id: int,
    where: Callable[[Format], bool],
    channel_id: int | None = None,
    last_id: int = LARGEST_ID,
) -> list[int]:
    """Returns the ids of one step's worth of them, and one more if more are left."""
    return rounds.open_in(tx.db, guild_id, kinds(where), channel_id, last_id, ROUNDS_A_STEP + 1)


def end_some(tx: Tx, round_ids: list[int], end: Callable[[Tx, Round], None]) -> bool:
    """End one step's worth of what `open_rounds` gave. Returns whether more are left."""
    for round_id in round_ids[:ROUNDS_A_STEP]:
        if round_ := lookup.by_id(tx, round_id):
            end(tx, round_)
    return len(round_ids) > ROUNDS_A_STEP


def play_out(tx: Tx, round_: Round) -> None:
    """End it now, with every hand standing, and with it any series that it is part of."""
    has_had_time = tx.now - round_.row.counted_to > _SHOWING_SECONDS
    if has_had_time and unseen_deals.is_unseen(tx, round_):
        lifecycle.end(tx, round_, Status.UNSEEN)
    for seat in round_.seats:
        ahead.drop(tx, round_, seat.user_id)
    while round_.status is Status.PLAYING:
        turns.play_for_them(tx, round_, cut_short=True)
    round_ = lookup.present(tx, round_)
    if round_.status is Status.WAITING:
        lifecycle.end(tx, round_, Status.CLOSED)
    messages.tell(tx, round_)


def note_hidden(tx: Tx, caller: Caller, round_id: int, before: RoundMessage | None) -> None:
    """Discord has shown a shared round's new message to the caller alone."""
    round_ = lookup.by_id(tx, round_id)
    if round_ is None or round_.row.posted_after != caller.interaction_id:
        return
    is_open = round_.row.ended_at is None
    if before and before.token:  # The round goes on in the message that the others can see.
        messages.show_in(round_, before)
        if is_open:
            rounds.save_progress(tx.db, round_.row)
    elif is_open:
        lifecycle.end(tx, round_, Status.HIDDEN)
    messages.tell(tx, round_)


def step_out(tx: Tx, job: Job) -> None:
    """Return the stakes of those in a lobby who have since taken a break."""
    lobby = lookup.by_id(tx, job.subject)
    if lobby and lobby.status is Status.WAITING and seats.excuse_those_on_a_break(tx, lobby):
        messages.tell(tx, lobby)
