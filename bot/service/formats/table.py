"""/table and its buttons: a channel's one table, which lives in one message round after round."""

from typing import ClassVar

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import NO_BET, Action, BetOffer, RoundBet, RoundPress, bet_of
from bot.model.places import Place
from bot.model.rounds import Plan, RoundView, Seat, ShowReason, Sitter, Status
from bot.model.settings import Layout
from bot.service.chips import bets
from bot.service.context import Caller, Tx
from bot.service.formats import seating
from bot.service.play import lifecycle, lookup, messages, seats, turns
from bot.service.play.format import (
    Buttons,
    Format,
    Players,
    ShowContext,
    buttons,
    plain_view,
    register,
    show,
)
from bot.service.play.round import Round
from bot.store import rounds
from bot.store.series import Series


def sit(tx: Tx, caller: Caller, bet: str | None = None) -> RoundView:
    """Open the table or take a seat. For those who have one: post it again, or change a bet."""
    table = _open_table(tx, caller.place)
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
        is_back = caller.user_id in seating.away(table)
        _change_bet(tx, table, sitter._replace(plan=Plan.QUEUED) if is_back else sitter, amount)
    return _shown(tx, caller, table)


def _open_table(tx: Tx, place: Place) -> Round | None:
    return lookup.of_channel(tx, place, TABLE)


def _open(tx: Tx, caller: Caller, bet: int | None, pressed: Round | None = None) -> Round:
    rules = tx.settings_of(caller.guild_id).casino_rules()
    table = lifecycle.new_round(tx, caller.interaction_id, caller, TABLE, rules, bet)
    table.row.language = caller.server_language or caller.language
    series = Series(table.id, table.id)
    if pressed and pressed.series and caller.message_id:  # It goes on in the same message.
        series = pressed.series
        series.previous_id = pressed.id if pressed.status is Status.FINISHED else None
    table.join_series(series)
    lifecycle.open_round(tx, table)
    return table


def _come_in(
    tx: Tx, caller: Caller, table: Round, everyone: dict[int, Sitter], bet: int | None
) -> None:
    sitter = seating.find_a_seat(caller, everyone, bet or 0)
    # A table that this interaction has opened is rolled back with its refusal.
    offered_on = 0 if table.id == caller.interaction_id else table.id
    with bets.with_retry_buttons(Action.JOIN_FOR, offered_on):
        seating.require_welcome(tx, table, sitter, bet)
        if table.status is Status.WAITING:
            seating.put_in(tx, table, sitter)
        else:
            sitter = sitter._replace(plan=Plan.QUEUED)
    seating.keep(tx, table, sitter)


def _change_bet(tx: Tx, table: Round, sitter: Sitter, bet: int | None) -> None:
    sitter = sitter._replace(bet=bet or 0)
    seat = table.seat_of(sitter.user_id) if table.status is Status.WAITING else None
    if seat:
        seats.leave(tx, table, seat)
    with bets.with_retry_buttons(Action.JOIN_FOR, table.id):
        seating.require_welcome(tx, table, sitter, bet)
    if seat:
        seating.put_in(tx, table, sitter)
    seating.keep(tx, table, sitter)


def _join(tx: Tx, caller: Caller, pressed: Round | None, bet: int | None = None) -> RoundView:
    """Join at the bet that the button names. If it names none, that is the member's own."""
    table = _open_table(tx, caller.place) or _open(tx, caller, bet, pressed)
    everyone = seating.roster(tx, table)
    sitter = everyone.get(caller.user_id)
    if bet is None:
        bet = sitter.bet if sitter else _bet_of_a_newcomer(pressed)
    if sitter is None or sitter.plan is Plan.LEAVE:
        _come_in(tx, caller, table, everyone, bet or None)
    elif pressed is None or pressed.id != table.id:
        pass  # A second tap, which has come after the deal or the result, asks for nothing more.
    elif table.status is Status.WAITING and not table.has_seated(caller.user_id):
        return _be_in(tx, caller, table, sitter._replace(bet=bet))
    elif table.status is Status.PLAYING and not _plays_on(table, caller.user_id):
        _change_bet(tx, table, sitter._replace(plan=Plan.QUEUED), bet or None)
    elif bet != sitter.bet:
        _change_bet(tx, table, sitter, bet or None)
    return _shown(tx, caller, table)


