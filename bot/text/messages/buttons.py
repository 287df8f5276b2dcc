"""The buttons that a round offers."""

from functools import lru_cache

from bot.engine import Move
from bot.model.buttons import Action, Press
from bot.model.marking import marked
from bot.text.message import Button, Tone
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES

_LABELS = MOVE_NAMES | {
    Action.HINT: marked("Hint"),
    Action.REVIEW: marked("Review"),
    Action.PLAY_AGAIN: marked("Play again"),
    Action.ACCEPT: marked("Accept"),
    Action.DECLINE: marked("Decline"),
    Action.REMATCH: marked("Rematch"),
    Action.JOIN: marked("Join"),
    Action.LEAVE: marked("Leave"),
    Action.START: marked("Start"),
    Action.TRY_CASINO: marked("Try real blackjack"),
    Action.TABLE_AGAIN: marked("Play again"),
    Action.STAY_IN: marked("Stay in"),
    Action.NEXT_HAND: marked("Next hand"),
    Action.DAILY_ON_RESULT: marked("Daily chips"),
    Action.DAILY: marked("Daily chips"),
    Action.BET: marked("Bet {amount}"),
    Action.ALL_IN: marked("All in"),
    Action.DEAL_FOR: marked("Bet {amount}"),
    Action.JOIN_FOR: marked("Join for {amount}"),
    Action.ENTER: marked("Enter"),
    Action.STANDINGS: marked("Standings"),
    Action.HAND_FOR: marked("Bet {amount}"),
    Action.HAND_FOR_ALL: marked("All in"),
    Action.REOPEN_TABLE: marked("Play again"),
}
_MAIN = {
    Move.HIT,
    Move.STAND,
    Action.ACCEPT,
    Action.START,
    Action.TRY_CASINO,
    Action.TABLE_AGAIN,
    Action.NEXT_HAND,
    Action.ENTER,
}


def buttons_for(reader: Reader, offers: tuple[Press, ...]) -> tuple[Button, ...]:
    return tuple(
        Button(_label(reader, press.action, press.amount), press, _tone(press, offers))
        for press in offers
    )


def _tone(press: Press, offers: tuple[Press, ...]) -> Tone:
    invites = press.action is Action.JOIN and press == offers[0]  # Later it is for latecomers.
    return Tone.MAIN if invites or press.action in _MAIN else Tone.PLAIN


@lru_cache(maxsize=1024)
def _label(reader: Reader, action: Move | Action, amount: int | None) -> str:
    if amount == 0 and action is Action.DEAL_FOR:  # It may follow a refused duel.
        return reader.say("Play the dealer for nothing")
    if amount == 0:
        return reader.say("Play for nothing")
    return reader.say(_LABELS[action], amount=amount)
