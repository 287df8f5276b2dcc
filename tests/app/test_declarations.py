import inspect

import pytest

from bot.app.commands import COMMANDS


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_a_use_case_takes_its_commands_options_and_needs_only_the_required(command):
    signature = inspect.signature(command.handler.use_case)
    for options in (command.options, [each for each in command.options if each.required]):
        names = [each.parameter or each.name for each in options]
        assert signature.bind("tx", "caller", **dict.fromkeys(names))
