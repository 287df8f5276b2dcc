"""/table and its buttons: a channel's one table, which lives in one message round after round."""

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, Press
from bot.model.rounds import RoundView, ShowReason, Status
from bot.model.series import Plan, Sitter
from bot.service.admin import settings
from bot.service.context import Caller, Place, Tx
from bot.service.economy import bets, chips
from bot.service.formats import seating
from bot.service.notices import Notice, NoticeKind
from bot.service.rounds import lifecycle, lookup, messages, moves, settling
from bot.service.rounds.format import Format
from bot.service.rounds.round import Round
from bot.store import rounds, sitters

_FIRST_LOBBY = (Action.JOIN, Action.LEAVE, Action.START, Action.STAY_IN)
_BETWEEN_ROUNDS = (Action.TABLE_AGAIN, Action.STAY_IN, Action.START, Action.JOIN, Action.LEAVE)


def sit(tx: Tx, caller: Caller, bet: str | int | None = None) -> RoundView:
    """Open the table or take a seat. For those who have one: post it again, or change a bet."""
    table = _present(tx, caller.place)
    seat = table.seat_of(caller.user_id) if table and table.status is Status.WAITING else None
    amount = bets.amount(tx, caller, bet, staked=seat.bet if seat else 0)
    table = table or _open(tx, caller, amount)
    everyone = seating.roster(tx, table)
    sitter = everyone.get(caller.user_id)
    if sitter is None or (sitter.plan is Plan.LEAVE and amount is not None):
        _come_in(tx, caller, table, everyone, amount)
    elif amount is None:
        return lifecycle.show_again(tx, table, caller)
    else:
        is_back = caller.user_id in seating.timed_out(table)
        plan = Plan.QUEUED if is_back else sitter.plan
        _change_bet(tx, caller, table, sitter._replace(bet=amount, plan=plan))
    return _shown(tx, caller, table)


def _present(tx: Tx, place: Place) -> Round | None:
    return lookup.of_channel(tx, place, TABLE)


def _open(tx: Tx, caller: Caller, bet: int | None, after: Round | None = None) -> Round:
    sitters.clear(tx.db, caller.channel_id)
    house = settings.in_force(tx, caller)
    rules = house.casino_rules()
    table = lifecycle.new_round(caller.interaction_id, caller, TABLE, rules, house, bet)
    if after and after.status is Status.FINISHED and caller.message_id:
        table.row.previous_id = after.id  # The result that was pressed stays in view.
        rounds.link(tx.db, lookup.last_of_series(tx, after).id, table.id)
    lifecycle.open_round(tx, table, [], house, None)
    return table


def _come_in(
    tx: Tx, caller: Caller, table: Round, everyone: dict[int, Sitter], bet: int | None
) -> None:
    sitter = seating.find_a_seat(tx, caller, everyone, bet or 0)
    with bets.with_retry_buttons(Action.JOIN_FOR, _offered_on(caller, table)):
        if bet is not None:
            chips.require_bet(tx, caller, bet)
        if table.status is Status.WAITING:
            seating.put_in(tx, table, sitter)
        else:
            sitter = sitter._replace(plan=Plan.QUEUED)
    seating.keep(tx, table, sitter)


def _offered_on(caller: Caller, table: Round) -> int:
    """A table that this interaction has opened is rolled back with its refusal."""
    return 0 if table.id == caller.interaction_id else table.id


def _change_bet(
    tx: Tx, caller: Caller, table: Round, sitter: Sitter, *, may_be_nothing: bool = False
) -> None:
    seat = table.seat_of(caller.user_id) if table.status is Status.WAITING else None
    if seat:
        lifecycle.leave_seat(tx, table, seat)
    if sitter.bet or not may_be_nothing:
        with bets.with_retry_buttons(Action.JOIN_FOR, table.id):
            chips.require_bet(tx, caller, sitter.bet)
    if seat:
        seating.put_in(tx, table, sitter)
    seating.keep(tx, table, sitter)


def _join(tx: Tx, caller: Caller, pressed: Round | None, bet: int | None = None) -> RoundView:
    """At the bet that the pressed message showed, which an older table's may have."""
    if bet is None:
        bet = pressed.row.bet if pressed else 0
    table = _present(tx, caller.place) or _open(tx, caller, bet, pressed)
    everyone = seating.roster(tx, table)
    sitter = everyone.get(caller.user_id)
    if sitter is None or sitter.plan is Plan.LEAVE:
        _come_in(tx, caller, table, everyone, bet or None)
    elif pressed is None or pressed.id != table.id:
        pass  # A second tap, which has come after the deal or the result, asks for nothing more.
    elif table.status is Status.WAITING and not table.admits(caller.user_id):
        return _be_in(tx, caller, table, sitter._replace(bet=bet))
    elif sitter.plan is not Plan.QUEUED and not _plays_on(table, caller.user_id):
        seating.keep(tx, table, sitter._replace(bet=bet, plan=Plan.QUEUED))
    return _shown(tx, caller, table)


def _plays_on(table: Round, user_id: int) -> bool:
    return table.admits(user_id) and user_id not in seating.timed_out(table)


def join_for(tx: Tx, caller: Caller, pressed: Press) -> RoundView:
    """For the buttons on a refused bet."""
    table = _present(tx, caller.place)
    sitter = seating.roster(tx, table).get(caller.user_id) if table else None
    if table and sitter and sitter.plan is not Plan.LEAVE:
        _change_bet(
            tx, caller, table, sitter._replace(bet=pressed.amount or 0), may_be_nothing=True
        )
        if table.admits(caller.user_id):
            return _shown(tx, caller, table)
    offered_on = lookup.here(tx, caller, pressed.subject) if pressed.subject else None
    return _join(tx, caller, offered_on, pressed.amount)


