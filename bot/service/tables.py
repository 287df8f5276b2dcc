"""A channel's table, up to the deal: opening it, sitting down, leaving and starting."""

from bot.engine.casino import MAX_SEATS
from bot.service import chips, lifecycle, moves, refusals, settings
from bot.service.context import Caller, Tx
from bot.service.round import Kind, Note, Round, Shown, Status
from bot.store import rounds


def sit(tx: Tx, caller: Caller, bet: int | None = None) -> Shown:
    """/table: open the table, or take a seat at it with one's own bet."""
    table = lifecycle.channel_round(tx, caller.channel_id, Kind.TABLE)
    if table is None:
        house = settings.in_force(tx, caller)
        rules = house.casino_rules()
        return Shown(lifecycle.open_round(tx, caller, Kind.TABLE, rules, house, bet))
    if seat := table.seat_of(caller.user_id):
        if table.status is Status.WAITING and bet not in (None, seat.bet):
            raise refusals.SeatedForOtherBet(seat.bet)
        return lifecycle.show_again(tx, table, caller)
    if table.status is not Status.WAITING:
        raise refusals.TableInPlay
    return _seat(tx, caller, table, bet)


def join(tx: Tx, caller: Caller, round_id: int) -> Shown:
    table = _pressed_table(tx, caller, round_id)
    if table.status is not Status.WAITING or table.admits(caller.user_id):
        return Shown(table, Note.LATE)
    return _seat(tx, caller, table, table.row.bet or None)


def leave(tx: Tx, caller: Caller, round_id: int) -> Shown:
    table = _pressed_table(tx, caller, round_id)
    if table.status is not Status.WAITING:
        return Shown(table, Note.LATE)
    seat = table.seat_of(caller.user_id)
    if seat is None:
        raise refusals.NotSeated
    if seat.bet:
        chips.release(tx, caller.owner, table.id, seat.bet, net=None)
    table.seats.remove(seat)
    rounds.remove_seat(tx.db, table.id, seat)
    if table.seats:
        lifecycle.save(tx, table, caller)
    else:
        lifecycle.call_off(tx, table, Status.WITHDRAWN)
    return Shown(table)


def start(tx: Tx, caller: Caller, round_id: int) -> Shown:
    table = _pressed_table(tx, caller, round_id)
    if table.status is not Status.WAITING:
        return Shown(table, Note.LATE)
    if not table.admits(caller.user_id):
        raise refusals.NotSeated
    return moves.deal_to_seats(tx, caller, table)


def play_again(tx: Tx, caller: Caller, round_id: int) -> Shown:
    """Seat the presser alone at the next table, with the bet that they had at this one."""
    previous = lifecycle.round_here(tx, caller, round_id)
    seat = previous.seat_of(caller.user_id)
    if seat is None:
        raise refusals.NotSeated
    if previous.kind is not Kind.TABLE:
        raise refusals.UnknownButton
    if previous.row.next_id is not None:
        following = lifecycle.round_here(tx, caller, previous.row.next_id)
        if following.admits(caller.user_id) or following.row.ended_at is not None:
            raise refusals.AlreadyReopened
    shown = sit(tx, caller, seat.bet or None)
    rounds.link(tx.db, previous.id, shown.round.id)
    return shown


def _seat(tx: Tx, caller: Caller, table: Round, bet: int | None) -> Shown:
    if len(table.seats) == MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    house = settings.in_force(tx, caller)
    lifecycle.take_seat(tx, caller, table, table.seats[-1].number + 1, bet, house)
    lifecycle.save(tx, table, caller)
    return Shown(table)


def _pressed_table(tx: Tx, caller: Caller, round_id: int) -> Round:
    table = lifecycle.round_here(tx, caller, round_id)
    if table.kind is not Kind.TABLE:
        raise refusals.UnknownButton
    if table.status is Status.PLAYING and not table.admits(caller.user_id):
        raise refusals.TableInPlay
    return table
