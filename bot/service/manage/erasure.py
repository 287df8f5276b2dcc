"""Deleting all that is stored about a server, for its managers or for the bot's owner.

Discord's list of the bot's servers does not prove that one has left. A server can have the
commands without the bot, and another application's token gives another list.
"""

import asyncio
from collections.abc import Callable, Collection
from functools import partial

from bot.model import refusals
from bot.model.buttons import Action, ErasePress
from bot.model.rounds import Status
from bot.model.times import DAY
from bot.service.context import Caller, Tx
from bot.service.database import Database
from bot.service.locks import whole_server
from bot.service.manage import champions, tournament_board
from bot.service.play import closing, lifecycle, messages
from bot.service.play.round import Round
from bot.service.server_use import USE_NOTED_EVERY_SECONDS
from bot.store import deletions, jobs, rounds, servers
from bot.store.jobs import Job, JobKind

MEMBERS_A_BATCH = 50
# A running bot's moves get their turn at SQLite's one lock in between.
_PAUSE_SECONDS = 0.02
WAIT_FOR_THE_BOT_SECONDS = 3


def ask(tx: Tx, caller: Caller) -> ErasePress:
    caller.require_manager()
    return ErasePress(Action.ERASE, caller.guild_id)


def confirm(tx: Tx, caller: Caller, guild_id: int) -> bool:
    """Returns whether it is all gone already."""
    caller.require_manager()
    if guild_id != caller.guild_id:
        raise refusals.UnknownButton
    return not erase_some(tx, guild_id)


def erase_some(tx: Tx, guild_id: int) -> bool:
    """Returns whether more is left. The scheduler then goes on with it, after a restart too."""
    champions.take_back(tx, guild_id)
    tournament_board.clear(tx, guild_id)
    _erase_plans(tx, guild_id)
    open_rounds = closing.open_rounds(tx, guild_id, lambda format_: True)
    more = closing.end_some(tx, open_rounds, _call_off)
    if more := more or servers.erase_some(tx.db, guild_id, MEMBERS_A_BATCH):
        jobs.schedule(tx.db, Job(guild_id, JobKind.ERASE, tx.now))
    return more


def _erase_plans(tx: Tx, guild_id: int) -> None:
    deletions.note(tx.db, deletions.of_server(guild_id), tx.now)
    servers.erase_plans(tx.db, guild_id)


def _call_off(tx: Tx, round_: Round) -> None:
    lifecycle.end(tx, round_, Status.ERASED)
    messages.tell(tx, round_)


async def erase(
    database: Database,
    guild_ids: Collection[int],
    only_if: Callable[[Tx, int], bool] = lambda tx, guild_id: True,
) -> list[int]:
    """Returns those that were erased. The condition is tested under each one's lock."""

    def begin(tx: Tx, guild_id: int) -> bool:
        if wanted := only_if(tx, guild_id):
            _erase_plans(tx, guild_id)
            jobs.schedule(tx.db, Job(guild_id, JobKind.ERASE, tx.now))
        return wanted

    def go_on(tx: Tx, guild_id: int) -> bool:
        # If a running bot has finished the job, play may have begun again.
        return jobs.exists(tx.db, guild_id, JobKind.ERASE) and erase_some(tx, guild_id)

    erased = []
    for guild_id in guild_ids:
        locks = whole_server(guild_id)
        if await database.run(partial(begin, guild_id=guild_id), locks):
            await _leave_open_rounds_to_the_bot(database, guild_id)
            while await database.run(partial(go_on, guild_id=guild_id), locks):  # noqa: ASYNC110
                await asyncio.sleep(_PAUSE_SECONDS)
            erased.append(guild_id)
    return erased


async def _leave_open_rounds_to_the_bot(database: Database, guild_id: int) -> None:
    """Only a running bot can tell their players, so wait for as long as one is ending them."""
    before = None
    while left := await database.read(lambda tx: rounds.count_open_in(tx.db, guild_id)):
        if left == before:
            return
        before = left
        await asyncio.sleep(WAIT_FOR_THE_BOT_SECONDS)


def quiet_servers(tx: Tx, days: int) -> list[int]:
    return servers.unused_since(tx.db, tx.now - days * DAY)


def has_left(tx: Tx, guild_id: int, application_id: int, quiet_days: int) -> bool:
    """Whether a server that is missing from that application's list may be taken to have left."""
    since = tx.now - quiet_days * DAY - USE_NOTED_EVERY_SECONDS
    is_ours = servers.application_of(tx.db, guild_id) == application_id
    return is_ours and not servers.was_used_since(tx.db, guild_id, since)
