"""/table and its buttons: a channel's one table, which lives in one message round after round."""

from typing import ClassVar

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import NO_BET, Action, BetOffer, Press, RoundBet, RoundPress, bet_of
from bot.model.rounds import RoundView, Seat, ShowReason, Status
from bot.model.seating import Event, Sitter, State
from bot.model.settings import Layout
from bot.service.chips import bets
from bot.service.context import Caller, Tx
from bot.service.formats import seating
from bot.service.play import ahead, lifecycle, lookup, messages, seats, turns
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
from bot.store import rounds, series


def sit(tx: Tx, caller: Caller, bet: str | None = None) -> RoundView:
    """Open the table or take a seat. For those who have one: post it again, or change a bet."""
    table = lookup.of_channel(tx, caller.place, TABLE)
    if table and bet is None and seating.sitter_for(tx, table, caller).state is not State.GONE:
        return lifecycle.show_again(tx, table, caller)
    return _bet(tx, caller, table, _amount(tx, caller, table, bet))


def choose_a_bet(tx: Tx, caller: Caller, round_id: int, chosen: str) -> RoundView:
    pressed = lookup.here(tx, caller, round_id)
    table = _open_table(tx, pressed)
    amount = _amount(tx, caller, table, None if chosen == NO_BET else chosen)
    return _bet(tx, caller, table, amount, pressed)


def join_for(tx: Tx, caller: Caller, offer_id: int, bet: int) -> RoundView:
    """For a button away from the table's message. `offer_id` is the table's round, or else 0."""
    offered = lookup.here(tx, caller, offer_id) if offer_id else None
    if table := lookup.of_channel(tx, caller.place, TABLE):
        sitter = seating.sitter_for(tx, table, caller)
        has_played_it = offered and offered.id != table.id and offered.has_seated(caller.user_id)
        was_dealt = _is_playing(table, sitter) or has_played_it
        if was_dealt and sitter.state.has_a_seat and sitter.bet == bet:  # It is a second tap.
            return _shown(tx, caller, table)
    return _bet(tx, caller, table, bet or None)


def _is_playing(table: Round, sitter: Sitter) -> bool:
    is_dealt_in = table.status is Status.PLAYING and sitter.state.is_in
    return is_dealt_in and sitter.user_id not in seating.away(table)


def _open_table(tx: Tx, pressed: Round) -> Round | None:
    return pressed if pressed.row.ended_at is None else lookup.of_channel(tx, pressed.place, TABLE)


def _amount(tx: Tx, caller: Caller, table: Round | None, typed: str | None) -> int | None:
    seat = table.seat_of(caller.user_id) if table and table.status is Status.WAITING else None
    return bets.amount(tx, caller, typed, staked=seat.bet if seat else 0)


def _open(tx: Tx, caller: Caller, bet: int | None, pressed: Round | None) -> Round:
    rules = tx.settings_of(caller.guild_id).casino_rules()
    table = lifecycle.new_round(tx, caller.interaction_id, caller, TABLE, rules, bet)
    table.row.language = caller.server_language or caller.language
    series_id = table.id
    if pressed and pressed.series and caller.message_id:  # A new evening in the same message.
        series_id = pressed.series_id
        series.clear_sitters(tx.db, series_id)
    tx.stored_sitters[series_id] = {}
    table.join_series(series.Series(series_id, table.id))
    lifecycle.open_round(tx, table)
    return table


def _bet(
    tx: Tx, caller: Caller, table: Round | None, bet: int | None, pressed: Round | None = None
) -> RoundView:
    """They are in at that bet: now, or during a round for the next one."""
    offered_on = table.id if table else 0  # A new table is rolled back with its refusal.
    table, event = table or _open(tx, caller, bet, pressed), Event.GO_IN
    if table.status is Status.PLAYING:
        event = Event.COME_BACK if caller.user_id in seating.away(table) else Event.QUEUE
    with bets.with_retry_buttons(Action.JOIN_FOR, offered_on):
        seating.choose(tx, table, caller, event, bet)
    if bet and not table.row.bet:  # Join names the table's first bet, and then stays as it is.
        table.row.bet = bet
        rounds.save_bet(tx.db, table.row)
    return _dealt_or_shown(tx, caller, table, may_deal=_has_begun(table))


