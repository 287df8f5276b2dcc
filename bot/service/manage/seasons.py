"""Ending a season.

Its open rounds are played out first, a few at a time, and nobody is seated meanwhile. Then one row
ends it for the whole server. A wallet of an earlier season takes no entry until it has been reset,
which happens when it is next used or when the scheduler gets to it. So no move waits for a large
server's wallets.
"""

from bot.model import refusals
from bot.model.buttons import Action, SeasonPress
from bot.model.managing import ManagerAction, SeasonResult
from bot.model.times import next_month
from bot.model.wallets import Member
from bot.service.chips import standings
from bot.service.context import Caller, Tx
from bot.service.manage import champions, results, tournament_jobs
from bot.service.manage.managers import record
from bot.service.play import closing
from bot.store import boards, forgotten, jobs, seasons, wallets
from bot.store.jobs import Job, JobKind

WALLETS_A_BATCH = 250
# A result waits no longer than this for Discord to answer about the champion's role.
_ROLE_SECONDS = 20


def ask(tx: Tx, caller: Caller) -> SeasonPress:
    caller.require_manager()
    ended = seasons.latest(tx.db, caller.guild_id).number
    return SeasonPress(Action.END_SEASON, caller.guild_id, ended + 1)


def confirm(tx: Tx, caller: Caller, guild_id: int, season: int) -> SeasonResult | None:
    """Returns None if the result has to wait, for many open rounds or for the champion's role."""
    if ask(tx, caller) != SeasonPress(Action.END_SEASON, guild_id, season):
        raise refusals.SeasonIsOver
    if jobs.exists(tx.db, guild_id, JobKind.FINISH_SEASON):
        return None
    record(tx, caller, ManagerAction.END_SEASON)
    job = Job(guild_id, JobKind.FINISH_SEASON, tx.now, caller.channel_id, caller.language)
    if _play_out_some(tx, guild_id):
        jobs.schedule(tx.db, job)
        return None
    return _end(tx, job, caller.token)


def end_the_month(tx: Tx, job: Job) -> None:
    jobs.schedule(tx.db, job._replace(due_at=next_month(tx.now), failed_tries=0, fell_due_at=None))
    if not jobs.exists(tx.db, job.guild_id, JobKind.FINISH_SEASON):
        jobs.schedule(tx.db, job._replace(kind=JobKind.FINISH_SEASON, failed_tries=0))


def finish_some(tx: Tx, job: Job) -> bool:
    if _play_out_some(tx, job.guild_id):
        return True
    _end(tx, job)
    return False


def _play_out_some(tx: Tx, guild_id: int) -> bool:
    """A tournament has chips of its own, so its hands go on. Its prize falls in one season."""
    if tournament_jobs.pay_some(tx, guild_id):
        return True
    open_rounds = closing.open_rounds(tx, guild_id, lambda format_: format_.uses_wallets)
    return closing.end_some(tx, open_rounds, closing.play_out)


def _end(tx: Tx, job: Job, answer_token: str | None = None) -> SeasonResult | None:
    guild_id = job.guild_id
    before = seasons.latest(tx.db, guild_id).number
    on_board = (standings.BOARDS[seasons.ranking(tx.db, guild_id, before + 1)], guild_id, before)
    top = boards.page(tx.db, *on_board, standings.TOP)
    if top and top[-1][1] == (best := top[0][1]):  # All who tie for first are champions.
        top = boards.page(tx.db, *on_board, boards.rank_of(tx.db, *on_board, best - 1) - 1)
    top = [row for row in top if wallets.lock(tx.db, Member(row[0], guild_id))]
    ended = seasons.Ended(before + 1, tx.settings_of(guild_id).starting_chips)
    seasons.add(tx.db, guild_id, ended, tx.now, [(user_id, score) for user_id, score, _ in top])
    forgotten.reset_for_season(tx.db, guild_id, ended.starting_chips)
    champions.look_again(tx, guild_id, job.channel_id, job.language)
    renewal = Job(guild_id, JobKind.RENEW_WALLETS, tx.now)
    if renew_some(tx, renewal):
        jobs.schedule(tx.db, renewal)
    result = results.of_season(tx, guild_id, ended.number)
    posting = results.season_job(job, result)
    if champions.are_waiting(tx, guild_id):  # Only Discord's answer tells whether they get it.
        jobs.schedule(tx.db, posting._replace(due_at=tx.now + _ROLE_SECONDS))
        return None
    results.send(tx, posting, result, answer_token)
    return result


def renew_some(tx: Tx, job: Job) -> bool:
    ended = seasons.latest(tx.db, job.guild_id)
    user_ids = wallets.of_earlier_seasons(tx.db, job.guild_id, ended.number, WALLETS_A_BATCH)
    if user_ids:
        wallets.reset_for_season(tx.db, job.guild_id, user_ids, *ended, tx.now)
    return len(user_ids) == WALLETS_A_BATCH
