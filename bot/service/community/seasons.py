"""Ending a season.

One row ends it for the whole server. From then on a wallet of an earlier season takes no entry
until it has begun again, which it does when it is next used, or when the scheduler gets to it. So
no move waits for a large server's wallets.
"""

from bot.model import refusals
from bot.model.buttons import Press
from bot.model.community import Deed, Question, SeasonResult
from bot.model.times import next_month
from bot.model.wallets import Owner
from bot.service.admin import settings
from bot.service.community.managers import record
from bot.service.context import Caller, Tx
from bot.service.economy import chips, standings
from bot.service.notices import Bulletin
from bot.service.rounds import lookup, timeouts
from bot.store import appointments, boards, forgotten, seasons, wallets
from bot.store.appointments import Appointment, Purpose

WALLETS_A_BATCH = 250


def ask(tx: Tx, caller: Caller) -> Question:
    caller.require_manager()
    return Question(caller.guild_id, seasons.latest(tx.db, caller.guild_id).number + 1)


def confirm(tx: Tx, caller: Caller, pressed: Press) -> SeasonResult:
    if ask(tx, caller) != (pressed.subject, pressed.step):
        raise refusals.SeasonIsOver
    record(tx, caller, Deed.END_SEASON)
    return _end(tx, caller.guild_id)


def end_of_month(tx: Tx, appointment: Appointment) -> None:
    tx.bulletins.append(Bulletin(appointment, _end(tx, appointment.guild_id)))
    appointments.make(tx.db, appointment._replace(due_at=next_month(tx.now), failures=0))


def _end(tx: Tx, guild_id: int) -> SeasonResult:
    for round_ in lookup.open_in(tx, guild_id):
        if round_.format.bank is chips:  # A tournament has chips of its own.
            timeouts.play_out(tx, round_)
    before = seasons.latest(tx.db, guild_id).number
    top = boards.page(tx.db, boards.BY_CHIPS, guild_id, before, standings.TOP)
    top = [row for row in top if wallets.hold_on_to(tx.db, Owner(row[0], guild_id))]
    ended = seasons.Ended(before + 1, settings.load(tx, guild_id).starting_chips)
    seasons.add(tx.db, guild_id, ended, tx.now, [row[:2] for row in top])
    forgotten.begin_again(tx.db, guild_id, ended.starting_chips)
    renew_some(tx, Appointment(guild_id, Purpose.RENEW_WALLETS, tx.now))
    return SeasonResult(ended.number, standings.ranked(top), ended.starting_chips)


def renew_some(tx: Tx, appointment: Appointment) -> None:
    guild_id = appointment.guild_id
    ended = seasons.latest(tx.db, guild_id)
    user_ids = wallets.of_earlier_seasons(tx.db, guild_id, ended.number, WALLETS_A_BATCH)
    if user_ids:
        wallets.begin_again(tx.db, guild_id, user_ids, *ended, tx.now)
    if len(user_ids) == WALLETS_A_BATCH:
        appointments.make(tx.db, appointment._replace(due_at=tx.now, failures=0))