def choose_a_bet(tx: Tx, caller: Caller, round_id: int, chosen: str) -> RoundView:
    amount = None if chosen == NO_BET else bets.amount(tx, caller, chosen)
    return _join(tx, caller, lookup.here(tx, caller, round_id), amount or 0)


def _bet_of_a_newcomer(pressed: Round | None) -> int:
    """They have none of their own, so where the others play for chips they are asked."""
    if pressed and pressed.row.bet:
        refusal = refusals.ChooseABet()
        refusal.offers = tuple(BetOffer(Action.JOIN_FOR, 0, bet) for bet in (pressed.row.bet, 0))
        raise refusal
    return 0


def _join_the_next(tx: Tx, caller: Caller, pressed: Round) -> RoundView:
    """Those with a seat are in again at their own bet. Their late press stakes nothing."""
    table = _open_table(tx, caller.place)
    if table and caller.user_id not in seating.roster(tx, table):
        return _join(tx, caller, pressed)
    if pressed.status is Status.WAITING:
        return _one_more(tx, caller, pressed)
    return show(tx, pressed, caller.message_id, ShowReason.LATE)


def _plays_on(table: Round, user_id: int) -> bool:
    return table.has_seated(user_id) and user_id not in seating.away(table)


def join_for(tx: Tx, caller: Caller, offer_id: int, bet: int) -> RoundView:
    """For the buttons on a refused bet. `offer_id` is the table's round, or 0 if it had none."""
    table = _open_table(tx, caller.place)
    sitter = seating.roster(tx, table).get(caller.user_id) if table else None
    if table and sitter and sitter.plan is not Plan.LEAVE:
        _change_bet(tx, table, sitter, bet or None)
        if table.has_seated(caller.user_id):
            return _shown(tx, caller, table)
    return _join(tx, caller, lookup.here(tx, caller, offer_id) if offer_id else None, bet)


def _leave(tx: Tx, caller: Caller, _: Round) -> RoundView:
    table = _open_table(tx, caller.place)
    if table is None:
        raise refusals.TableClosed
    everyone = seating.roster(tx, table)
    sitter, seat = everyone.pop(caller.user_id, None), table.seat_of(caller.user_id)
    if sitter is None:
        raise refusals.NotSeated
    if seat and table.status is Status.PLAYING:
        seating.keep(tx, table, sitter._replace(plan=Plan.LEAVE))
        if table.mover == seat:
            return turns.carry_on(tx, caller, table)
        return _shown(tx, caller, table)
    if seat:
        seats.leave(tx, table, seat)
    seating.remove(tx, table, caller.user_id)
    if everyone:
        return _shown(tx, caller, table)
    lifecycle.end(tx, table, Status.WITHDRAWN)
    if _is_shown_elsewhere(tx, caller, table):
        messages.tell(tx, table)
    return show(tx, table, caller.message_id)