def _join(tx: Tx, caller: Caller, pressed: Round, bet: int | None) -> RoundView:
    """Join at the bet that the button names. If it names none, that is the member's own."""
    table = _open_table(tx, pressed)
    sitter = seating.sitter_for(tx, table, caller) if table else None
    if not (table and sitter and sitter.state.has_a_seat):
        if bet is None and pressed.row.bet:  # They have no bet of their own, so they are asked.
            refusal = refusals.ChooseABet()
            refusal.offers = tuple(BetOffer(Action.JOIN_FOR, 0, n) for n in (pressed.row.bet, 0))
            raise refusal
        return _bet(tx, caller, table, bet or None, pressed)
    if pressed.id != table.id:  # A second tap, which has come after the result, asks for no more.
        return show(tx, table, caller.message_id, ShowReason.LATE)
    bet = sitter.bet if bet is None else bet
    is_in_for_that = table.status is Status.WAITING and sitter.state.is_in and bet == sitter.bet
    if is_in_for_that or _is_playing(table, sitter):
        raise refusals.AlreadySeated
    return _bet(tx, caller, table, bet or None)


def _go_in(tx: Tx, caller: Caller, lobby: Round, event: Event) -> None:
    sitter = seating.sitter_for(tx, lobby, caller)
    if not sitter.state.has_a_seat:
        raise refusals.NotSeated
    with bets.with_retry_buttons(Action.JOIN_FOR, lobby.id):
        seating.choose(tx, lobby, caller, event, sitter.bet or None)


