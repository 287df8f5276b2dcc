"""What becomes of a round when nobody moves: a ping, a timeout, or an early end.

Each deadline is a column of its round, and time when the bot was down does not count. A staked
deal counts as unseen until the opposite is stored, and is then called off and not played out.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.model.rounds import RoundView, Status
from bot.service.chips import breaks
from bot.service.context import Tx
from bot.service.outbox import Change, RoundNews, Update
from bot.service.play import lifecycle, lookup, messages, turns
from bot.service.play.format import (
    Format,
    Occasion,
    format_of,
    is_staked,
    kinds,
    plain_view,
    series_stake,
)
from bot.service.play.round import Round
from bot.store import rounds, uptime
from bot.store.base import LARGEST_ID
from bot.store.jobs import Job

# A shard reports in every second. A longer silence than this was an outage.
OUTAGE_SECONDS = 2
# Ending one takes some ten round trips to the database, while the rest of its server waits.
ROUNDS_A_STEP = 5
# A deal that is younger may be on its way to its player, or shown and not yet stored as such.
_SHOWING_SECONDS = 5


class Shards(NamedTuple):
    """The servers whose deadlines a process acts on."""

    ids: frozenset[int]
    total: int


def report_in(tx: Tx, shards: Shards) -> None:
    """Record that these shards can take moves now, and any gap since they last could."""
    seen = uptime.last_seen(tx.db)
    # The servers of a shard that is new were served by another one until it stopped.
    latest = max(seen.values(), default=tx.now)
    if any(seen.get(shard_id, latest) > tx.now + OUTAGE_SECONDS for shard_id in shards.ids):
        # The clock was fast and has been put right. What it wrote would lie in wait until then.
        rounds.rewind(tx.db, tx.now, *shards)
        uptime.drop_future_outages(tx.db, tx.now)
    for shard_id in sorted(shards.ids):
        since = seen.get(shard_id, latest)
        if tx.now - since > OUTAGE_SECONDS:
            uptime.add_outage(tx.db, shard_id, since, tx.now)
        uptime.mark_seen(tx.db, shard_id, tx.now)


def expire(tx: Tx, round_id: int, shard_count: int) -> bool:
    """Returns False if a move or another process came first, or the player is owed more time."""
    round_ = lookup.by_id(tx, round_id)
    if round_ is None or round_.row.deadline is None:
        return False
    row = round_.row
    owed = uptime.seconds_down(tx.db, (row.guild_id >> 22) % shard_count, row.counted_to)
    if (deadline := round_.row.deadline + owed) > tx.now:
        row.deadline, row.counted_to = deadline, tx.now
        rounds.save_progress(tx.db, row)
        return False
    next_player = None
    if round_.status is Status.PLAYING and not _is_unseen(tx, round_):
        next_player = turns.play_for_them(tx, round_)
    else:
        lifecycle.end(tx, round_, Status.UNSEEN if round_.states else Status.LAPSED)
    messages.tell(tx, round_, next_player)
    return True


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
    if has_had_time and _is_unseen(tx, round_):
        lifecycle.end(tx, round_, Status.UNSEEN)
    while round_.status is Status.PLAYING:
        turns.play_for_them(tx, round_, cut_short=True)
    round_ = lookup.present(tx, round_)
    if round_.status is Status.WAITING:
        lifecycle.end(tx, round_, Status.CLOSED)
    messages.tell(tx, round_)


def step_out(tx: Tx, job: Job) -> None:
    """Return the stakes of those in a lobby who have since taken a break."""
    lobby = lookup.by_id(tx, job.subject)
    if (
        lobby is None
        or lobby.status is not Status.WAITING
        or format_of(lobby).must_be_played(lobby)
    ):
        return
    staked = [seat for seat in lobby.seats if seat.bet or series_stake(lobby)]
    if resting := [seat for seat in staked if breaks.ends_at(tx, seat.user_id)]:
        for seat in resting:
            format_of(lobby).step_out(tx, lobby, seat)
        messages.tell(tx, lobby)


def count_open(tx: Tx) -> int:
    return rounds.count_open(tx.db)


def ping(tx: Tx, round_id: int) -> None:
    round_ = lookup.by_id(tx, round_id)
    if round_ is None or round_.row.ping_due_at is None or round_.row.ping_due_at > tx.now:
        return
    rounds.drop_ping(tx.db, round_id)
    # Once the turn is over there is nothing left to answer a ping with.
    token = messages.live_token(tx, round_) if (round_.row.deadline or 0) > tx.now else None
    user_id = messages.mover_to_ping(tx, round_) if token else None
    if user_id and messages.take_a_follow_up(tx, round_):
        view = plain_view(tx, round_, Occasion(ping=user_id))
        tx.outbox.append(RoundNews(Change.PING, Update(view), token))


def note_ping(tx: Tx, view: RoundView, token: str, message_id: int) -> None:
    """Whichever process makes the next move clears it. If that move is made already, this does."""
    round_ = lookup.by_id(tx, view.id)
    if round_ is None or round_.step != view.step:
        tx.outbox.append(RoundNews(Change.CLEAR_PING, Update(view), token, message_id))
        return
    round_.row.ping_token, round_.row.ping_message_id = token, message_id
    rounds.save_progress(tx.db, round_.row)


def expect_sighting(tx: Tx, view: RoundView) -> None:
    """Call this with the view that is to answer an interaction, in the same transaction."""
    if view.shows_a_staked_deal and view.reason is None:
        rounds.expect_sighting(tx.db, view.id)


def note_sightings(tx: Tx, round_ids: Collection[int]) -> None:
    rounds.note_sightings(tx.db, round_ids)


def _is_unseen(tx: Tx, round_: Round) -> bool:
    return is_staked(round_) and not round_.moves and rounds.is_unseen(tx.db, round_.id)
