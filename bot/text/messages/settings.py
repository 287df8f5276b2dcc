"""/settings."""

from collections.abc import Iterator

from bot.model.buttons import STOP_GIVING_THE_ROLE, Action, RolePress
from bot.model.settings import DECLARED, SettingsView
from bot.text.markup import block, role_mention
from bot.text.message import Button, Message, Tone
from bot.text.messages.buttons import confirmation
from bot.text.messages.champions import role_lines
from bot.text.reader import Reader
from bot.text.words import setting_value


def settings_message(reader: Reader, view: SettingsView) -> Message:
    if view.role_to_confirm:
        return _role_question(reader, view, view.role_to_confirm)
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
    stop = Button(reader.say("Stop giving the role"), STOP_GIVING_THE_ROLE)
    return Message(content, (stop,) if view.settings.champion_role else (), private=True)


def _role_question(reader: Reader, view: SettingsView, role_id: int) -> Message:
    lines = [
        reader.say("**Give {role} to each season's winner?**", role=role_mention(role_id)),
        reader.say(
            "The bot found no power to moderate in this role. But it cannot check channels that it "
            "cannot see, such as staff channels, so make sure that the role opens none of those."
        ),
    ]
    if view.changed:
        lines += [reader.say("Your other changes are saved."), *_warning(reader, view)]
    return confirmation(reader, lines, RolePress(Action.CHAMPION_ROLE, role_id), Tone.MAIN)


def _warning(reader: Reader, view: SettingsView) -> Iterator[str]:
    settings = view.settings
    if settings.betting and settings.starting_chips < settings.min_bet:
        yield "⚠️ " + reader.say(
            "**A newcomer cannot bet**: they start with {chips}, and the smallest bet is {lowest}. "
            "Lower `min_bet`, or raise `starting_chips`.",
            chips=reader.chips(settings.starting_chips),
            lowest=settings.min_bet,
        )
    if view.players_edge is not None:
        yield "⚠️ " + reader.say(
            "**These casino rules give players an edge** of {edge} if they follow `/chart`, so "
            "their chips will keep growing. Set `decks:2` or `blackjack_pays:6:5` to give the "
            "edge back to the house.",
            edge=reader.percent(view.players_edge, 2),
        )
