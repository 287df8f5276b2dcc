"""The coach, training, and looking back at rounds."""

from bot.app.commands import practice
from bot.app.handlers import Command, Handler, Style
from bot.model.options import Option
from bot.service.coach import hints, past_rounds, puzzle, review
from bot.service.play import fairness
from bot.text.messages.chart import chart_message
from bot.text.messages.hints import hint_message
from bot.text.messages.history import history_message
from bot.text.messages.proofs import proof_message
from bot.text.messages.reviews import review_message
from bot.text.messages.training import puzzle_message

# Text, because Discord's integers stop at 2^53 and a round's id does not.
_ROUND = Option(
    "round",
    "A round's id, from its Review. Leave it out for your last round",
    str,
    parameter="round_id",
)


COMMANDS = (
    Command(
        "hint",
        "See the best move for your hand, and why",
        Handler(hints.by_command, hint_message, Style.PRIVATE),
    ),
    Command(
        "review",
        "Go through a finished round, and tell bad luck from bad play",
        Handler(review.review, review_message, Style.PRIVATE),
        (_ROUND,),
    ),
    Command(
        "verify",
        "Check that your last round was dealt fairly, and get the hash for the next one",
        Handler(fairness.prove, proof_message, Style.PRIVATE),
        (_ROUND,),
    ),
    Command(
        "history",
        "See your recent rounds, and review or verify any of them",
        Handler(past_rounds.page, history_message, Style.PRIVATE),
    ),
    Command(
        "chart",
        "Show the basic-strategy chart and the house edge for this server's casino rules",
        Handler(hints.chart, chart_message, Style.PRIVATE),
    ),
    Command(
        "practice",
        "Practice casino hands in private, with no chips at risk",
        Handler(practice.begin, practice.words, Style.PRIVATE),
        (Option("topic", "Which hands to practice; all if left out", practice.TOPICS),),
    ),
    Command(
        "puzzle",
        "Try today's tricky hand, which is the same for everyone",
        Handler(puzzle.today, puzzle_message, Style.PRIVATE),
    ),
)
