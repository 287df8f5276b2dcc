"""/settings."""

from collections.abc import Iterator

from bot.model.buttons import Action, Press
from bot.model.settings import DECLARED, SettingsView
from bot.text.markup import block
from bot.text.message import Button, Message
from bot.text.messages.champions import role_lines
from bot.text.reader import Reader
from bot.text.words import setting_value


def settings_message(reader: Reader, view: SettingsView) -> Message:
    if view.changed:
        heading = reader.say("Saved. Open rounds keep the rules that they were dealt with.")
    else:
        heading = reader.say(
            "These are this server's settings. To change one, add it to the command, "
            "like `/settings decks:2`."
        )
    values = {name: setting_value(reader, getattr(view.settings, name)) for name in DECLARED}
    values["champion_role"] = setting_value(reader, bool(view.settings.champion_role))
    if reader.in_columns:
        table = block(f"{name:<19}: {value}" for name, value in values.items())
    else:
        table = "\n".join(f"`{name}` {value}" for name, value in values.items())
    content = "\n".join([heading, *_warning(reader, view), table, *role_lines(reader, view)])
    stop = Button(reader.say("Stop giving the role"), Press(0, 0, Action.NO_CHAMPION_ROLE))
    return Message(content, (stop,) if view.settings.champion_role else (), private=True)


def _warning(reader: Reader, view: SettingsView) -> Iterator[str]:
    if view.players_edge is not None:
        yield "⚠️ " + reader.say(
            "**These casino rules give players an edge** of {edge} if they follow `/chart`, so "
            "their chips will keep growing. Set `decks:2` or `blackjack_pays:6:5` to give the "
            "edge back to the house.",
            edge=reader.percent(view.players_edge, 2),
        )
