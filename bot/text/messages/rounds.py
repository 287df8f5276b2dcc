"""A round as one message."""

from bot.model.rounds import RoundView
from bot.text.layouts import captions
from bot.text.layouts.exact import message as exact
from bot.text.markup import mention
from bot.text.message import MAX_LENGTH, Message, Ping
from bot.text.messages.buttons import buttons_for
from bot.text.messages.lobbies import lobby_lines
from bot.text.reader import Reader


def round_message(reader: Reader, view: RoundView, *, whole: bool = False) -> Message:
    """With `whole`, for a message that is edited from move to move."""
    if view.scenes:
        versions = exact.versions(reader, view, whole=whole)
        content = next(text for text in versions if len(text) <= MAX_LENGTH)
    else:
        content = "\n".join([*captions.why_shown(reader, view), *lobby_lines(reader, view)])
    return Message(content, buttons_for(reader, view), ping=_ping(reader, view))


def _ping(reader: Reader, view: RoundView) -> Ping | None:
    if view.ping is None:
        return None
    if view.scenes:
        return Ping(view.ping, captions.your_turn(reader, view.ping))
    return Ping(view.ping, reader.say("{who}, you are challenged.", who=mention(view.ping)))
