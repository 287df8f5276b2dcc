"""/manage: chips, bans, ending what has stalled, and reports."""

from bot.model import refusals
from bot.model.managing import (
    AuditEntry,
    AuditLog,
    Day,
    Done,
    ExportRow,
    Ledger,
    ManagerAction,
    Page,
    Person,
    Transfer,
)
from bot.model.options import User
from bot.model.settings import MAX_CHIPS
from bot.model.times import DAY, HISTORY_DAYS
from bot.model.wallets import Member
from bot.service.chips import bank
from bot.service.context import Caller, Tx
from bot.service.database import Deferred, on_a_snapshot
from bot.service.formats import find_tournament
from bot.service.formats.duel import Duel
from bot.service.formats.tournament import refresh_board_soon
from bot.service.manage import champions
from bot.service.play import closing
from bot.service.play.format import kinds
from bot.store import audit_log, boards, jobs, members, opening, seasons, servers, wallets
from bot.store.jobs import Job, JobKind

MAX_EXPORTED = 100_000
_AMOUNTS = range(1, MAX_CHIPS + 1)
_LISTED = 10


def record(
    tx: Tx,
    caller: Caller,
    action: ManagerAction,
    user: User | None = None,
    chips: int | None = None,
) -> AuditEntry:
    person = Person(user.id) if user else None
    entry = AuditEntry(tx.now, Person(caller.user_id), action, person, chips)
    audit_log.add(tx.db, caller.guild_id, caller.interaction_id, entry)
    return entry


def _member(caller: Caller, user: User) -> Member:
    caller.require_manager()
    if user.is_bot:
        raise refusals.NotAPlayer
    return Member(user.id, caller.guild_id)


def give(tx: Tx, caller: Caller, user: User, chips: int) -> Done:
    member = _member(caller, user)
    refusals.require_within("chips", chips, _AMOUNTS)
    balance = bank.give(tx, member, chips)
    return Done(record(tx, caller, ManagerAction.GIVE, user, chips), _if_true(tx, member, balance))


def take(tx: Tx, caller: Caller, user: User, chips: int) -> Done:
    member = _member(caller, user)
    refusals.require_positive("chips", chips)  # Winnings can pass any limit.
    taken, balance = bank.take_up_to(tx, member, chips)
    return Done(record(tx, caller, ManagerAction.TAKE, user, taken), _if_true(tx, member, balance))


def _if_true(tx: Tx, member: Member, balance: int) -> int | None:
    """A forgotten member may come back to less. A newcomer must look no different from them."""
    profile = opening.profile(tx.db, member, 0)
    return balance if profile.enrolled and not profile.excess else None


def ban(tx: Tx, caller: Caller, user: User) -> Done:
    if not members.ban(tx.db, _member(caller, user)):
        raise refusals.AlreadyBanned
    _bring_contests_up_to_date(tx, caller)
    return Done(record(tx, caller, ManagerAction.BAN, user))


def unban(tx: Tx, caller: Caller, user: User) -> Done:
    if not members.unban(tx.db, _member(caller, user)):
        raise refusals.NotBanned
    _bring_contests_up_to_date(tx, caller)
    return Done(record(tx, caller, ManagerAction.UNBAN, user))


def _bring_contests_up_to_date(tx: Tx, caller: Caller) -> None:
    for tournament in find_tournament.of_server(tx, caller.guild_id):
        refresh_board_soon(tx, tournament)
    champions.look_again(tx, caller.guild_id, caller.channel_id, caller.language)


def close(tx: Tx, caller: Caller) -> Done:
    caller.require_manager()
    job = Job(caller.guild_id, JobKind.CLOSE_CHANNEL, tx.now, subject=caller.channel_id)
    job = job._replace(body=str(caller.interaction_id))
    if not (shared := _shared_rounds(tx, job)):
        raise refusals.NothingToClose
    if closing.end_some(tx, shared, closing.play_out):
        jobs.schedule(tx.db, job)
    return Done(record(tx, caller, ManagerAction.CLOSE))


def close_some(tx: Tx, job: Job) -> bool:
    return closing.end_some(tx, _shared_rounds(tx, job), closing.play_out)


def _shared_rounds(tx: Tx, job: Job) -> list[int]:
    """Members' own rounds hold up nobody, and are left alone. So are any begun since."""
    last_id = int(job.body or 0)
    return closing.open_rounds(
        tx, job.guild_id, lambda each: not each.personal, job.subject, last_id
    )


def ledger(tx: Tx, caller: Caller, user: User | None = None, page: int = 1) -> Ledger | AuditLog:
    caller.require_manager()
    refusals.require_positive("page", page)
    window = (_LISTED + 1, (page - 1) * _LISTED)  # The extra row tells whether more follow.
    if user is None:
        entries = audit_log.latest(tx.db, caller.guild_id, *window)
        return AuditLog(tuple(entries[:_LISTED]), Page(page, len(entries) > _LISTED))
    member, duels = _member(caller, user), kinds(lambda format_: isinstance(format_, Duel))
    changes = wallets.latest_changes(tx.db, member, *window)
    return Ledger(
        bank.balance(tx, caller, user),
        members.is_banned(tx.db, member),
        tuple(changes[:_LISTED]),
        tuple(Transfer(*row) for row in wallets.won_from_others(tx.db, member, duels, _LISTED)),
        Page(page, len(changes) > _LISTED),
    )


def turn_ledger(tx: Tx, caller: Caller, user_id: int, page: int) -> Ledger | AuditLog:
    return ledger(tx, caller, User(user_id) if user_id else None, page)


def usage(tx: Tx, caller: Caller) -> Deferred[list[Day]]:
    caller.require_manager()

    def by_day(tx: Tx) -> list[Day]:
        today = int(tx.now // DAY)
        return [
            Day(day, *servers.usage(tx.db, caller.guild_id, day * DAY, (day + 1) * DAY))
            for day in range(today - HISTORY_DAYS + 1, today + 1)
        ]

    return on_a_snapshot(by_day)


def export(tx: Tx, caller: Caller) -> Deferred[list[ExportRow]]:
    caller.require_manager()
    record(tx, caller, ManagerAction.EXPORT)

    def everyone(tx: Tx) -> list[ExportRow]:
        season = seasons.latest(tx.db, caller.guild_id).number
        rows = boards.with_results(tx.db, caller.guild_id, season, MAX_EXPORTED)
        return [ExportRow(*row) for row in rows]

    return on_a_snapshot(everyone)