def _next_hand(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    _go_in(tx, caller, lobby, Event.GO_IN)
    return _dealt_or_shown(tx, caller, lobby, may_deal=True)


def _stay_in(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    _go_in(tx, caller, lobby, Event.STAY_IN)
    return _dealt_or_shown(tx, caller, lobby, may_deal=_has_begun(lobby))


def _deal_now(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    _go_in(tx, caller, lobby, Event.GO_IN)
    return _deal(tx, caller, lobby)


def _has_begun(table: Round) -> bool:
    """Until its first deal, a table waits for Start, so that friends have time to sit down."""
    return table.series is not None and table.series.previous_id is not None


def _dealt_or_shown(tx: Tx, caller: Caller, table: Round, *, may_deal: bool) -> RoundView:
    all_are_in = all(each.state.is_in for each in seating.present(tx, table))
    if may_deal and all_are_in and table.status is Status.WAITING:
        return _deal(tx, caller, table)
    return _shown(tx, caller, table)


def _deal(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    with bets.with_retry_buttons(Action.JOIN_FOR, lobby.id):
        seats.check_before_the_deal(tx, lobby, caller)
    seating.note_deal(tx, lobby)
    return turns.deal(tx, caller, lobby)


def _leave(tx: Tx, caller: Caller, table: Round | None) -> RoundView:
    if table is None:
        raise refusals.TableClosed
    sitter = seating.sitter_for(tx, table, caller)
    if sitter.state is State.GONE:
        raise refusals.NotSeated
    has_a_hand = table.status is Status.PLAYING and table.has_seated(caller.user_id)
    seating.apply(tx, table, sitter, Event.LEAVE_A_HAND if has_a_hand else Event.LEAVE)
    if has_a_hand:
        ahead.drop(tx, table, caller.user_id)
    if has_a_hand and table.mover.user_id == caller.user_id:
        return turns.carry_on(tx, caller, table)
    if seating.present(tx, table):
        return _shown(tx, caller, table)
    lifecycle.end(tx, table, Status.WITHDRAWN)
    if _is_shown_elsewhere(tx, caller, table):
        messages.tell(tx, table)
    return show(tx, table, caller.message_id)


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


def _offers(view: RoundView, table: Round) -> tuple[Press, ...]:
    join = RoundPress(Action.JOIN, table.id, table.step)
    if view.bet:
        join = RoundBet(Action.SIT_FOR, table.id, table.step, view.bet)
    offers = (join, *buttons(table, Action.LEAVE))
    if table.status is Status.PLAYING:
        return view.offers + offers
    if _has_begun(table):
        offers = buttons(table, Action.JOIN_NEXT, Action.STAY_IN) + offers
    else:
        offers += buttons(table, Action.START, Action.STAY_IN)
    if 0 < len(table.seats) < len(view.sitters):
        offers += buttons(table, Action.DEAL_NOW)
    return offers


class Table(Format):
    name = "table"
    players = Players.SEVERAL
    auto_layout = Layout.PICTURE
    lobby_buttons: ClassVar[Buttons] = {
        Action.START: _next_hand,
        Action.JOIN_NEXT: _next_hand,
        Action.STAY_IN: _stay_in,
        Action.DEAL_NOW: _deal_now,
    }
    result_buttons: ClassVar[Buttons] = {Action.REOPEN_TABLE: _play_again}

    def press(self, tx: Tx, caller: Caller, round_: Round, pressed: RoundPress) -> RoundView | None:
        match pressed.action:
            case Action.JOIN | Action.SIT_FOR:
                return _join(tx, caller, round_, bet_of(pressed))
            case Action.JOIN_NEXT if table := _open_table(tx, round_):
                if seating.sitter_for(tx, table, caller).state is State.GONE:
                    return _join(tx, caller, round_, None)
            case Action.LEAVE:
                return _leave(tx, caller, _open_table(tx, round_))
            case Action.REOPEN_TABLE if not round_.has_seated(caller.user_id):
                raise refusals.NotAtThatTable
        return None

    def automatic_move(self, tx: Tx, round_: Round) -> Move | None:
        leaves = seating.everyone(tx, round_)[round_.mover.user_id].state is State.LEAVING
        return round_.game.passive_move if leaves else None

    def turn_away(self, tx: Tx, lobby: Round, seat: Seat, refusal: refusals.Refusal) -> None:
        seating.turn_away(tx, lobby, seat.user_id, refusal)

    def after(self, tx: Tx, round_: Round) -> None:
        seating.carry_over(tx, round_)

    def view(self, tx: Tx, round_: Round, context: ShowContext) -> RoundView:
        """Show the channel's table, whichever of its rounds was pressed."""
        table = _open_table(tx, round_)
        if table is None:
            return _closed(tx, round_, context)
        sitters = tuple(seating.present(tx, table))
        if context.message_id and not messages.is_latest(table, context.message_id):
            moved = plain_view(tx, round_, ShowContext(reason=ShowReason.MOVED))
            return moved._replace(sitters=sitters, offers=())
        view = plain_view(tx, table, context)._replace(
            sitters=sitters,
            previous=lookup.result_before(tx, table),
            bets_on_offer=bets.round_amounts(tx.settings_of(table.row.guild_id)),
        )
        return view._replace(offers=_offers(view, table))


def _closed(tx: Tx, round_: Round, context: ShowContext) -> RoundView:
    """A late press must not bring an earlier result back."""
    last = lookup.present(tx, round_) if context.message_id else round_
    view = plain_view(tx, last, context)._replace(
        previous=lookup.result_before(tx, last),
        sitters=tuple(each for each in seating.everyone(tx, last).values() if each.played),
    )
    if not view.place.everyone_has_commands:
        return view._replace(offers=(*view.offers, BetOffer(Action.JOIN_FOR, last.id, view.bet)))
    return view


TABLE = register(Table())
