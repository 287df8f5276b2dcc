"""The champion's role. One job compares who should have it with who may, whatever has changed."""

from bot.model import refusals
from bot.model.champions import Crown, RoleReport, RoleTrouble
from bot.model.options import Role
from bot.model.rounds import FORGOTTEN
from bot.service.chips import standings
from bot.service.context import Caller, Tx
from bot.service.manage import results
from bot.service.outbox import RoleChanges
from bot.store import champions, jobs, seasons, servers
from bot.store.jobs import Job, JobKind


def require_fit(role: Role) -> None:
    """A prize must never be a way to power."""
    if role.facts is None:
        raise refusals.RoleUnknown
    if role.facts.is_automatic:
        raise refusals.RoleIsAutomatic
    if role.facts.can_moderate:
        raise refusals.RoleCanModerate
    if not role.facts.chooser_could_grant:
        raise refusals.RoleOutOfReach


def look_again(tx: Tx, guild_id: int, channel_id: int, language: str) -> None:
    """Any trouble is told in that channel."""
    if tx.settings_of(guild_id).champion_role or champions.crowns(tx.db, guild_id):
        jobs.schedule(tx.db, Job(guild_id, JobKind.CROWN, tx.now, channel_id, language))


def give_again(tx: Tx, caller: Caller) -> None:
    """Discord takes every role from a member who leaves the server."""
    champions.unsettle(tx.db, caller.member)
    look_again(tx, caller.guild_id, caller.channel_id, caller.language)


def crown(tx: Tx, job: Job) -> None:
    guild_id = job.guild_id
    champions.remove_refused(tx.db, guild_id)  # They never had it.
    wanted, known = _wanted(tx, guild_id), champions.crowns(tx.db, guild_id)
    take = tuple(each for each in known if each not in wanted)
    give = tuple(each for each in wanted if not known.get(each))
    for each in (*take, *give):
        champions.save(tx.db, job, each, settled=False)
    if take or give:
        retry, audience = results.come_round_again(tx, job), tx.audience(guild_id, job.language)
        tx.outbox.append(RoleChanges(retry, take, give, audience))


def take_back(tx: Tx, guild_id: int) -> None:
    """This is for a server that is being erased, so it is tried once and nothing is stored."""
    if known := tuple(champions.crowns(tx.db, guild_id)):
        job = Job(guild_id, JobKind.CROWN, tx.now)
        tx.outbox.append(RoleChanges(job, known, (), tx.audience(guild_id, job.language)))


def are_waiting(tx: Tx, guild_id: int) -> bool:
    """Whether a champion has yet to be given the role."""
    wanted = _wanted(tx, guild_id)
    holders = champions.holders(tx.db, guild_id, wanted[0].role_id) if wanted else []
    return any(each.user_id not in holders for each in wanted)


def _wanted(tx: Tx, guild_id: int) -> list[Crown]:
    role_id = tx.settings_of(guild_id).champion_role
    top = standings.ranked(seasons.top(tx.db, guild_id, seasons.latest(tx.db, guild_id).number))
    winners = [each.user_id for each in top if each.rank == 1 and each.user_id != FORGOTTEN]
    return [Crown(user_id, role_id) for user_id in winners] if role_id else []


def note_report(tx: Tx, changes: RoleChanges, report: RoleReport) -> None:
    """A role that Discord will not take back is left to the managers, who are told of it."""
    guild_id = changes.job.guild_id
    if not servers.was_used_since(tx.db, guild_id, 0):  # It has been erased meanwhile.
        return
    for each, trouble in report.taken.items():
        if trouble is not RoleTrouble.UNREACHABLE:
            champions.remove(tx.db, guild_id, each)
    for each, trouble in report.given.items():
        if trouble is not RoleTrouble.UNREACHABLE:
            settled = trouble in (None, RoleTrouble.ABSENT)
            champions.save(tx.db, changes.job, each, settled=settled, trouble=trouble)
    if RoleTrouble.UNREACHABLE not in (*report.taken.values(), *report.given.values()):
        jobs.drop(tx.db, changes.job)
    if not set(report.given) <= set(_wanted(tx, guild_id)):  # Another process may have moved on.
        look_again(tx, guild_id, changes.job.channel_id, changes.job.language)
    elif report.given:
        for waiting in jobs.take_untried(tx.db, guild_id, JobKind.POST_SEASON):
            results.post(tx, waiting)
