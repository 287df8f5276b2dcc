"""What each button does, found by its id alone, so that it works after any restart."""

from functools import partial
from typing import NamedTuple

from bot.app.handlers import Handler, Style, refusing
from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, Press
from bot.model.options import Role
from bot.model.standings import BOARD_ACTIONS, Ranking
from bot.service import member
from bot.service.chips import breaks, daily, standings
from bot.service.coach import hints, practice, puzzle, review
from bot.service.formats import solo, table, tournament
from bot.service.manage import erasure, managers, seasons, settings, tournaments
from bot.service.play import fairness, turns
from bot.text.messages.controls import break_message, forget_question, forgotten_message
from bot.text.messages.help import help_message
from bot.text.messages.hints import hint_message
from bot.text.messages.history import history_message
from bot.text.messages.managers import erased_message, ledger_message, season_message
from bot.text.messages.proofs import proof_message
from bot.text.messages.reviews import review_message
from bot.text.messages.settings import settings_message
from bot.text.messages.standings import leaderboard_message
from bot.text.messages.tournaments import board_message, progress_message
from bot.text.messages.training import drill_message, puzzle_message
from bot.text.messages.wallets import daily_message

_EDIT, _PRIVATE = Style.EDIT, Style.PRIVATE


class _Button(NamedTuple):
    """A handler, and the parameter that each number in the button's id is passed as."""

    handler: Handler
    subject: str | None = None
    step: str | None = None
    amount: str | None = None


def _board_page(by: Ranking) -> _Button:
    use_case = partial(standings.leaderboard, by=by)
    handler = Handler(use_case, leaderboard_message, _EDIT, edits_a_public_message=True)
    return _Button(handler, step="page")


_NEXT_TOURNAMENT_HAND = _Button(
    Handler(tournament.bet_on_a_hand, progress_message, _EDIT), "tournament_id", "played", "bet"
)
_BUTTONS: dict[Move | Action, _Button] = {
    Action.DEAL_FOR: _Button(
        Handler(partial(solo.deal_as_offered, format_=solo.SOLO)), "offer_id", amount="bet"
    ),
    Action.BLACKJACK_FOR: _Button(
        Handler(partial(solo.deal_as_offered, format_=solo.BLACKJACK)), "offer_id", amount="bet"
    ),
    Action.SHOW_ROUND: _Button(Handler(turns.show_current)),
    Action.LEADERBOARD: _Button(Handler(standings.leaderboard, leaderboard_message, _PRIVATE)),
    Action.JOIN_FOR: _Button(Handler(table.join_for), "offered_on", amount="bet"),
    Action.DAILY: _Button(Handler(daily.collect, daily_message)),
    Action.END_SEASON: _Button(
        Handler(seasons.confirm, season_message, locks_server=True), "guild_id", "season"
    ),
    Action.ERASE: _Button(
        Handler(erasure.confirm, erased_message, _EDIT, locks_server=True), "guild_id"
    ),
    Action.CHAMPION_ROLE: _Button(Handler(settings.confirm_role, settings_message, _EDIT)),
    Action.NO_CHAMPION_ROLE: _Button(
        Handler(partial(settings.change, champion_role=None), settings_message, _EDIT)
    ),
    Action.ENTER: _Button(Handler(tournament.play, progress_message, _PRIVATE), "tournament_id"),
    Action.STANDINGS: _Button(Handler(tournaments.standings, board_message, _PRIVATE)),
    Action.HAND_FOR: _NEXT_TOURNAMENT_HAND,
    Action.HAND_FOR_ALL: _NEXT_TOURNAMENT_HAND,
    **{action: _board_page(by) for by, action in BOARD_ACTIONS.items()},
    Action.HELP: _Button(
        Handler(member.look_up_help, help_message, _EDIT, reads_only=True), step="topic"
    ),
    Action.HINT: _Button(Handler(hints.by_button, hint_message, _EDIT), "round_id", "step"),
    Action.REVIEW: _Button(Handler(review.review, review_message, _PRIVATE), "named"),
    Action.VERIFY: _Button(Handler(fairness.prove, proof_message, _PRIVATE), "named"),
    Action.OLDER: _Button(Handler(review.page, history_message, _EDIT), "older_than"),
    Action.NEWER: _Button(Handler(review.newer_page, history_message, _EDIT), "newer_than"),
    Action.PRACTICE: _Button(Handler(practice.answer, drill_message, _EDIT), "drill_id", "choice"),
    Action.PUZZLE: _Button(Handler(puzzle.today, puzzle_message, _EDIT), "asked_on", "choice"),
    Action.ASK_TO_FORGET: _Button(Handler(member.ask_to_forget, forget_question, _PRIVATE)),
    Action.FORGET: _Button(Handler(member.forget, forgotten_message, _EDIT), "user_id"),
    Action.BREAK: _Button(Handler(breaks.confirm, break_message, _EDIT), "user_id", "days"),
    Action.LEDGER: _Button(
        Handler(managers.turn_ledger, ledger_message, _EDIT), "user_id", amount="page"
    ),
}

_UNKNOWN = refusing(refusals.UnknownButton)
# Any other action is one of a round's, and edits its message.
_IN_PLACE = Handler(turns.press, style=_EDIT)
# What opens a round for several players is a new message: the others have yet to read the last
# result, and Discord notifies nobody of an edit.
_IN_A_NEW_MESSAGE = Handler(turns.press)
_OPENS_A_MESSAGE = (Action.REMATCH, Action.REOPEN_TABLE, Action.TRY_CASINO)


def route(pressed: Press | None) -> tuple[Handler, dict[str, object]]:
    """Returns the button's handler, and the arguments for its use case."""
    if pressed is None:
        return _UNKNOWN, {}
    if pressed.action not in _BUTTONS:
        handler = _IN_A_NEW_MESSAGE if pressed.action in _OPENS_A_MESSAGE else _IN_PLACE
        return handler, {"pressed": pressed}
    handler, *names = _BUTTONS[pressed.action]
    if pressed.action is Action.CHAMPION_ROLE:  # The front end looks a role up afresh.
        return handler, {"role": Role(pressed.subject)}
    numbers = zip(names, (pressed.subject, pressed.step, pressed.amount), strict=True)
    return handler, {name: number for name, number in numbers if name}
