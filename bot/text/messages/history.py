"""/history."""

from collections.abc import Iterator

from bot.model.buttons import Action, Press
from bot.model.coaching import History, PastRound
from bot.model.times import HISTORY_DAYS
from bot.text.layouts.headlines import MARKS
from bot.text.markup import bold, countdown, small
from bot.text.message import Button, Message
from bot.text.reader import Reader
from bot.text.words import OUTCOME_NAMES, game_title


def history_message(reader: Reader, history: History) -> Message:
    if not history.rounds:
        nothing = reader.say(
            "You have finished no round here in the last {days} days. `/deal` starts one.",
            days=HISTORY_DAYS,
        )
        return Message(nothing)
    lines = [bold(reader.say("Your recent rounds"))]
    for number, past in enumerate(history.rounds, start=1):
        lines += _entry(reader, number, past)
    return Message("\n".join(lines), tuple(_buttons(reader, history)))


def _entry(reader: Reader, number: int, past: PastRound) -> list[str]:
    outcome, net = past.result
    totals = reader.say(
        "{hand} against {total}", hand=", ".join(map(str, past.totals)), total=past.rival_total
    )
    chips = f" {bold(reader.signed(net))}" if net else ""
    kind = game_title(reader, past.game)
    if past.in_tournament:
        kind = reader.say("Tournament")
    elif past.by_channel:
        kind = reader.say("The channel's round")
    return [
        f"**{number}.** {MARKS[outcome]} {reader.say(OUTCOME_NAMES[outcome])}{chips} · {totals}",
        small(f"{kind} · {countdown(past.ended_at)}"),
    ]


def _buttons(reader: Reader, history: History) -> Iterator[Button]:
    for number, past in enumerate(history.rounds, start=1):
        review = reader.say("Review {number}", number=number)
        yield Button(review, Press(past.id, 0, Action.REVIEW), row=0)
        verify = reader.say("Verify {number}", number=number)
        yield Button(verify, Press(past.id, 0, Action.VERIFY), row=1)
    if history.has_newer:
        yield Button(reader.say("Newer"), Press(history.rounds[0].id, 0, Action.NEWER), row=2)
    if history.has_older:
        yield Button(reader.say("Older"), Press(history.rounds[-1].id, 0, Action.OLDER), row=2)
