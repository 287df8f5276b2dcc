"""Moves, and presses of a round's buttons. Whether a press is still good is decided here."""

from bot.engine import Game, Move
from bot.model import refusals
from bot.model.buttons import Action, RoundBet, RoundPress
from bot.model.rounds import RoundView, Seat, ShowReason, Status
from bot.model.times import born_at
from bot.service.context import Caller, Tx
from bot.service.play import ahead, lifecycle, lookup, messages, seats
from bot.service.play.format import format_of, show
from bot.service.play.round import Round
from bot.service.play.seats import Purpose
from bot.store import rounds

DOUBLE_TAP_SECONDS = 0.5


def by_command(tx: Tx, caller: Caller, move: Move) -> RoundView:
    return _make(tx, caller, lookup.current(tx, caller), move)


def show_current(tx: Tx, caller: Caller) -> RoundView:
    return lifecycle.show_again(tx, lookup.current(tx, caller), caller)


def answer_insurance(tx: Tx, caller: Caller, take: bool) -> RoundView:
    return by_command(tx, caller, Move.INSURE if take else Move.NO_INSURANCE)


def press(tx: Tx, caller: Caller, pressed: RoundPress) -> RoundView:
    round_ = lookup.here(tx, caller, pressed.round_id)
    action, format_ = pressed.action, format_of(round_)
    if view := format_.press(tx, caller, round_, pressed):
        return view
    if isinstance(action, Move):
        if late := late_view(tx, caller, round_, pressed.step):
            return late
        if _is_a_double_tap(caller, round_, action):
            return show(tx, round_, caller.message_id, ShowReason.DOUBLE_TAP)
        return _make(tx, caller, round_, action)
    if action in format_.lobby_buttons and round_.status is Status.WAITING:
        return format_.lobby_buttons[action](tx, caller, round_)
    if action in format_.lobby_buttons or action is Action.REFRESH:
        return _brought_up_to_date(tx, caller, round_)
    if action in format_.result_buttons and not _is_theirs(round_, caller):
        raise refusals.NotYourRound
    if action in format_.result_buttons and round_.status is Status.FINISHED:
        bets = [pressed.bet] if isinstance(pressed, RoundBet) else []
        return format_.result_buttons[action](tx, caller, round_, *bets)
    raise refusals.UnknownButton


def late_view(tx: Tx, caller: Caller, round_: Round, step: int) -> RoundView | None:
    """Returns None for a button that is still good, and else what its message should now show."""
    if not _is_theirs(round_, caller):
        raise refusals.NotYourRound
    if round_.status is Status.PLAYING and step <= round_.step:
        movers = [round_.seats[scene.turn or 0].user_id for scene in round_.scenes[step:-1]]
        # At a table, the others' moves leave their hand as the button's message showed it.
        is_at_a_table = format_of(round_).others_wait and not round_.is_duel
        if not movers or (is_at_a_table and caller.user_id not in movers):
            return None
    return _brought_up_to_date(tx, caller, round_)


def _brought_up_to_date(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    newest = lookup.newest_in(tx, round_, caller.message_id)
    return show(tx, newest, caller.message_id, ShowReason.LATE)


def _is_a_double_tap(caller: Caller, round_: Round, move: Move) -> bool:
    """Its first half has brought the next split hand into play, and its second has a new button.

    Stand is let through, since both hands are in view and it may well be meant for both.
    """
    if move is Move.STAND or not round_.moves or round_.moves[-1].move is not move:
        return False
    before, now = round_.scenes[-2:]
    if before.turn != now.turn or round_.mover.user_id != caller.user_id:
        return False
    hands = [[hand.in_play for hand in each.seats[now.turn or 0].hands] for each in (before, now)]
    waited = born_at(caller.interaction_id) - born_at(round_.row.posted_after or 0)
    return hands[0] != hands[1] and waited < DOUBLE_TAP_SECONDS


def _is_theirs(round_: Round, caller: Caller) -> bool:
    return format_of(round_).anyone_may_move or round_.has_seated(caller.user_id)


def _make(tx: Tx, caller: Caller, round_: Round, move: Move) -> RoundView:
    seat, game = decision_of(round_, caller)
    if seat != round_.mover:
        ahead.keep(tx, caller, round_, seat, game, move)
        messages.hand_over(tx, round_, caller)
        rounds.save_progress(tx.db, round_.row)
        return show(tx, round_, caller.message_id, ShowReason.SEATS)
    if format_of(round_).anyone_may_move:
        seats.admit(tx, round_, seats.request_of(tx, caller), Purpose.TAKE_PART)
    if move not in game.legal_moves:
        raise refusals.MoveNotAllowed(move, round_.offered, round_.rules.game)
    round_.play(move, seats.moves_open_to(tx, seat, game))
    if cost := game.cost(move):
        left = seats.admit(tx, round_, seats.request_of(tx, caller, cost), Purpose.RAISE)
        if left is None:
            raise refusals.CannotAfford(move, cost, seat.balance or 0)
        round_.note_balance(seat, left)
    return _advance_and_show(tx, caller, round_, game.turn)


def decision_of(round_: Round, caller: Caller) -> tuple[Seat, Game]:
    """The seat that they decide for, and the game as it is, or will be, on its turn."""
    if round_.status is Status.WAITING:
        raise refusals.NotDealtYet
    if not format_of(round_).multiplayer or round_.mover.user_id == caller.user_id:
        return round_.mover, round_.game
    seat, game = round_.seat_of(caller.user_id), round_.waiting().get(caller.user_id)
    if seat is None or game is None:
        raise refusals.NotYourTurn(round_.mover.user_id)
    return seat, game


def deal_to_seats(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    seats.check_before_the_deal(tx, lobby, caller)
    return deal(tx, caller, lobby)


def deal(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    """Deal a round that has waited in its lobby, with the caller's interaction as the salt."""
    lobby.deal(caller.interaction_id)
    return _advance_and_show(tx, caller, lobby, None)


def carry_on(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    """Go on with a round in which the moves of the player on turn have just become automatic."""
    return _advance_and_show(tx, caller, round_, round_.game.turn)


def play_for_them(tx: Tx, round_: Round, *, cut_short: bool = False) -> int | None:
    """Play out the turn, every hand of it. Returns the member to ping next, if there is one."""
    turn = round_.game.turn
    while round_.game.turn == turn:
        round_.play(round_.game.passive_move, timed_out=not cut_short, cut_short=cut_short)
    return _advance(tx, round_, turn, shown_to=None)


def _advance_and_show(tx: Tx, caller: Caller, round_: Round, turn_before: int | None) -> RoundView:
    ping = _advance(tx, round_, turn_before, caller)
    return show(tx, round_, caller.message_id, ping=ping)


def _advance(tx: Tx, round_: Round, turn_before: int | None, shown_to: Caller | None) -> int | None:
    lifecycle.play_automatic_moves(tx, round_)
    new_turn = round_.game.turn not in (None, turn_before)
    lifecycle.save(tx, round_, shown_to, new_turn=new_turn)
    return messages.mover_to_ping(tx, round_) if new_turn else None
