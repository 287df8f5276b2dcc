"""/settings and /forget."""

from bot.model.buttons import Action, Press
from bot.model.retention import FORGOTTEN_DAYS
from bot.model.settings import DECLARED, SettingsView
from bot.text.markup import block
from bot.text.message import Button, Message, Tone
from bot.text.reader import Reader


def forget_question(reader: Reader, user_id: int) -> Message:
    question = reader.say(
        "**Delete your rounds, chips and statistics, in every server?** It cannot be undone.\n"
        "Rounds that you played with others stay, without your name. So that this mints no chips, "
        "each balance and the day of your last `/daily` are kept for {days} days under "
        "a hash of your id: come back sooner, and you start with no more than you left with.\n"
        "To keep everything, dismiss this message.",
        days=FORGOTTEN_DAYS,
    )
    confirm = Button(reader.say("Confirm"), Press(user_id, 0, Action.FORGET), Tone.DANGER)
    return Message(question, (confirm,), private=True)


def forgotten_message(reader: Reader, _: None) -> Message:
    return Message(
        reader.say("Done. Your rounds, chips and statistics are deleted in every server.")
    )


def settings_message(reader: Reader, view: SettingsView) -> Message:
    def spelled(value: object) -> str:
        if isinstance(value, bool):
            return reader.say("on") if value else reader.say("off")
        return reader.number(value) if isinstance(value, int) else str(value)

    if view.changed:
        heading = reader.say("Saved. Open rounds keep the rules that they were dealt with.")
    else:
        heading = reader.say(
            "This server's settings. Change one by naming it, as in `/settings decks:2`."
        )
    table = block(f"{name:<19}: {spelled(getattr(view.settings, name))}" for name in DECLARED)
    return Message(f"{heading}\n{table}", private=True)
