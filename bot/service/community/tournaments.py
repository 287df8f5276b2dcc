"""A tournament's start, standings and end. `formats/tournament_hands.py` has its hands."""

from bot.model import refusals
from bot.model.buttons import Press
from bot.model.community import Deed
from bot.model.settings import MAX_CHIPS
from bot.model.tournaments import HANDS, MINUTES, Board, Stage, Tournament
from bot.model.wallets import Owner, Reason
from bot.service.admin import settings
from bot.service.community.managers import record
from bot.service.context import Caller, Tx
from bot.service.economy import chips
from bot.service.formats.tournament_hands import TOURNAMENT, latest
from bot.service.notices import Bulletin
from bot.service.rounds import lookup, timeouts
from bot.service.rounds.notation import write_rules
from bot.store import appointments, tournaments
from bot.store.appointments import Appointment, Purpose

_LISTED = 10


def start(tx: Tx, caller: Caller, hands: int = 20, minutes: int = 60, prize: int = 0) -> Board:
    caller.require_manager()
    refusals.require_within("hands", hands, HANDS)
    refusals.require_within("minutes", minutes, MINUTES)
    refusals.require_within("prize", prize, range(MAX_CHIPS + 1))
    guild_id = caller.guild_id
    if (before := latest(tx, guild_id)) and before.stage is Stage.OPEN:
        raise refusals.TournamentRunning(before.ends_at)
    rules, ends_at = settings.in_force(tx, caller).casino_rules(), tx.now + 60 * minutes
    new = Tournament(caller.interaction_id, caller.channel_id, hands, prize, ends_at, rules)
    tournaments.replace(tx.db, guild_id, *new[:5], write_rules(rules), new.stage.value)
    closing = Appointment(
        guild_id, Purpose.CLOSE_TOURNAMENT, ends_at, caller.channel_id, caller.language
    )
    appointments.make(tx.db, closing)
    record(tx, caller, Deed.START_TOURNAMENT, chips=prize)
    return Board(new)


def standings(tx: Tx, caller: Caller, pressed: Press | None = None) -> Board:
    caller.require_server()
    return _board(tx, caller.guild_id, caller.owner)


def cancel(tx: Tx, caller: Caller) -> Board:
    caller.require_manager()
    tournament = latest(tx, caller.guild_id)
    if tournament is None or tournament.stage is not Stage.OPEN:
        raise refusals.NoTournament
    appointments.cancel(tx.db, caller.guild_id, Purpose.CLOSE_TOURNAMENT)
    _stop(tx, caller.guild_id, Stage.CANCELLED)
    record(tx, caller, Deed.CANCEL_TOURNAMENT)
    return _board(tx, caller.guild_id)


def close(tx: Tx, appointment: Appointment) -> None:
    """It runs once: its appointment is removed in the same transaction."""
    guild_id = appointment.guild_id
    _stop(tx, guild_id, Stage.CLOSED)
    tournament = latest(tx, guild_id)
    assert tournament is not None
    leaders = tournaments.leaders(tx.db, guild_id, tournament.hands)
    owners = [Owner(leader.user_id, guild_id) for leader in leaders]
    winners = [owner for owner in owners if tournaments.note_win(tx.db, owner, 0)]
    each, odd_chips = divmod(tournament.prize, len(winners) or 1)
    for index, owner in enumerate(winners):
        share = each + (index < odd_chips)
        tournaments.note_win(tx.db, owner, share)
        if share:
            chips.give(tx, owner, Reason.PRIZE, share)
    tx.bulletins.append(Bulletin(appointment, _board(tx, guild_id)))


def _stop(tx: Tx, guild_id: int, stage: Stage) -> None:
    tournaments.set_stage(tx.db, guild_id, stage.value)
    for round_ in lookup.open_in(tx, guild_id):
        if round_.format is TOURNAMENT:
            timeouts.play_out(tx, round_)


def _board(tx: Tx, guild_id: int, asker: Owner | None = None) -> Board:
    tournament = latest(tx, guild_id)
    if tournament is None:
        raise refusals.NoTournament
    return Board(
        tournament,
        tournaments.count_entrants(tx.db, guild_id),
        tuple(tournaments.top(tx.db, guild_id, _LISTED)),
        tuple(tournaments.winners(tx.db, guild_id)) if tournament.stage is Stage.CLOSED else (),
        tournaments.entry(tx.db, asker) if asker else None,
    )
