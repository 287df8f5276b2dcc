"""How long things are kept, and a member's right to have them deleted sooner."""

from bot.service import refusals
from bot.service.chips import DAY
from bot.service.context import Caller, Tx
from bot.store import forgotten, players, receipts, rounds, uptime, wallets

HISTORY_DAYS = 30
FORGOTTEN_DAYS = 7
RECEIPT_SECONDS = 60 * 60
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
    uptime.prune(tx.db, history_begins)
    return False


def require_no_open_round(tx: Tx, caller: Caller) -> None:
    """Deleting a hand would dodge its loss, and leave other players without an opponent."""
    channel_ids = [each for each in rounds.open_channels(tx.db, caller.user_id) if each]
    if channel_ids:
        raise refusals.FinishFirst(channel_ids)


def forget(tx: Tx, caller: Caller) -> None:
    """Delete what is stored about the member, in every server."""
    require_no_open_round(tx, caller)
    rounds.forget(tx.db, caller.user_id)
    players.forget(tx.db, caller.user_id)
    for owner, wallet in wallets.forget(tx.db, caller.user_id).items():
        forgotten.keep(tx.db, owner, wallet, tx.now)
