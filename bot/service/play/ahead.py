"""Choosing ahead: at a table, a move that comes before its turn is kept until then."""

from bot.engine import Game, Move
from bot.model import refusals
from bot.model.rounds import Seat
from bot.service.context import Caller, Tx
from bot.service.play import seats
from bot.service.play.round import Round
from bot.service.play.seats import Purpose, SeatRequest
from bot.store import rounds


def keep(tx: Tx, caller: Caller, round_: Round, seat: Seat, game: Game, move: Move) -> None:
    """`game` is as it would be on their turn. Nothing is staked until then."""
    affordable = game.affordable_moves(seat.balance or 0)
    if move not in game.legal_moves:
        raise refusals.MoveNotAllowed(move, affordable, round_.rules.game)
    if game.cost(move) and tx.break_ends_at(caller.user_id):
        raise refusals.NoRaiseOnABreak
    if move not in affordable:
        raise refusals.CannotAfford(move, game.cost(move), seat.balance or 0)
    _save(tx, round_, seat._replace(ahead=move))


def drop(tx: Tx, round_: Round, user_id: int) -> None:
    if (seat := round_.seat_of(user_id)) and seat.ahead:
        _save(tx, round_, seat._replace(ahead=None))


def make(tx: Tx, round_: Round) -> bool:
    """Make the move that the player on turn has chosen. Returns False if they must be asked."""
    chosen, hinted = round_.mover.ahead, round_.mover.hinted
    if chosen or hinted:
        _save(tx, round_, round_.mover._replace(ahead=None, hinted=0))
    if hinted:
        round_.row.hinted_step = round_.step
        rounds.note_hint(tx.db, round_.id, round_.step)
    if chosen is None:
        return False
    move, seat, game = Move(chosen), round_.mover, round_.game
    open_to_them = seats.moves_open_to(tx, seat, game)
    if move not in open_to_them:  # They may have staked their chips elsewhere, or taken a break.
        return False
    left = None
    if cost := game.cost(move):
        left = seats.admit(tx, round_, SeatRequest(seat.user_id, cost), Purpose.RAISE)
        if left is None:
            return False
    round_.play(move, open_to_them)
    if left is not None:
        round_.note_balance(seat, left)
    return True


def _save(tx: Tx, round_: Round, seat: Seat) -> None:
    round_.seats[:] = [seat if each.number == seat.number else each for each in round_.seats]
    rounds.save_ahead(tx.db, round_.id, seat)
