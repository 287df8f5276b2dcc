import inspect

import pytest

from bot.app import buttons
from bot.app.commands import COMMANDS
from bot.engine import GameName, odds, play
from bot.model import scene
from bot.model.buttons import Press
from bot.text.layouts.exact.message import NARRATORS
from bot.text.pictures import seating
from bot.text.words import GAME_NAMES


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_a_use_case_takes_its_commands_options_and_needs_only_the_required(command):
    signature = inspect.signature(command.handler.use_case)
    for options in (command.options, [each for each in command.options if each.required]):
        names = [each.parameter or each.name for each in options]
        assert signature.bind("tx", "caller", **dict.fromkeys(names))


@pytest.mark.parametrize(
    "table",
    [play._GAMES, odds._ADVISERS, scene._DESCRIBERS, NARRATORS, GAME_NAMES, seating._HEIGHTS],
)
def test_every_game_is_in_every_table_of_games(table):
    assert set(table) == set(GameName)


@pytest.mark.parametrize("action", buttons._HANDLERS)
def test_a_buttons_use_case_takes_the_numbers_of_its_id(action):
    pressed = Press.parse(f"bj:1:2:{action}") or Press.parse(f"bj:1:2:{action}:3")
    handler, arguments = buttons.route(pressed)
    assert inspect.signature(handler.use_case).bind("tx", "caller", **arguments)
