"""Why the bot does not start."""


class CannotStart(Exception):
    """The message is one line for the owner, naming the cause and the fix."""


class BadConfig(CannotStart):
    """A setting is missing or wrong."""
