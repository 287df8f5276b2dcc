"""The handler of each button, found by its id alone, so that it works after any restart."""

from bot.app.handlers import Handler, Style, refusing
from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, Press
from bot.service.admin import help as help_topics
from bot.service.admin import retention
from bot.service.coach import hints
from bot.service.economy import chips
from bot.service.formats import dealing, tables
from bot.service.rounds import presses
from bot.text.messages.admin import forgotten_message
from bot.text.messages.coaching import hint_message
from bot.text.messages.help import help_message
from bot.text.messages.standings import daily_message

_UNKNOWN = refusing(refusals.UnknownButton)
_IN_PLACE = Handler(presses.press, style=Style.EDIT)
# What opens a round for several players is a new message: the others have yet to read the last
# result, and Discord notifies nobody of an edit.
_IN_A_NEW_MESSAGE = Handler(presses.press)

# Any other action is one of a round's, and edits its message.
_HANDLERS: dict[Move | Action, Handler] = {
    Action.REMATCH: _IN_A_NEW_MESSAGE,
    Action.NEXT_TABLE: _IN_A_NEW_MESSAGE,
    Action.TRY_CASINO: _IN_A_NEW_MESSAGE,
    Action.DEAL: Handler(dealing.deal_instead),
    Action.JOIN_FOR: Handler(tables.join_for),
    Action.DAILY: Handler(chips.daily, daily_message),
    Action.HELP: Handler(help_topics.look_up, help_message, Style.EDIT, reads_only=True),
    Action.HINT: Handler(hints.by_button, hint_message, Style.EDIT),
    Action.FORGET: Handler(retention.forget, forgotten_message, Style.EDIT),
}


def handler_of(pressed: Press | None) -> Handler:
    return _UNKNOWN if pressed is None else _HANDLERS.get(pressed.action, _IN_PLACE)
