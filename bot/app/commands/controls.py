"""Help, and what a member chooses for themselves."""

from bot.app.handlers import Command, Handler, Style
from bot.model.controls import BREAK_DAYS, Preferences
from bot.model.options import Option
from bot.model.settings import options_of
from bot.service import member
from bot.service.chips import breaks
from bot.text.messages import controls as words
from bot.text.messages.help import help_message

COMMANDS = (
    Command(
        "help",
        "Learn the games and the commands",
        Handler(member.look_up_help, help_message, Style.PRIVATE, reads_only=True),
    ),
    Command(
        "preferences",
        "Show or change your pings, challenges and layout",
        Handler(member.prefer, words.preferences_message, Style.PRIVATE),
        options_of(Preferences),
    ),
    Command(
        "break",
        "Take a break from betting for a day, a week or a month",
        Handler(breaks.ask, words.break_question, Style.PRIVATE),
        (Option("days", "How many days it lasts", BREAK_DAYS, required=True),),
    ),
    Command(
        "forget",
        "Delete everything that the bot stores about you",
        Handler(member.ask_to_forget, words.forget_question, Style.PRIVATE),
    ),
)
