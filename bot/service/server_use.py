"""When each server last used the bot. Whatever a request stores for a server comes after this."""

from bot.model import refusals
from bot.service.context import Caller, Tx
from bot.store import jobs, servers
from bot.store.jobs import JobKind

# A server's use is stored no more often than this, so that few moves pay for it.
USE_NOTED_EVERY_SECONDS = 60 * 60


def note_use(tx: Tx, caller: Caller, last_noted_at: float | None = None) -> None:
    """Keep the server from being taken for abandoned, or refuse if it is being erased."""
    if not caller.place.is_server:
        return
    if last_noted_at is not None and abs(tx.now - last_noted_at) < USE_NOTED_EVERY_SECONDS:
        return  # An erasure deletes that time in its first step.
    if jobs.exists(tx.db, caller.guild_id, JobKind.ERASE):
        raise refusals.BeingErased
    servers.note_use(tx.db, caller.guild_id, caller.application.id, tx.now)
