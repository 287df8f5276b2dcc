"""Deleting what has expired, and a member's right to have their data deleted sooner."""

from bot.model import refusals
from bot.model.buttons import Press
from bot.model.times import DAY, FORGOTTEN_DAYS, HISTORY_DAYS, RECEIPT_SECONDS
from bot.model.tournaments import Stage
from bot.service.context import Caller, Tx
from bot.store import (
    acts,
    forgotten,
    members,
    players,
    receipts,
    rivalries,
    rounds,
    seasons,
    sitters,
    tournaments,
    training,
    uptime,
    wallets,
)

# Small enough that moves in the same commit barely notice.
PRUNE_BATCH = 200


def prune(tx: Tx) -> bool:
    """Delete one batch of what has expired. True when there may be more."""
    history_begins = tx.now - HISTORY_DAYS * DAY
    deleted = (
        rounds.prune(tx.db, history_begins, PRUNE_BATCH),
        wallets.prune_ledger(tx.db, history_begins, PRUNE_BATCH),
        receipts.prune(tx.db, tx.now - RECEIPT_SECONDS, PRUNE_BATCH),
    )
    if PRUNE_BATCH in deleted:
        return True
    forgotten.prune(tx.db, tx.now - FORGOTTEN_DAYS * DAY)
    acts.prune(tx.db, history_begins)
    tournaments.prune(tx.db, history_begins, Stage.OPEN.value)
    uptime.prune(tx.db, history_begins)
    return False


def ask_to_forget(tx: Tx, caller: Caller) -> int:
    """The member who must confirm it."""
    _require_no_open_round(tx, caller)
    return caller.user_id


def _require_no_open_round(tx: Tx, caller: Caller) -> None:
    """Deleting a hand would dodge its loss, and leave other players without an opponent."""
    channels = rounds.open_channels(tx.db, caller.user_id)
    private = [name for name, format_ in tx.formats.items() if format_.private]
    channels += rounds.channels_playing(tx.db, caller.user_id, private)
    channels += sitters.channels_of(tx.db, caller.user_id)
    if channel_ids := sorted({each for each in channels if each}):
        raise refusals.FinishFirst(channel_ids)


def forget(tx: Tx, caller: Caller, pressed: Press) -> None:
    """Delete what is stored about the member, in every server."""
    if pressed.subject != caller.user_id:
        raise refusals.UnknownButton
    _require_no_open_round(tx, caller)
    own_kinds = [name for name, format_ in tx.formats.items() if format_.personal]
    rounds.forget(tx.db, caller.user_id, own_kinds)
    players.forget(tx.db, caller.user_id)
    members.forget(tx.db, caller.user_id)
    sitters.forget(tx.db, caller.user_id)
    rivalries.forget(tx.db, caller.user_id)
    training.forget(tx.db, caller.user_id)
    acts.forget(tx.db, caller.user_id)
    # In this order, a prize or a place that is being given just now is waited for, and goes too.
    tournaments.forget(tx.db, caller.user_id)
    for owner, wallet in wallets.forget(tx.db, caller.user_id).items():
        forgotten.keep(tx.db, owner, wallet, tx.now)
    seasons.forget(tx.db, caller.user_id)
