"""/history."""

from collections.abc import Iterator

from bot.model.buttons import Action, PastRoundPress
from bot.model.coaching import History, PastRound
from bot.model.languages import translatable
from bot.model.scene import HandScene
from bot.model.times import HISTORY_DAYS
from bot.text.layouts.headlines import MARKS
from bot.text.markup import bold, relative_time, small
from bot.text.message import Button, Message
from bot.text.reader import Reader
from bot.text.words import OUTCOME_NAMES, game_title, hand_total

# By format. Any other round goes by its game's name.
_KINDS = {
    "shared": translatable("The channel's round"),
    "table": translatable("Table"),
    "match": translatable("Match"),
    "later-hand": translatable("Match"),
    "tournament": translatable("Tournament"),
}


def history_message(reader: Reader, history: History) -> Message:
    if not history.rounds:
        nothing = reader.say(
            "You have not finished a round here in the last {days} days. `/blackjack` starts one.",
            days=HISTORY_DAYS,
        )
        return Message(nothing)
    lines = [bold(reader.say("Your recent rounds"))]
    for number, past in enumerate(history.rounds, start=1):
        lines += _entry(reader, number, past)
    return Message("\n".join(lines), tuple(_buttons(reader, history)))


def _entry(reader: Reader, number: int, past: PastRound) -> list[str]:
    assert past.own.result is not None
    outcome, net = past.own.result
    hands = " / ".join(_total(reader, hand) for hand in past.own.hands)
    totals = reader.say("{hand} against {total}", hand=hands, total=_total(reader, past.rival))
    chips = f" {bold(reader.signed(net))}" if net else ""
    facts = [
        reader.say(_KINDS[past.kind]) if past.kind in _KINDS else game_title(reader, past.game)
    ]
    if past.match_net:
        facts[0] += f" {bold(reader.signed(past.match_net))}"
    if past.own.insured:
        facts.append(reader.say("insured"))
    if past.had_a_mistake:
        facts.append("⚠️ " + reader.say("had a mistake"))
    return [
        f"**{number}.** {MARKS[outcome]} {reader.say(OUTCOME_NAMES[outcome])}{chips} · {totals}",
        small(" · ".join([*facts, relative_time(past.ended_at)])),
    ]


def _total(reader: Reader, hand: HandScene) -> str:
    return hand_total(reader, hand._replace(soft=False))


def _buttons(reader: Reader, history: History) -> Iterator[Button]:
    for number, past in enumerate(history.rounds, start=1):
        review = reader.say("Review {number}", number=number)
        yield Button(review, PastRoundPress(Action.REVIEW, past.id), row=0)
        verify = reader.say("Verify {number}", number=number)
        yield Button(verify, PastRoundPress(Action.VERIFY, past.id), row=1)
    if history.has_newer:
        yield Button(reader.say("Newer"), PastRoundPress(Action.NEWER, history.rounds[0].id), row=2)
    if history.has_older:
        yield Button(
            reader.say("Older"), PastRoundPress(Action.OLDER, history.rounds[-1].id), row=2
        )
