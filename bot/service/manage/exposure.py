"""Starting on a database whose seeds may be known.

A backup, a dump or a snapshot holds seeds that the bot has played and revealed since it was made.
Nothing in one that was put back by hand says so, except that no process has run on it of late.
"""

import asyncio
from functools import partial

from bot.model.rounds import Status
from bot.service import locks
from bot.service.context import Tx
from bot.service.database import Database
from bot.service.play import fairness, lifecycle, lookup, messages
from bot.service.play.format import is_staked
from bot.service.play.round import Round
from bot.store import jobs, players, rounds, uptime
from bot.store.jobs import Job, JobKind

LONG_STOP_SECONDS = 15 * 60
PLAYERS_A_BATCH = 5000
_ROUNDS_AT_ONCE = 25


async def renew_seeds(database: Database) -> int | None:
    """After a long stop, replace every unused seed and call off the staked rounds in play.

    Returns how many those were, or None after no long stop. It works in short steps.
    The stop lasts until a shard reports in, so a start that is killed
    halfway does it all again, and one that another process has overtaken does no more.
    """
    if not await database.run(_was_stopped_for_long):
        return None
    last_member: int | None = 0
    while last_member is not None:
        last_member = await database.run(partial(_withdraw_promises, after=last_member))
    at_risk = await database.read(lambda tx: rounds.waiting_or_staked(tx.db))
    called_off = 0
    for first in range(0, len(at_risk), _ROUNDS_AT_ONCE):
        steps = [
            database.run(partial(_renew_round, round_id=round_id), locks.channel(*place))
            for round_id, *place in at_risk[first : first + _ROUNDS_AT_ONCE]
        ]
        called_off += sum(await asyncio.gather(*steps))
    return called_off


def call_off(tx: Tx, round_: Round) -> None:
    lifecycle.end(tx, round_, Status.EXPOSED)
    _, guild_id, channel_id = round_.place
    jobs.schedule(
        tx.db, Job(guild_id, JobKind.POST_CALL_OFF, tx.now, channel_id, subject=round_.id)
    )


def tell_the_players(tx: Tx, job: Job) -> None:
    """The round was called off before the bot had logged in, so the news has had to wait."""
    if round_ := lookup.by_id(tx, job.subject):
        messages.tell(tx, round_)


def _was_stopped_for_long(tx: Tx) -> bool:
    seen = uptime.last_seen(tx.db)
    stopped_for = tx.now - max(seen.values(), default=tx.now)
    return uptime.RESTORED in seen or stopped_for > LONG_STOP_SECONDS


def _withdraw_promises(tx: Tx, after: int) -> int | None:
    if not _was_stopped_for_long(tx):
        return None
    return players.withdraw_promises(tx.db, after, PLAYERS_A_BATCH, tx.now)


def _renew_round(tx: Tx, round_id: int) -> bool:
    """Returns whether the round was called off."""
    round_ = lookup.by_id(tx, round_id)
    if round_ is None or not _was_stopped_for_long(tx):
        return False
    if round_.status is Status.WAITING:
        rounds.replace_seed(tx.db, round_id, fairness.fresh_seed(), tx.now)
    if round_.status is not Status.PLAYING or not is_staked(round_):
        return False
    call_off(tx, round_)
    return True
