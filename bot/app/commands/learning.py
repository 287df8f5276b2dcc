"""The coach, training, and looking back at rounds."""

from bot.app.handlers import Command, Handler, Style
from bot.model.marking import marked
from bot.model.options import Option
from bot.model.training import Topic
from bot.service.coach import charts, hints, history, practice, puzzle, review
from bot.service.rounds import verify
from bot.text.messages.chart import chart_message
from bot.text.messages.hints import hint_message
from bot.text.messages.history import history_message
from bot.text.messages.proofs import proof_message
from bot.text.messages.reviews import review_message
from bot.text.messages.training import drill_message, puzzle_message

# Text, because Discord's integers stop at 2^53 and a round's id does not.
_ROUND = Option(
    "round",
    marked("The id at the foot of a round's message; your last finished round if left out"),
    str,
    parameter="typed_id",
)


COMMANDS = (
    Command(
        "hint",
        marked("Get the best move now, the reason, and the exact odds of each"),
        Handler(hints.by_command, hint_message, Style.PRIVATE),
    ),
    Command(
        "review",
        marked("Go through a finished round, and tell bad luck from bad play"),
        Handler(review.review, review_message, Style.PRIVATE),
        (_ROUND,),
    ),
    Command(
        "verify",
        marked("Check that a round was dealt fairly, and get the commitment of your next"),
        Handler(verify.prove, proof_message, Style.PRIVATE),
        (_ROUND,),
    ),
    Command(
        "history",
        marked("Page through your recent rounds, and review or verify any of them"),
        Handler(history.page, history_message, Style.PRIVATE),
    ),
    Command(
        "chart",
        marked("Show the basic-strategy chart and the house edge for this server's casino rules"),
        Handler(charts.chart, chart_message, Style.PRIVATE),
    ),
    Command(
        "practice",
        marked("Drill casino decisions in private, one tap each"),
        Handler(practice.begin, drill_message, Style.PRIVATE),
        (Option("topic", marked("Which hands to drill; all if left out"), tuple(Topic)),),
    ),
    Command(
        "puzzle",
        marked("Try today's hard position, the same for everyone"),
        Handler(puzzle.today, puzzle_message, Style.PRIVATE),
    ),
)
