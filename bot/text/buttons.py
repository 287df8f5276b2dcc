"""The buttons that a round offers."""

from bot.engine import Move
from bot.service.round import Kind, Round, Status
from bot.text.message import Action, Button, Press, Tone
from bot.text.words import MOVE_NAMES

_Offer = tuple[str, Move | Action]

_BEFORE_THE_DEAL: dict[Kind, list[_Offer]] = {
    Kind.DUEL: [("Accept", Action.ACCEPT), ("Decline", Action.DECLINE)],
    Kind.TABLE: [("Join", Action.JOIN), ("Leave", Action.LEAVE), ("Start", Action.START)],
}
_AT_THE_END: dict[Kind, _Offer] = {
    Kind.SOLO: ("Play again", Action.PLAY_AGAIN),
    Kind.SHARED: ("Play again", Action.PLAY_AGAIN),
    Kind.DUEL: ("Rematch", Action.REMATCH),
    Kind.TABLE: ("Play again", Action.NEXT_TABLE),
}
_MAIN = {Move.HIT, Move.STAND, Action.ACCEPT, Action.JOIN, Action.START}


def buttons_for(round_: Round) -> tuple[Button, ...]:
    return tuple(
        Button(
            label,
            Press(round_.id, round_.position, action),
            Tone.MAIN if action in _MAIN else Tone.PLAIN,
        )
        for label, action in _offers(round_)
    )


def _offers(round_: Round) -> list[_Offer]:
    match round_.status:
        case Status.WAITING:
            return _BEFORE_THE_DEAL[round_.kind]
        case Status.PLAYING:
            moves: list[_Offer] = [(MOVE_NAMES[move], move) for move in round_.offered]
            return [*moves, ("Hint", Action.HINT)] if round_.row.hints else moves
        case Status.FINISHED:
            return [_AT_THE_END[round_.kind]]
        case _:
            return []
