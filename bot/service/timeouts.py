"""Deadlines. Each is a column of its round, and time when the bot was down does not count."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.service import lifecycle, moves
from bot.service.context import Tx
from bot.service.round import Round, Shown, Status
from bot.store import rounds, uptime

# A shard reports in every second. A longer silence than this was an outage.
OUTAGE_SECONDS = 2
# Discord honours a token for 15 minutes; the last one is left for the call's own delays.
TOKEN_SECONDS = 14 * 60


@dataclass(frozen=True, slots=True)
class Expired:
    shown: Shown
    token: str | None = field(repr=False)  # edits the round's latest message, if it still lives


def report_in(tx: Tx, shard_ids: Collection[int]) -> None:
    """Record that these shards can take moves now, and any gap since they last could."""
    seen = uptime.last_seen(tx.db)
    # The servers of a shard that is new were served by another one until it stopped.
    latest = max(seen.values(), default=tx.now)
    for shard_id in sorted(shard_ids):
        since = seen.get(shard_id, latest)
        if tx.now - since > OUTAGE_SECONDS:
            uptime.add_outage(tx.db, shard_id, since, tx.now)
        uptime.mark_seen(tx.db, shard_id, tx.now)


def due(tx: Tx, shard_ids: Collection[int], shard_count: int, limit: int) -> list[tuple[int, int]]:
    """The ids and channels of rounds to `expire`, each under its channel's lock."""
    report_in(tx, shard_ids)
    return rounds.due(tx.db, tx.now, shard_ids, shard_count, limit)


def expire(tx: Tx, round_id: int, shard_count: int) -> Expired | None:
    """None when a move or another process came first, or the player is owed more time."""
    row = rounds.by_id(tx.db, round_id)
    if row is None or row.deadline is None:
        return None
    owed = uptime.seconds_down(tx.db, (row.guild_id >> 22) % shard_count, row.counted_to)
    if row.deadline + owed > tx.now:
        row.deadline += owed
        row.counted_to = tx.now
        rounds.update(tx.db, row)
        return None
    token = row.token if tx.now - row.token_at < TOKEN_SECONDS else None
    round_ = Round(row)
    if round_.status is Status.PLAYING:
        return Expired(moves.by_timeout(tx, round_), token)
    lifecycle.call_off(tx, round_, Status.LAPSED)
    return Expired(Shown(round_), token)


def count_open(tx: Tx) -> int:
    return rounds.count_open(tx.db)