def _one_more(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    everyone = seating.roster(tx, lobby)
    if caller.user_id not in everyone:
        raise refusals.NotSeated
    if not lobby.has_seated(caller.user_id):
        return _be_in(tx, caller, lobby, everyone[caller.user_id])
    return _deal_if_all_are_in(tx, caller, lobby)


def _stay_in(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    sitter = seating.roster(tx, lobby).get(caller.user_id)
    if sitter is None:
        raise refusals.NotSeated
    sitter = sitter._replace(plan=Plan.STAY)
    if not lobby.has_seated(caller.user_id):
        return _be_in(tx, caller, lobby, sitter)
    seating.keep(tx, lobby, sitter)
    return _shown(tx, caller, lobby)


def _be_in(tx: Tx, caller: Caller, lobby: Round, sitter: Sitter) -> RoundView:
    with bets.with_retry_buttons(Action.JOIN_FOR, lobby.id):
        seating.put_in(tx, lobby, sitter)
    seating.keep(tx, lobby, sitter)
    return _deal_if_all_are_in(tx, caller, lobby)


def _deal_if_all_are_in(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    if all(map(lobby.has_seated, seating.roster(tx, lobby))):
        return _start(tx, caller, lobby)
    return _shown(tx, caller, lobby)


def _start(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    if not lobby.has_seated(caller.user_id):
        raise refusals.NotIn if caller.user_id in seating.roster(tx, lobby) else refusals.NotSeated
    seating.note_deal(tx, lobby)
    with bets.with_retry_buttons(Action.JOIN_FOR, lobby.id):
        return turns.deal_to_seats(tx, caller, lobby)


def _play_again(tx: Tx, caller: Caller, previous: Round) -> RoundView:
    """On the result of a table that has closed, this takes a seat at the next with the same bet."""
    [bet] = [seat.bet for seat in previous.seats if seat.user_id == caller.user_id]
    return _join(tx, caller, previous, bet)


def _is_shown_elsewhere(tx: Tx, caller: Caller, table: Round) -> bool:
    """Whether they pressed an older message, while a newer one can still be edited."""
    is_older = caller.message_id is not None and not messages.is_latest(table, caller.message_id)
    return is_older and messages.live_token(tx, table) is not None


def _shown(tx: Tx, caller: Caller, table: Round) -> RoundView:
    """Store a change of seats. It gives a lobby more time, but not a player whose turn it is."""
    elsewhere = _is_shown_elsewhere(tx, caller, table)
    if not elsewhere:
        messages.hand_over(tx, table, caller)
    if table.status is Status.WAITING:
        lifecycle.save(tx, table, None)
    else:
        rounds.save_progress(tx.db, table.row)
    if elsewhere:
        messages.tell(tx, table)
    return show(tx, table, caller.message_id, ShowReason.SEATS)


class Table(Format):
    name = "table"
    players = Players.SEVERAL
    auto_layout = Layout.PICTURE
    lobby_buttons: ClassVar[Buttons] = {
        Action.START: _start,
        Action.STAY_IN: _stay_in,
    }
    result_buttons: ClassVar[Buttons] = {Action.REOPEN_TABLE: _play_again}

    def press(self, tx: Tx, caller: Caller, round_: Round, pressed: RoundPress) -> RoundView | None:
        match pressed.action:
            case Action.JOIN | Action.SIT_FOR:
                return _join(tx, caller, round_, bet_of(pressed))
            case Action.JOIN_NEXT:
                return _join_the_next(tx, caller, round_)
            case Action.LEAVE:
                return _leave(tx, caller, round_)
            case Action.REOPEN_TABLE if not round_.has_seated(caller.user_id):
                raise refusals.NotAtThatTable
        return None

    def automatic_move(self, tx: Tx, round_: Round) -> Move | None:
        leaves = seating.roster(tx, round_)[round_.mover.user_id].plan is Plan.LEAVE
        return round_.game.passive_move if leaves else None

    def turn_away(self, tx: Tx, lobby: Round, seat: Seat, refusal: refusals.Refusal) -> None:
        sitter = seating.roster(tx, lobby)[seat.user_id]
        seating.keep(tx, lobby, sitter._replace(plan=Plan.ASK, missed=1))
        seating.tell_not_dealt(tx, lobby, sitter, refusal)
        seats.leave(tx, lobby, seat)

    def after(self, tx: Tx, round_: Round) -> None:
        seating.carry_over(tx, round_)

    def view(self, tx: Tx, round_: Round, context: ShowContext) -> RoundView:
        """Show the channel's table, whichever of its rounds was pressed."""
        table = round_ if round_.row.ended_at is None else _open_table(tx, round_.place)
        if table is None:  # A late press must not bring an earlier result back.
            last = lookup.present(tx, round_) if context.message_id else round_
            view = plain_view(tx, last, context)._replace(previous=lookup.result_before(tx, last))
            if not (view.offers or view.place.everyone_has_commands):
                return view._replace(offers=(BetOffer(Action.JOIN_FOR, last.id, view.bet),))
            return view
        everyone = tuple(seating.roster(tx, table).values())
        if context.message_id and not messages.is_latest(table, context.message_id):
            moved = plain_view(tx, round_, ShowContext(reason=ShowReason.MOVED))
            return moved._replace(sitters=everyone, offers=())
        view, previous = plain_view(tx, table, context), lookup.result_before(tx, table)
        join = RoundPress(Action.JOIN, table.id, table.step)
        if view.bet:
            join = RoundBet(Action.SIT_FOR, table.id, table.step, view.bet)
        seat_buttons = (join, *buttons(table, Action.LEAVE))
        if table.status is Status.PLAYING:
            offers = view.offers + seat_buttons
        elif previous:
            offers = buttons(table, Action.JOIN_NEXT, Action.STAY_IN, Action.START) + seat_buttons
        else:
            offers = seat_buttons + buttons(table, Action.START, Action.STAY_IN)
        menu = bets.round_amounts(tx.settings_of(table.row.guild_id))
        return view._replace(sitters=everyone, previous=previous, offers=offers, bets_on_offer=menu)


TABLE = register(Table())
