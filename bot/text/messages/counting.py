"""Practice in counting, and the chart's page of indices."""

from collections.abc import Iterator
from itertools import groupby

from bot.engine import Move, Outcome
from bot.engine.chart import value_name
from bot.engine.counting import Index, Indices, hi_lo
from bot.model.buttons import SEE_INDICES, Action, AnswerPress, CountStepPress
from bot.model.counting import Answered, IndexPage, Lesson, Question, Step
from bot.model.languages import translatable
from bot.model.settings import Layout
from bot.text.layouts import compact, picture
from bot.text.layouts.headlines import MARKS
from bot.text.markup import block, bold, small
from bot.text.message import Button, Message, Tone
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES, rules_in_force

FRESH_CARDS = translatable("Rounds for chips have fresh cards, so counting gains nothing there.")
STEP_NAMES = {
    Step.VALUES: translatable("Card values"),
    Step.RUNNING_COUNT: translatable("Running count"),
    Step.TRUE_COUNT: translatable("True count"),
    Step.INDEX_PLAYS: translatable("Index plays"),
}
EXPLANATIONS = {
    Step.VALUES: translatable(
        "In the Hi-Lo count, 2 to 6 are +1, 7 to 9 are 0, and tens, faces and aces are -1. "
        "The more low cards have gone, the better the rest are for you."
    ),
    Step.RUNNING_COUNT: translatable(
        "The running count adds up every card that you have seen since the shuffle. "
        "Carry it from round to round, and count the dealer's cards too."
    ),
    Step.TRUE_COUNT: translatable(
        "The true count is the running count divided by the decks that are left. "
        "Round it down, so that +2.5 is +2 and -0.5 is -1."
    ),
    Step.INDEX_PLAYS: translatable(
        "A few hands have an index: the true count from which another move is best. "
        "Make that move at the index or above, and not below it."
    ),
}
_QUESTIONS = {
    Step.VALUES: translatable("**What do the three face-up cards count together?**"),
    Step.RUNNING_COUNT: translatable(
        "The running count was {before}. **What is it after this round?**"
    ),
    Step.TRUE_COUNT: translatable(
        "Some rounds later, the running count is {before}. Then comes this round, which leaves "
        "{decks} decks. **What is the true count now?**"
    ),
    Step.INDEX_PLAYS: translatable("Say that the true count is {count}. **Which move is best?**"),
}


def lesson_message(reader: Reader, lesson: Lesson) -> Message:
    question, step = lesson.question, lesson.question.step
    above = list(verdict(reader, lesson.last)) if lesson.last else []
    if lesson.uncounted:
        above.append(reader.say("That hand expired, so your answer did not count. Try this one."))
    above.append(heading(reader, lesson))
    if lesson.last is None or not lesson.last.right:
        explanation = reader.say(EXPLANATIONS[step])
        above.append(small(explanation) if lesson.last else explanation)
    if lesson.opening:
        above.append(small(reader.say(FRESH_CARDS)))
    above += asking(reader, question)

    def around(*cards: str) -> str:
        rules = small(rules_in_force(reader, question.scene.rules, brief=True))
        return "\n".join([*above, *cards, rules])

    buttons = tuple(_buttons(reader, lesson))
    if reader.layout is Layout.EXACT:
        return Message(around(block(plain_cards(question))), buttons)
    text = around(*compact.lone_hand(reader, question.scene))
    if reader.layout is Layout.COMPACT:
        return Message(text, buttons)
    drawn = picture.of(reader, question.scene, text, numbered=False)
    return Message(around(), buttons, picture=drawn)


def heading(reader: Reader, lesson: Lesson) -> str:
    step, (right, total) = lesson.question.step, lesson.score
    name = bold(_step_name(reader, step))
    if not total:
        return name
    return reader.say("{step} · right: {right} of {total}", step=name, right=right, total=total)


def asking(reader: Reader, question: Question) -> Iterator[str]:
    if question.shuffled:
        yield reader.say("The cut card came out. The shoe is shuffled, and the count starts at 0.")
    yield reader.say(
        _QUESTIONS[question.step],
        before=reader.signed(question.count_before),
        decks=reader.number(question.decks_left, 1),
        count=reader.signed(question.true_count),
    )


