"""/settings, /manage and /tournament."""

from collections.abc import Callable

from bot.app.handlers import Command, Group, Handler, Style
from bot.model.options import Option, User
from bot.model.settings import Settings, options_of
from bot.model.tournaments import REPEAT_DAYS
from bot.service.formats import tournament
from bot.service.manage import erasure, managers, seasons, settings, tournaments
from bot.text.messages import managers as words
from bot.text.messages.export import export_message
from bot.text.messages.seasons import season_question
from bot.text.messages.settings import settings_message
from bot.text.messages.tournaments import board_message, cancel_question, progress_message

_MEMBER = Option("member", "Which member", User, required=True, parameter="user")
_CHIPS = Option("chips", "How many chips", int, required=True)


def _act(name: str, description: str, use_case: Callable[..., object], *options: Option) -> Command:
    handler = Handler(use_case, words.done_message, Style.PRIVATE)
    return Command(f"manage {name}", description, handler, options)


GROUPS = (
    Group("manage", "Run blackjack in this server", for_managers=True),
    Group("tournament", "Everyone plays the same number of hands, and the most chips wins"),
)
COMMANDS = (
    Command(
        "settings",
        "Show or change this server's rules and chips",
        Handler(settings.change, settings_message, Style.PRIVATE),
        options_of(Settings),
        server_only=True,
        for_managers=True,
    ),
    _act("give", "Give a member chips", managers.give, _MEMBER, _CHIPS),
    _act("take", "Take chips from a member, down to zero", managers.take, _MEMBER, _CHIPS),
    _act("ban", "Ban a member from new rounds and the leaderboards", managers.ban, _MEMBER),
    _act("unban", "Let a member play again", managers.unban, _MEMBER),
    _act("close", "End this channel's table, duels and shared round", managers.close),
    Command(
        "manage ledger",
        "Show where a member's chips came from, or what managers have done",
        Handler(managers.ledger, words.ledger_message, Style.PRIVATE),
        (
            Option(
                "member",
                "Whose chips to show; leave it out to see what managers have done",
                User,
                parameter="user",
            ),
            Option("page", "The page to show; the first if left out", int),
        ),
    ),
    Command(
        "manage usage",
        "Show players and rounds by day",
        Handler(managers.usage, words.usage_message, Style.PRIVATE),
    ),
    Command(
        "manage export",
        "Get the standings as a CSV file",
        Handler(managers.export, export_message, Style.PRIVATE),
    ),
    Command(
        "manage season",
        "End the season: save its top ten, and reset everyone's chips",
        Handler(seasons.ask, season_question, Style.PRIVATE),
    ),
    Command(
        "manage erase",
        "Delete everything that the bot stores about this server",
        Handler(erasure.ask, words.erase_question, Style.PRIVATE),
    ),
    Command(
        "tournament start",
        "Start a tournament in this channel",
        Handler(tournaments.start, board_message, locks_server=True),
        (
            Option("hands", "Hands for each player, 5 to 100; 20 if left out", int),
            Option("minutes", "How many minutes it runs, up to a week; 60 if left out", int),
            Option("prize", "Managers: chips for the winner; none if left out", int),
            Option(
                "repeat",
                "Managers: open it again at this time each day or week",
                tuple(REPEAT_DAYS),
            ),
        ),
    ),
    Command(
        "tournament play",
        "Enter the tournament, or play your next hand",
        Handler(tournament.play, progress_message, Style.PRIVATE),
        (Option("bet", "Your bet, from 10 to 500 tournament chips", str),),
    ),
    Command(
        "tournament standings",
        "Show everyone's tournament chips, and how many hands they have left",
        Handler(tournaments.standings, board_message),
    ),
    Command(
        "tournament cancel",
        "End a tournament with no winner, or stop it from repeating",
        Handler(tournaments.ask_to_cancel, cancel_question, Style.PRIVATE),
    ),
)
