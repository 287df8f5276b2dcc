"""Deleting what has expired."""

from bot.model.times import DAY, HISTORY_DAYS, RECEIPT_SECONDS
from bot.service.coach import grading
from bot.service.context import Tx
from bot.store import deletions, history, receipts, rounds, tournaments, wallets

# Small enough that moves in the same commit barely notice.
PRUNE_BATCH = 200


def prune(tx: Tx) -> bool:
    """Delete one batch of what has expired. True when there may be more."""
    history_begins = tx.now - HISTORY_DAYS * DAY
    if expired := history.ended_before(tx.db, history_begins, PRUNE_BATCH):
        grading.carry_runs_over(tx, expired)
        rounds.delete(tx.db, expired)
    deleted = (
        len(expired),
        wallets.prune_ledger(tx.db, history_begins, PRUNE_BATCH),
        receipts.prune(tx.db, tx.now - RECEIPT_SECONDS, PRUNE_BATCH),
    )
    if PRUNE_BATCH in deleted:
        return True
    deletions.prune_small_tables(tx.db, tx.now, history_begins)
    tournaments.prune(tx.db, history_begins)
    return False
