"""Making a restore's draft fit to run on. What members have asked for since is done again."""

from functools import partial

from bot.service import member
from bot.service.chips import breaks
from bot.service.context import Tx
from bot.service.database import Database
from bot.service.manage import erasure, exposure
from bot.service.play import lookup
from bot.service.play.format import format_of
from bot.store import cooldowns, deletions, forgotten, processes, servers, uptime
from bot.store.backups.records import Sources


async def prepare(draft: Database, sources: Sources) -> int:
    """Returns how many rounds were called off."""
    called_off = await draft.run(partial(_bring_up_to_date, sources=sources))
    return called_off + (await exposure.renew_seeds(draft) or 0)


def _bring_up_to_date(tx: Tx, sources: Sources) -> int:
    uptime.note_restore(tx.db)  # Seeds are then renewed, however recently a process ran.
    processes.clear(tx.db)
    done = deletions.times(tx.db)
    missing = {mark: at for mark, at in sources.deletions.items() if at > done.get(mark, -1)}
    called_off = 0
    for user_id, moment in _members_to_delete(tx, missing, sources.backup.moment).items():
        called_off += _delete(_at(tx, moment), user_id)
    for guild_id in servers.all_ids(tx.db) if missing else ():
        if (mark := deletions.of_server(guild_id)) in missing:
            while erasure.erase_some(_at(tx, missing[mark]), guild_id):
                pass
    deletions.set_times(tx.db, missing)
    _lengthen_breaks(tx, sources.cooldowns)
    return called_off


def _at(tx: Tx, moment: float) -> Tx:
    """What a deletion keeps for some days is counted from when it was asked for."""
    return Tx(tx.db, moment, tx.limits)


def _members_to_delete(tx: Tx, missing: dict[str, float], backed_up_at: float) -> dict[int, float]:
    if not missing:
        return {}
    found = {}
    # A wallet's mark expires, so a backup that lacks one may have been made after the deletion.
    for each in deletions.stored_members(tx.db):
        if (moment := missing.get(forgotten.mark_of(each), -1)) >= backed_up_at:
            found[each.user_id] = moment
    for user_id in deletions.stored_user_ids(tx.db):
        if (mark := deletions.of_member(user_id)) in missing:
            found[user_id] = missing[mark]
    return found


def _delete(tx: Tx, user_id: int) -> int:
    """Returns how many rounds were called off for it."""
    called_off = 0
    for round_id in deletions.open_rounds_with(tx.db, user_id):
        round_ = lookup.by_id(tx, round_id)
        if round_ and round_.row.ended_at is None and not format_of(round_).anyone_may_move:
            exposure.call_off(tx, round_)
            called_off += 1
    member.delete(tx, user_id)
    return called_off


def _lengthen_breaks(tx: Tx, ends: dict[str, float]) -> None:
    longer = {mark: end for mark, end in ends.items() if end > cooldowns.ends_at(tx.db, mark)}
    for mark, end in longer.items():
        cooldowns.set_end(tx.db, mark, end)
    for user_id in deletions.stored_user_ids(tx.db) if longer else ():
        if cooldowns.of_betting(user_id) in longer:
            breaks.return_waiting_stakes(tx, user_id)
