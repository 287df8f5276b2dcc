"""Making a move. A slash command, its button and a timeout all end in `_advance`."""

from bot.engine import Move
from bot.service import chips, lifecycle, refusals
from bot.service.context import Caller, Tx
from bot.service.round import Kind, Note, Round, Shown, Status


def by_command(tx: Tx, caller: Caller, move: Move) -> Shown:
    return _make(tx, caller, current_round(tx, caller), move)


def by_button(tx: Tx, caller: Caller, round_id: int, position: int, move: Move) -> Shown:
    round_ = pressed_round(tx, caller, round_id)
    if is_late(round_, position):
        return Shown(round_, Note.LATE)
    return _make(tx, caller, round_, move)


def by_timeout(tx: Tx, round_: Round) -> Shown:
    """Play out the turn of a player who has gone quiet, every hand of it."""
    turn = round_.game.turn
    while round_.game.turn == turn:
        round_.play(round_.game.passive_move, timed_out=True)
    return _advance(tx, round_, turn, caller=None)


def current_round(tx: Tx, caller: Caller) -> Round:
    """The member's own round in this channel, or else the one that the channel shares."""
    round_ = lifecycle.own_round(tx, caller.user_id, caller.channel_id)
    round_ = round_ or lifecycle.channel_round(tx, caller.channel_id, Kind.SHARED)
    if round_ is None:
        raise refusals.NoRound
    return round_


def pressed_round(tx: Tx, caller: Caller, round_id: int) -> Round:
    round_ = lifecycle.round_here(tx, caller, round_id)
    if not round_.admits(caller.user_id):
        raise refusals.NotYourRound
    return round_


def is_late(round_: Round, position: int) -> bool:
    return round_.status is not Status.PLAYING or round_.position != position


def require_turn(round_: Round, caller: Caller) -> None:
    if round_.status is Status.WAITING:
        raise refusals.NotDealtYet
    if round_.multiplayer and round_.mover.user_id != caller.user_id:
        raise refusals.NotYourTurn(round_.mover.user_id)


def _make(tx: Tx, caller: Caller, round_: Round, move: Move) -> Shown:
    require_turn(round_, caller)
    game, seat = round_.game, round_.mover
    if move not in game.legal_moves:
        raise refusals.MoveNotAllowed(move, round_.offered, round_.rules.game)
    round_.play(move)
    if cost := game.cost(move):
        left = chips.stake(tx, caller.owner, round_.id, cost)
        if left is None:
            raise refusals.CannotAfford(move, cost, seat.balance or 0)
        seat.balance = left
    return _advance(tx, round_, game.turn, caller)


def _advance(tx: Tx, round_: Round, turn_before: int | None, caller: Caller | None) -> Shown:
    lifecycle.save(tx, round_, caller)
    turn_passed = round_.game.turn not in (None, turn_before)
    return Shown(round_, notify=round_.mover.user_id if turn_passed else None)


def deal_to_seats(tx: Tx, caller: Caller, round_: Round) -> Shown:
    """Deal a challenge or a table, with the caller's interaction as the salt."""
    round_.deal(caller.interaction_id)
    return _advance(tx, round_, None, caller)
