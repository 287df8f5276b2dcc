"""The buttons that a round offers."""

from bot.engine import Move
from bot.model.buttons import Action, Press
from bot.model.marking import marked
from bot.model.rounds import RoundView
from bot.text.message import Button, Tone
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES

_LABELS = MOVE_NAMES | {
    Action.HINT: marked("Hint"),
    Action.PLAY_AGAIN: marked("Play again"),
    Action.ACCEPT: marked("Accept"),
    Action.DECLINE: marked("Decline"),
    Action.REMATCH: marked("Rematch"),
    Action.JOIN: marked("Join"),
    Action.LEAVE: marked("Leave"),
    Action.START: marked("Start"),
    Action.TRY_CASINO: marked("Try real blackjack"),
    Action.NEXT_TABLE: marked("Play again"),
}
_MAIN = {Move.HIT, Move.STAND, Action.ACCEPT, Action.JOIN, Action.START, Action.TRY_CASINO}


def buttons_for(reader: Reader, view: RoundView) -> tuple[Button, ...]:
    return tuple(
        Button(
            reader.say(_LABELS[action]),
            Press(view.id, view.step, action),
            Tone.MAIN if action in _MAIN else Tone.PLAIN,
        )
        for action in view.offers
    )
