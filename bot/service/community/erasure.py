"""Deleting all that is stored about a server. A large one goes a batch at a time."""

from bot.model import refusals
from bot.model.buttons import Press
from bot.model.community import Question
from bot.service.context import Caller, Tx
from bot.store import appointments, servers
from bot.store.appointments import Appointment, Purpose

MEMBERS_A_BATCH = 50


def ask(tx: Tx, caller: Caller) -> Question:
    caller.require_manager()
    return Question(caller.guild_id)


def confirm(tx: Tx, caller: Caller, pressed: Press) -> bool:
    caller.require_manager()
    if pressed.subject != caller.guild_id:
        raise refusals.UnknownButton
    return erase_some(tx, caller.guild_id)


def erase_some(tx: Tx, guild_id: int) -> bool:
    """True when it is all gone. Otherwise the scheduler goes on with it, after a restart too."""
    done = servers.erase_some(tx.db, guild_id, MEMBERS_A_BATCH)
    if not done:
        appointments.make(tx.db, Appointment(guild_id, Purpose.ERASE, tx.now))
    return done


def go_on(tx: Tx, appointment: Appointment) -> None:
    erase_some(tx, appointment.guild_id)


def known_servers(tx: Tx) -> list[int]:
    return servers.all_ids(tx.db)
