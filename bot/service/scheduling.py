"""All that falls due, as one list for the scheduler: deadlines, pings, and stored jobs.

A job whose size members decide is done in short steps, each of them one transaction. So it holds
no lock for long, and after a kill it goes on from its last step.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.service import locks
from bot.service.context import Tx
from bot.service.manage import (
    champions,
    erasure,
    exposure,
    managers,
    results,
    seasons,
    tournament_board,
    tournament_jobs,
)
from bot.service.play import closing, deadlines
from bot.service.play.deadlines import Shards
from bot.store import jobs, rounds
from bot.store.jobs import Job, JobKind

_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 60 * 60

# Each takes one step of its job, and returns whether more is left.
_STEPS: dict[str, Callable[[Tx, Job], bool | None]] = {
    JobKind.END_MONTH: seasons.end_the_month,
    JobKind.FINISH_SEASON: seasons.finish_some,
    JobKind.RENEW_WALLETS: seasons.renew_some,
    JobKind.CLOSE_TOURNAMENT: tournament_jobs.close_some,
    JobKind.SHOW_BOARD: tournament_board.refresh,
    JobKind.REMIND: tournament_jobs.remind,
    JobKind.REPEAT: tournament_jobs.open_again,
    JobKind.RETIRE_HANDS: tournament_jobs.retire_some,
    JobKind.STEP_OUT: closing.step_out,
    JobKind.CLOSE_CHANNEL: managers.close_some,
    JobKind.CROWN: champions.crown,
    JobKind.ERASE: lambda tx, job: erasure.erase_some(tx, job.guild_id),
    JobKind.POST_SEASON: results.post,
    JobKind.POST_TOURNAMENT: results.post,
    JobKind.POST_CALL_OFF: exposure.tell_the_players,
}


# These alone are also needed outside servers, where there is no server to lock.
_ABOUT_ONE_ROUND = (JobKind.STEP_OUT, JobKind.POST_CALL_OFF)


class DueTask(NamedTuple):
    name: str  # It is unique, and fit for the log.
    locks: locks.Locks  # for `act`
    act: Callable[[Tx], bool | None]  # It returns True if a round has timed out.
    back_off: Callable[[Tx], None]  # after `act` has failed
    round_id: int | None = None  # if it is that round's deadline


class Agenda(NamedTuple):
    due: list[DueTask]
    free_seconds: float  # until anything can fall due, unless a member acts; 0 with a round open


def look_at(tx: Tx, shards: Shards, limit: int) -> Agenda:
    deadlines.report_in(tx, shards)
    ours = (shards.ids, tx.shard_count)
    open_rounds = rounds.by_deadline(tx.db, *ours, limit)
    next_jobs = jobs.earliest(tx.db, *ours, limit)
    due = []
    for round_id, guild_id, channel_id, deadline in open_rounds:
        if deadline <= tx.now:
            act = partial(deadlines.expire, round_id=round_id)
            held, back_off = locks.channel(guild_id, channel_id), partial(_put_off_round, round_id)
            due.append(DueTask(f"round {round_id}", held, act, back_off, round_id))
    silent = rounds.pings_due(tx.db, tx.now, *ours, limit) if open_rounds else []
    for round_id, guild_id, channel_id in silent:
        ping, drop = partial(deadlines.ping, round_id=round_id), partial(_drop_ping, round_id)
        due.append(DueTask(f"ping {round_id}", locks.channel(guild_id, channel_id), ping, drop))
    for job in next_jobs:
        if job.due_at <= tx.now:
            name = f"{job.kind} {job.subject} in server {job.guild_id}"
            step, back_off = partial(_take_a_step, job), partial(_put_off_job, job)
            held = locks.whole_server(job.guild_id)
            if job.kind in _ABOUT_ONE_ROUND:
                held = locks.channel(job.guild_id, job.channel_id)
            due.append(DueTask(name, held, step, back_off))
    if open_rounds:
        return Agenda(due, 0)
    return Agenda(due, max(0, next_jobs[0].due_at - tx.now) if next_jobs else float("inf"))


def _take_a_step(job: Job, tx: Tx) -> None:
    taken = jobs.take(tx.db, job, tx.now)
    if taken and _STEPS[taken.kind](tx, taken):
        jobs.schedule(tx.db, taken._replace(due_at=tx.now, failed_tries=0))


def _put_off_job(job: Job, tx: Tx) -> None:
    if taken := jobs.take(tx.db, job, tx.now):
        failures = taken.failed_tries + 1
        jobs.schedule(tx.db, taken._replace(due_at=_retry_at(tx, failures), failed_tries=failures))


def _put_off_round(round_id: int, tx: Tx) -> None:
    if failures := rounds.count_failure(tx.db, round_id):
        rounds.postpone(tx.db, round_id, tx.now, _retry_at(tx, failures))


def _drop_ping(round_id: int, tx: Tx) -> None:
    rounds.drop_ping(tx.db, round_id)


def _retry_at(tx: Tx, failures: int) -> float:
    return tx.now + min(_FIRST_RETRY_SECONDS << (failures - 1), _LONGEST_RETRY_SECONDS)
