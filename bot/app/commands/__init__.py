"""The slash commands. Each is one declaration: its use case, its words and its options."""

from bot.app.commands import controls, learning, managing, playing

COMMANDS = (*playing.COMMANDS, *learning.COMMANDS, *controls.COMMANDS, *managing.COMMANDS)
GROUPS = managing.GROUPS
