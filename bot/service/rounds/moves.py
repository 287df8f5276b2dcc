"""Making a move. A slash command, its button and a timeout all end in `_advance`."""

from bot.engine import Move
from bot.model import refusals
from bot.model.rounds import RoundView, Status
from bot.service.context import Caller, Tx
from bot.service.rounds import lifecycle, lookup
from bot.service.rounds.round import Round
from bot.store import bans


def by_command(tx: Tx, caller: Caller, move: Move) -> RoundView:
    return make(tx, caller, lookup.current(tx, caller), move)


def answer_insurance(tx: Tx, caller: Caller, take: bool) -> RoundView:
    return by_command(tx, caller, Move.INSURE if take else Move.NO_INSURANCE)


def by_timeout(tx: Tx, round_: Round) -> RoundView:
    """Play out the turn of a player who has gone quiet, every hand of it."""
    turn = round_.game.turn
    while round_.game.turn == turn:
        round_.play(round_.game.passive_move, timed_out=True)
    return _advance(tx, round_, turn, shown_to=None)


def make(tx: Tx, caller: Caller, round_: Round, move: Move) -> RoundView:
    require_turn(round_, caller)
    if round_.format.anyone_may_move and bans.has(tx.db, caller.owner):
        raise refusals.Banned
    game, seat = round_.game, round_.mover
    if move not in game.legal_moves:
        raise refusals.MoveNotAllowed(move, round_.offered, round_.rules.game)
    round_.play(move)
    if cost := game.cost(move):
        left = round_.format.bank.stake(tx, caller.owner, round_.id, cost)
        if left is None:
            raise refusals.CannotAfford(move, cost, seat.balance or 0)
        round_.note_balance(seat, left)
    return _advance(tx, round_, game.turn, caller)


def require_turn(round_: Round, caller: Caller) -> None:
    if round_.status is Status.WAITING:
        raise refusals.NotDealtYet
    if round_.format.multiplayer and round_.mover.user_id != caller.user_id:
        raise refusals.NotYourTurn(round_.mover.user_id)


def deal_to_seats(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    """Deal a round that has waited in its lobby, with the caller's interaction as the salt."""
    round_.deal(caller.interaction_id)
    return _advance(tx, round_, None, caller)


def carry_on(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    """For when the moves of the player on turn have just become automatic."""
    return _advance(tx, round_, round_.game.turn, caller)


def _advance(tx: Tx, round_: Round, turn_before: int | None, shown_to: Caller | None) -> RoundView:
    lifecycle.play_automatic_moves(tx, round_)
    new_turn = round_.game.turn not in (None, turn_before)
    lifecycle.save(tx, round_, shown_to, new_turn=new_turn)
    ping = round_.mover.user_id if new_turn and round_.format.others_wait else None
    return round_.view(ping=ping)
