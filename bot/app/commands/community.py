"""/manage and /tournament."""

from collections.abc import Callable

from bot.app.handlers import Command, Group, Handler, Style
from bot.model.marking import marked
from bot.model.options import Option, User
from bot.service.community import erasure, managers, reports, seasons, tournaments
from bot.service.formats import tournament_hands
from bot.text.messages import managers as words
from bot.text.messages.tournaments import board_message, progress_message

_MEMBER = Option("member", marked("Which member"), User, required=True)
_CHIPS = Option("chips", marked("How many chips"), int, required=True)


def _act(name: str, description: str, use_case: Callable[..., object], *options: Option) -> Command:
    handler = Handler(use_case, words.done_message, Style.PRIVATE)
    return Command(f"manage {name}", description, handler, options)


GROUPS = (
    Group("manage", marked("Run blackjack in this server"), for_managers=True),
    Group("tournament", marked("So many hands each; the highest stack wins")),
)
COMMANDS = (
    _act("give", marked("Give a member chips"), managers.give, _MEMBER, _CHIPS),
    _act("take", marked("Take chips from a member, down to zero"), managers.take, _MEMBER, _CHIPS),
    _act("ban", marked("Bar a member from new rounds and the boards"), managers.ban, _MEMBER),
    _act("unban", marked("Let a member play again"), managers.unban, _MEMBER),
    _act("close", marked("End this channel's table, duels and shared round"), managers.close),
    Command(
        "manage ledger",
        marked("Show where a member's chips came from, or what managers have done"),
        Handler(managers.ledger, words.ledger_message, Style.PRIVATE),
        (Option("member", marked("Whose chips; managers' acts if left out"), User),),
    ),
    Command(
        "manage usage",
        marked("Show players and rounds by day"),
        Handler(reports.usage, words.usage_message, Style.PRIVATE),
    ),
    Command(
        "manage export",
        marked("Get the standings as a CSV file"),
        Handler(reports.export, words.export_message, Style.PRIVATE),
    ),
    Command(
        "manage season",
        marked("End the season: keep its top ten, and begin every wallet again"),
        Handler(seasons.ask, words.season_question, Style.PRIVATE),
    ),
    Command(
        "manage erase",
        marked("Delete all that the bot stores about this server"),
        Handler(erasure.ask, words.erase_question, Style.PRIVATE),
    ),
    Command(
        "tournament start",
        marked("Managers: start a tournament, and post its board here"),
        Handler(tournaments.start, board_message, locks_server=True),
        (
            Option("hands", marked("Hands for each entrant, 5 to 100; 20 if left out"), int),
            Option("minutes", marked("How long it runs, up to a week; 60 if left out"), int),
            Option("prize", marked("Chips for the winner; none if left out"), int),
        ),
    ),
    Command(
        "tournament play",
        marked("Enter the tournament, or play your next hand"),
        Handler(tournament_hands.play, progress_message, Style.PRIVATE),
        (Option("bet", marked("Tournament chips to stake: 50, half or all"), str),),
    ),
    Command(
        "tournament standings",
        marked("Show the stacks, and the hands that are left"),
        Handler(tournaments.standings, board_message),
    ),
    Command(
        "tournament cancel",
        marked("Managers: end the tournament with no prize"),
        Handler(tournaments.cancel, board_message, locks_server=True),
    ),
)