def plain_cards(question: Question) -> list[str]:
    """A round's own transcript tells of moves and winnings, which would hide the cards."""
    hand = question.scene.seats[0].hands[0].cards
    dealer = question.cards[: -len(hand)]
    return [f"Dealer : {' '.join(map(str, dealer))}", f"You    : {' '.join(map(str, hand))}"]


def verdict(reader: Reader, answered: Answered) -> Iterator[str]:
    question = answered.question
    right, given = label(reader, question.right), label(reader, answered.given)
    if answered.right:
        said = reader.say("**Right:** {answer}.", answer=right)
    else:
        said = reader.say("**Wrong:** it was **{answer}**, not {given}.", answer=right, given=given)
    yield f"{MARKS[Outcome.WIN if answered.right else Outcome.LOSS]} {said}"
    if question.asked:
        yield reader.say(
            "{hand}: {move} from {index} up. The true count was {count}.",
            hand=_situation(reader, question.asked),
            move=label(reader, question.asked.play.move),
            index=reader.signed(question.asked.start),
            count=reader.signed(question.true_count),
        )
    elif not answered.right:
        yield from _working(reader, question)


def _working(reader: Reader, question: Question) -> Iterator[str]:
    yield " · ".join(
        f"`{card.rank}`\u00a0({reader.signed(hi_lo(card.value))})" for card in question.cards
    )
    before, after = question.count_before, question.count_after
    if question.step is not Step.VALUES:
        yield reader.say(
            "These cards count {cards}, which took the running count from {before} to {after}.",
            cards=reader.signed(after - before),
            before=reader.signed(before),
            after=reader.signed(after),
        )
    if question.step is Step.TRUE_COUNT:
        decks, share = question.decks_left, after / question.decks_left
        yield f"{reader.signed(after)} / {reader.number(decks, 1)} = {reader.signed(share, 2)}"


def label(reader: Reader, choice: int | Move) -> str:
    return reader.say(MOVE_NAMES[choice]) if isinstance(choice, Move) else reader.signed(choice)


def _step_name(reader: Reader, step: Step) -> str:
    return f"{step.value}/{len(Step)} {reader.say(STEP_NAMES[step])}"


def _buttons(reader: Reader, lesson: Lesson) -> Iterator[Button]:
    for place, choice in enumerate(lesson.question.choices):
        press = AnswerPress(Action.COUNT, lesson.id, place)
        yield Button(label(reader, choice), press, Tone.MAIN, row=0)
    for step in Step:
        if step is not lesson.question.step:
            yield Button(
                _step_name(reader, step), CountStepPress(Action.COUNT_STEP, step.value), row=1
            )
    if lesson.question.asked:
        yield indices_button(reader)._replace(row=2)


def indices_button(reader: Reader) -> Button:
    return Button(reader.say("Counting indices"), SEE_INDICES)


def index_page_message(reader: Reader, page: IndexPage) -> Message:
    lines = [
        bold(reader.say("Counting indices")),
        *index_lines(reader, page.indices),
        reader.say("Learn to count with `/practice topic:counting`."),
        small(reader.say(FRESH_CARDS)),
        small(rules_in_force(reader, page.rules)),
    ]
    return Message("\n".join(lines))


def index_lines(reader: Reader, indices: Indices) -> Iterator[str]:
    yield reader.say("Each move is best from that Hi-Lo true count up.")
    for (move, otherwise), group in groupby(indices, lambda index: index.play[2:]):
        yield reader.say(
            "**{move}** (below the count: {otherwise})",
            move=label(reader, move),
            otherwise=label(reader, otherwise),
        )
        yield from (f"{_situation(reader, each)}: {reader.signed(each.start)}" for each in group)
    if any(index.play.move is Move.SURRENDER for index in indices):
        yield reader.say("The counts for standing on 15 and 16 are for when you cannot surrender.")


def _situation(reader: Reader, index: Index) -> str:
    hand, up, move, _ = index.play
    if move is Move.INSURE:
        return reader.say("Any hand against an ace")
    if move is Move.SPLIT:
        return reader.say("Two tens against {card}", card=value_name(up))
    return reader.say("Hard {total} against {card}", total=sum(hand), card=value_name(up))
