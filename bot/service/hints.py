"""Who may have a hint, and about which position."""

from dataclasses import replace

from bot.engine.game import Position
from bot.service import moves, refusals, settings
from bot.service.context import Caller, Tx
from bot.service.round import Note, Round, Shown


def by_command(tx: Tx, caller: Caller) -> Position:
    return _position(tx, caller, moves.current_round(tx, caller))


def by_button(tx: Tx, caller: Caller, round_id: int, position: int) -> Position | Shown:
    round_ = moves.pressed_round(tx, caller, round_id)
    if moves.is_late(round_, position):
        return Shown(round_, Note.LATE)
    return _position(tx, caller, round_)


def _position(tx: Tx, caller: Caller, round_: Round) -> Position:
    if not settings.in_force(tx, caller).hints:
        raise refusals.HintsOff
    moves.require_turn(round_, caller)
    return replace(round_.game.position(), moves=round_.offered)
