"""A press of a round's button. Whether it is still good is decided here, for every format."""

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, Press
from bot.model.rounds import RoundView, ShowReason, Status
from bot.service.context import Caller, Tx
from bot.service.rounds import lookup, moves
from bot.service.rounds.round import Round


def press(tx: Tx, caller: Caller, pressed: Press) -> RoundView:
    round_ = lookup.here(tx, caller, pressed.subject)
    action = pressed.action
    if isinstance(action, Move):
        return late_view(tx, caller, round_, pressed) or moves.make(tx, caller, round_, action)
    if action in round_.format.anytime_buttons:
        return round_.format.anytime_buttons[action](tx, caller, round_)
    if action in round_.format.lobby_buttons:
        return _in_lobby(tx, caller, round_, action)
    if action in round_.format.result_buttons:
        return _on_result(tx, caller, round_, action, pressed.amount)
    raise refusals.UnknownButton


def late_view(tx: Tx, caller: Caller, round_: Round, pressed: Press) -> RoundView | None:
    """None if the button is for the current step; otherwise what its message should now show."""
    if not round_.admits(caller.user_id):
        raise refusals.NotYourRound
    if round_.status is Status.PLAYING and round_.step == pressed.step:
        return None
    return lookup.newest_in(tx, round_, caller.message_id).view(ShowReason.LATE)


def _in_lobby(tx: Tx, caller: Caller, round_: Round, action: Action) -> RoundView:
    if round_.status is Status.WAITING:
        return round_.format.lobby_buttons[action](tx, caller, round_)
    refusal = round_.format.latecomer_refusals.get(round_.status)
    if refusal is not None and not round_.admits(caller.user_id):
        raise refusal
    return round_.view(ShowReason.LATE)


def _on_result(
    tx: Tx, caller: Caller, round_: Round, action: Action, amount: int | None
) -> RoundView:
    if not round_.admits(caller.user_id):
        raise round_.format.outsider_refusal
    if round_.status is not Status.FINISHED:
        raise refusals.UnknownButton
    amounts = [] if amount is None else [amount]
    return round_.format.result_buttons[action](tx, caller, round_, *amounts)
