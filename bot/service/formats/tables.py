"""/table: a channel's one table, up to the deal: opening it, sitting down, leaving and starting."""

from bot.engine.casino import MAX_SEATS
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.rounds import RoundView, ShowReason, Status
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.rounds import lifecycle, lookup, moves, settling
from bot.service.rounds.format import Format
from bot.service.rounds.lifecycle import Entrant
from bot.service.rounds.round import Round
from bot.store import rounds


def sit(tx: Tx, caller: Caller, bet: int | None = None) -> RoundView:
    """Open the table, or take a seat at it with one's own bet."""
    table = lookup.of_channel(tx, caller.channel_id, TABLE)
    if table is None:
        return _open(tx, caller, bet)
    if seat := table.seat_of(caller.user_id):
        if table.status is Status.WAITING and bet not in (None, seat.bet):
            raise refusals.SeatedForOtherBet(seat.bet)
        return lifecycle.show_again(tx, table, caller.token)
    if table.status is not Status.WAITING:
        raise refusals.TableInPlay
    return _seat(tx, caller, table, bet)


def _open(tx: Tx, caller: Caller, bet: int | None) -> RoundView:
    house = settings.in_force(tx, caller)
    return lifecycle.open_round(
        tx,
        caller.interaction_id,
        caller.place,
        TABLE,
        house.casino_rules(),
        house,
        [Entrant.of(caller, bet)],
        token=caller.token,
    ).view()


def _seat(tx: Tx, caller: Caller, table: Round, bet: int | None) -> RoundView:
    if len(table.seats) == MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    entrant = Entrant.of(caller, bet, table.seats[-1].number + 1)
    lifecycle.take_seat(tx, table, entrant, settings.in_force(tx, caller))
    lifecycle.save(tx, table, caller.token)
    return table.view()


def _join(tx: Tx, caller: Caller, table: Round) -> RoundView:
    if table.admits(caller.user_id):
        return table.view(ShowReason.LATE)
    return _seat(tx, caller, table, table.row.bet or None)


def _leave(tx: Tx, caller: Caller, table: Round) -> RoundView:
    seat = table.seat_of(caller.user_id)
    if seat is None:
        raise refusals.NotSeated
    lifecycle.leave_seat(tx, table, seat)
    if table.seats:
        lifecycle.save(tx, table, caller.token)
    else:
        settling.end(tx, table, Status.WITHDRAWN)
    return table.view()


def _start(tx: Tx, caller: Caller, table: Round) -> RoundView:
    if not table.admits(caller.user_id):
        raise refusals.NotSeated
    return moves.deal_to_seats(tx, caller, table)


def _play_again(tx: Tx, caller: Caller, previous: Round) -> RoundView:
    """Seat the presser alone at the next table, with the bet that they had at this one."""
    following = lookup.following(tx, caller, previous)
    if following and (following.admits(caller.user_id) or following.row.ended_at is not None):
        raise refusals.AlreadyReopened
    [bet] = [seat.bet for seat in previous.seats if seat.user_id == caller.user_id]
    view = sit(tx, caller, bet or None)
    rounds.link(tx.db, previous.id, view.id)
    return view


TABLE = Format(
    "table",
    multiplayer=True,
    lobby_buttons={Action.JOIN: _join, Action.LEAVE: _leave, Action.START: _start},
    result_buttons={Action.NEXT_TABLE: _play_again},
    latecomer_refusals={Status.PLAYING: refusals.TableInPlay},
    outsider_refusal=refusals.NotAtThatTable,
)
