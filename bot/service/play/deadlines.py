"""What becomes of a round when nobody moves: a ping, and then a timeout.

Each deadline is a column of its round, and time when the bot was down does not count.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bot.model.rounds import RoundView, Status
from bot.service.context import Tx
from bot.service.outbox import Change, RoundNews, Update
from bot.service.play import lifecycle, lookup, messages, turns, unseen_deals
from bot.service.play.format import ShowContext, plain_view
from bot.store import rounds, uptime

# A shard reports in every second. A longer silence than this was an outage.
OUTAGE_SECONDS = 2


class Shards(NamedTuple):
    """The servers whose deadlines a process acts on."""

    ids: frozenset[int]
    # The seconds for which each was up, with the scheduler at rest, since it last reported in.
    rested: Mapping[int, float] = MappingProxyType({})


def report_in(tx: Tx, shards: Shards) -> None:
    """Record that these shards can take moves now, and any gap since they last could."""
    seen = uptime.last_seen(tx.db)
    if seen.pop(uptime.RESTORED, None) is not None:
        uptime.clear_restore(tx.db)
    # The servers of a shard that is new were served by another one until it stopped.
    latest = max(seen.values(), default=tx.now)
    for shard_id in sorted(shards.ids):
        since = seen.get(shard_id, latest) + shards.rested.get(shard_id, 0)
        if tx.now - since > OUTAGE_SECONDS:
            uptime.add_outage(tx.db, shard_id, since, tx.now)
        uptime.mark_seen(tx.db, shard_id, tx.now)


def expire(tx: Tx, round_id: int) -> bool:
    """Returns False if a move or another process came first, or the player is owed more time."""
    round_ = lookup.by_id(tx, round_id)
    if round_ is None or round_.row.deadline is None:
        return False
    row = round_.row
    outages = uptime.outages(tx.db, tx.shard_of(row.guild_id), row.counted_to)
    owed = uptime.seconds_within(outages, row.counted_to, tx.now)
    if (deadline := round_.row.deadline + owed) > tx.now:
        row.deadline, row.counted_to = deadline, tx.now
        rounds.save_progress(tx.db, row)
        return False
    next_player = None
    if round_.status is Status.PLAYING and not unseen_deals.is_unseen(tx, round_):
        next_player = turns.play_for_them(tx, round_)
    else:
        lifecycle.end(tx, round_, Status.UNSEEN if round_.states else Status.LAPSED)
    messages.tell(tx, round_, next_player)
    return True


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
        view = plain_view(tx, round_, ShowContext(ping=user_id))
        tx.outbox.append(RoundNews(Change.PING, Update(view), token))


def note_ping(tx: Tx, view: RoundView, token: str, message_id: int) -> None:
    """Whichever process makes the next move clears it. If that move is made already, this does."""
    round_ = lookup.by_id(tx, view.id)
    if round_ is None or round_.step != view.step:
        tx.outbox.append(RoundNews(Change.CLEAR_PING, Update(view), token, message_id))
        return
    round_.row.ping_token, round_.row.ping_message_id = token, message_id
    rounds.save_progress(tx.db, round_.row)
