"""A round as one message, in its reader's layout."""

from collections.abc import Iterable

from bot.model.layouts import Layout
from bot.model.rounds import RoundView
from bot.text.layouts import captions, compact, picture
from bot.text.layouts.exact import message as exact
from bot.text.markup import mention
from bot.text.message import MAX_LENGTH, Message, Picture, Ping
from bot.text.messages.buttons import buttons_for
from bot.text.messages.lobbies import lobby_lines
from bot.text.reader import Reader


def round_message(reader: Reader, view: RoundView, *, whole: bool = False) -> Message:
    """With `whole`, for a message that is edited from move to move."""
    drawn = None
    if not view.scenes:
        content = "\n".join([*captions.why_shown(reader, view), *lobby_lines(reader, view)])
    elif reader.layout is Layout.EXACT:
        content = _first_that_fits(exact.versions(reader, view, whole=whole))
    else:
        content = _first_that_fits(compact.versions(reader, view))
        if reader.layout is Layout.PICTURE:
            drawn = Picture(picture.drawing(view), picture.alt_text(reader, view), content)
            content = picture.caption(reader, view)
    return Message(content, buttons_for(reader, view), ping=_ping(reader, view), picture=drawn)


def _first_that_fits(versions: Iterable[str]) -> str:
    return next(text for text in versions if len(text) <= MAX_LENGTH)


def _ping(reader: Reader, view: RoundView) -> Ping | None:
    if view.ping is None:
        return None
    if view.scenes:
        return Ping(view.ping, captions.your_turn(reader, view.ping))
    return Ping(view.ping, reader.say("{who}, you are challenged.", who=mention(view.ping)))
