"""/manage: chips, bans, and ending what has stalled."""

from bot.model import refusals
from bot.model.community import Act, Deed, Done, Ledger, Person, Transfer
from bot.model.options import User
from bot.model.settings import MAX_CHIPS
from bot.model.wallets import Owner, Reason
from bot.service.context import Caller, Tx
from bot.service.economy import chips as economy
from bot.service.rounds import lookup, timeouts
from bot.store import acts, bans, wallets

_AMOUNTS = range(1, MAX_CHIPS + 1)
_LISTED = 10


def record(
    tx: Tx, caller: Caller, deed: Deed, member: User | None = None, chips: int | None = None
) -> Act:
    act = Act(tx.now, Person(caller.user_id), deed, Person(member.id) if member else None, chips)
    acts.add(tx.db, caller.guild_id, caller.interaction_id, act)
    return act


def _owner(caller: Caller, member: User) -> Owner:
    caller.require_manager()
    if member.is_bot:
        raise refusals.NotAPlayer
    return Owner(member.id, caller.guild_id)


def give(tx: Tx, caller: Caller, member: User, chips: int) -> Done:
    owner = _owner(caller, member)
    refusals.require_within("chips", chips, _AMOUNTS)
    balance = economy.give(tx, owner, Reason.GIVEN, chips)
    return Done(record(tx, caller, Deed.GIVE, member, chips), balance)


def take(tx: Tx, caller: Caller, member: User, chips: int) -> Done:
    owner = _owner(caller, member)
    refusals.require_within("chips", chips, range(1, 2**53))  # Winnings can pass any limit.
    taken, balance = economy.take_up_to(tx, owner, chips)
    return Done(record(tx, caller, Deed.TAKE, member, taken), balance)


def ban(tx: Tx, caller: Caller, member: User) -> Done:
    if not bans.add(tx.db, _owner(caller, member)):
        raise refusals.AlreadyBanned
    return Done(record(tx, caller, Deed.BAN, member))


def unban(tx: Tx, caller: Caller, member: User) -> Done:
    if not bans.lift(tx.db, _owner(caller, member)):
        raise refusals.NotBanned
    return Done(record(tx, caller, Deed.UNBAN, member))


def close(tx: Tx, caller: Caller) -> Done:
    """Members' own rounds hold up nobody, and are left alone."""
    caller.require_manager()
    open_here = lookup.open_in(tx, *caller.place)
    shared = [round_ for round_ in open_here if not round_.format.personal]
    if not shared:
        raise refusals.NothingToClose
    for round_ in shared:
        timeouts.play_out(tx, round_)
    return Done(record(tx, caller, Deed.CLOSE))


def ledger(tx: Tx, caller: Caller, member: User | None = None) -> Ledger | tuple[Act, ...]:
    if member is None:
        caller.require_manager()
        return tuple(acts.latest(tx.db, caller.guild_id, _LISTED))
    owner = _owner(caller, member)
    duels = [name for name, format_ in tx.formats.items() if format_.stakes_go_to_the_rival]
    return Ledger(
        economy.balance(tx, caller, member),
        bans.has(tx.db, owner),
        tuple(wallets.latest_changes(tx.db, owner, _LISTED)),
        tuple(Transfer(*row) for row in wallets.won_from_others(tx.db, owner, duels, _LISTED)),
    )
