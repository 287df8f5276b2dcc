"""The slash commands. Each is one declaration: its use case, its words and its options."""

from bot.app.commands import community, controls, learning, playing

COMMANDS = (*playing.COMMANDS, *learning.COMMANDS, *controls.COMMANDS, *community.COMMANDS)
GROUPS = community.GROUPS