def _leave(tx: Tx, caller: Caller, _: Round) -> RoundView:
    table = _present(tx, caller.place)
    if table is None:
        raise refusals.TableClosed
    everyone = seating.roster(tx, table)
    sitter, seat = everyone.pop(caller.user_id, None), table.seat_of(caller.user_id)
    if sitter is None:
        raise refusals.NotSeated
    if seat and table.status is Status.PLAYING:
        seating.keep(tx, table, sitter._replace(plan=Plan.LEAVE))
        if table.mover == seat:
            return moves.carry_on(tx, caller, table)
        return _shown(tx, caller, table)
    if seat:
        lifecycle.leave_seat(tx, table, seat)
    sitters.remove(tx.db, caller.channel_id, caller.user_id)
    view = _shown(tx, caller, table)
    if everyone:
        return view
    settling.end(tx, table, Status.WITHDRAWN)
    return table.view()


def _stand_for_a_leaver(tx: Tx, table: Round) -> Move | None:
    leaves = seating.roster(tx, table)[table.mover.user_id].plan is Plan.LEAVE
    return table.game.passive_move if leaves else None


def _one_more(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    everyone = seating.roster(tx, lobby)
    if caller.user_id not in everyone:
        raise refusals.NotSeated
    if not lobby.admits(caller.user_id):
        return _be_in(tx, caller, lobby, everyone[caller.user_id])
    return _deal_if_all_are_in(tx, caller, lobby)


def _stay_in(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    sitter = seating.roster(tx, lobby).get(caller.user_id)
    if sitter is None:
        raise refusals.NotSeated
    sitter = sitter._replace(plan=Plan.STAY)
    if not lobby.admits(caller.user_id):
        return _be_in(tx, caller, lobby, sitter)
    seating.keep(tx, lobby, sitter)
    return _shown(tx, caller, lobby)


def _be_in(tx: Tx, caller: Caller, lobby: Round, sitter: Sitter) -> RoundView:
    with bets.with_retry_buttons(Action.JOIN_FOR, lobby.id):
        seating.put_in(tx, lobby, sitter)
    seating.keep(tx, lobby, sitter)
    return _deal_if_all_are_in(tx, caller, lobby)


def _deal_if_all_are_in(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    if all(map(lobby.admits, seating.roster(tx, lobby))):
        return _start(tx, caller, lobby)
    return _shown(tx, caller, lobby)


def _start(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    if not lobby.admits(caller.user_id):
        raise refusals.NotIn if caller.user_id in seating.roster(tx, lobby) else refusals.NotSeated
    seating.note_deal(tx, lobby)
    return moves.deal_to_seats(tx, caller, lobby)


def _play_again(tx: Tx, caller: Caller, previous: Round) -> RoundView:
    """On the result of a table that has closed: a seat at the next, with the same bet."""
    [bet] = [seat.bet for seat in previous.seats if seat.user_id == caller.user_id]
    return _join(tx, caller, previous, bet)


def _shown(tx: Tx, caller: Caller, table: Round) -> RoundView:
    """Store a change of seats. It gives a lobby more time, but not a player whose turn it is."""
    token = messages.live_token(tx, table)
    stays_below = caller.message_id and token and not messages.is_latest(table, caller.message_id)
    if stays_below:
        tx.notices.append(Notice(NoticeKind.SHOW, table.view(), token))
    else:
        messages.hand_over(tx, table, caller)
    if table.status is Status.WAITING:
        lifecycle.save(tx, table, None)
    else:
        rounds.save_progress(tx.db, table.row)
    return table.view(ShowReason.SEATS)


def _complete_view(tx: Tx, view: RoundView, message_id: int | None) -> RoundView:
    """The present table, whichever of its rounds was pressed, with the result before it."""
    present = _present(tx, Place(view.guild_id, view.channel_id))
    table = present or lookup.by_id(tx, view.id)
    assert table is not None
    if present is None and message_id:  # A late press must not bring an earlier result back.
        table = lookup.last_of_series(tx, table)
    everyone = tuple(seating.roster(tx, present).values()) if present else ()
    if present and message_id and not messages.is_latest(present, message_id):
        return view._replace(reason=ShowReason.MOVED, sitters=everyone, offers=(), ping=None)
    previous = None if table.states else lookup.by_id(tx, table.row.previous_id)
    view = table.view(view.reason, ping=view.ping)._replace(
        sitters=everyone,
        previous=previous.view() if previous else None,
    )
    if table.status is Status.WAITING:
        return view.offering(*(_BETWEEN_ROUNDS if previous else _FIRST_LOBBY))
    if table.status is Status.PLAYING:
        return view.offering(*view.actions, Action.JOIN, Action.LEAVE)
    return view


TABLE = Format(
    "table",
    multiplayer=True,
    one_message=True,
    anytime_buttons={Action.JOIN: _join, Action.LEAVE: _leave},
    lobby_buttons={Action.START: _start, Action.TABLE_AGAIN: _one_more, Action.STAY_IN: _stay_in},
    result_buttons={Action.REOPEN_TABLE: _play_again},
    outsider_refusal=refusals.NotAtThatTable,
    automatic_move=_stand_for_a_leaver,
    follow=seating.carry_over,
    complete_view=_complete_view,
)
