"""The handler of each button, found by its id alone, so that it works after any restart."""

from bot.app.handlers import Handler, Style, refusing
from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, Press
from bot.service.admin import help as help_topics
from bot.service.admin import retention
from bot.service.coach import hints, history, practice, puzzle, review
from bot.service.community import erasure, seasons, tournaments
from bot.service.economy import chips, standings
from bot.service.formats import dealing, tables, tournament_hands
from bot.service.rounds import presses, verify
from bot.text.messages.admin import forgotten_message
from bot.text.messages.help import help_message
from bot.text.messages.hints import hint_message
from bot.text.messages.history import history_message
from bot.text.messages.managers import erased_message, season_message
from bot.text.messages.proofs import proof_message
from bot.text.messages.reviews import review_message
from bot.text.messages.standings import daily_message, leaderboard_message
from bot.text.messages.tournaments import board_message, progress_message
from bot.text.messages.training import drill_message, puzzle_message

_UNKNOWN = refusing(refusals.UnknownButton)
_IN_PLACE = Handler(presses.press, style=Style.EDIT)
# What opens a round for several players is a new message: the others have yet to read the last
# result, and Discord notifies nobody of an edit.
_IN_A_NEW_MESSAGE = Handler(presses.press)
_NEXT_TOURNAMENT_HAND = Handler(tournament_hands.bet_on_a_hand, progress_message, Style.EDIT)
_ANOTHER_PAGE = Handler(
    standings.turn_page, leaderboard_message, Style.EDIT, edits_a_public_message=True
)

_OTHER_ROUNDS = Handler(history.page, history_message, Style.EDIT)

# Any other action is one of a round's, and edits its message.
_HANDLERS: dict[Move | Action, Handler] = {
    Action.REMATCH: _IN_A_NEW_MESSAGE,
    Action.REOPEN_TABLE: _IN_A_NEW_MESSAGE,
    Action.TRY_CASINO: _IN_A_NEW_MESSAGE,
    Action.DEAL_FOR: Handler(dealing.deal_instead),
    Action.JOIN_FOR: Handler(tables.join_for),
    Action.DAILY: Handler(chips.daily, daily_message),
    Action.END_SEASON: Handler(seasons.confirm, season_message, locks_server=True),
    Action.ERASE: Handler(erasure.confirm, erased_message, Style.EDIT, locks_server=True),
    Action.ENTER: Handler(tournament_hands.enter, progress_message, Style.PRIVATE),
    Action.STANDINGS: Handler(tournaments.standings, board_message, Style.PRIVATE),
    Action.HAND_FOR: _NEXT_TOURNAMENT_HAND,
    Action.HAND_FOR_ALL: _NEXT_TOURNAMENT_HAND,
    Action.BY_CHIPS: _ANOTHER_PAGE,
    Action.BY_WINS: _ANOTHER_PAGE,
    Action.BY_WEEK: _ANOTHER_PAGE,
    Action.HELP: Handler(help_topics.look_up, help_message, Style.EDIT, reads_only=True),
    Action.HINT: Handler(hints.by_button, hint_message, Style.EDIT),
    Action.REVIEW: Handler(review.by_button, review_message, Style.PRIVATE),
    Action.VERIFY: Handler(verify.by_button, proof_message, Style.PRIVATE),
    Action.OLDER: _OTHER_ROUNDS,
    Action.NEWER: _OTHER_ROUNDS,
    Action.PRACTICE: Handler(practice.answer, drill_message, Style.EDIT),
    Action.PUZZLE: Handler(puzzle.today, puzzle_message, Style.EDIT),
    Action.FORGET: Handler(retention.forget, forgotten_message, Style.EDIT),
}


def handler_of(pressed: Press | None) -> Handler:
    return _UNKNOWN if pressed is None else _HANDLERS.get(pressed.action, _IN_PLACE)
