"""/practice and /puzzle."""

from collections.abc import Iterable, Iterator

from bot.engine import Move, Outcome
from bot.model.buttons import NEXT_SET, Action, AnswerPress
from bot.model.coaching import Mistake, Situation
from bot.model.scene import Scene
from bot.model.settings import Layout
from bot.model.times import DAY
from bot.model.training import (
    ANSWERS,
    SET_SIZE,
    Answer,
    Attempt,
    Drill,
    Problem,
    Puzzle,
    SetSoFar,
    drill_press,
    weak_spot_of,
)
from bot.text.achievements import announcement
from bot.text.layouts import compact, picture
from bot.text.layouts.exact.frames import Seating
from bot.text.layouts.exact.message import NARRATORS
from bot.text.layouts.headlines import MARKS
from bot.text.markup import block, bold, relative_time, small
from bot.text.message import Button, Message
from bot.text.messages.buttons import buttons_for
from bot.text.messages.reasons import situation_name
from bot.text.messages.strategy import rule_line, why
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES, rules_in_force


def drill_message(reader: Reader, drill: Drill) -> Message:
    if drill.last:
        above = [*feedback(reader, drill.last), *announcement(reader, drill.earned)]
    elif drill.uncounted:
        above = [reader.say("That hand expired, so your answer did not count. Try this one.")]
    else:
        above = [reader.say("**Practice:** which move is best? It costs no chips.")]
    if drill.accuracy.out_of:
        score = reader.say(
            "Streak: {now} · best: {best} · right: {right} of {total}",
            now=drill.streak,
            best=drill.best_streak,
            right=drill.accuracy.right,
            total=drill.accuracy.out_of,
        )
        above.append(small(score))
    if drill.last and drill.so_far.answered == SET_SIZE:
        lines = [*above, *_end_of_set(reader, drill.so_far)]
        return Message("\n".join(lines), buttons_for(reader, (NEXT_SET,)))
    number = drill.so_far.answered % SET_SIZE + 1
    above.append(bold(reader.say("Hand {number} of {total}", number=number, total=SET_SIZE)))
    if drill.problem.asks_insurance:
        above.append(reader.say("The dealer shows an ace. Do you take insurance?"))
    answers = _answers(reader, drill.problem, drill.id, Action.PRACTICE)
    return _problem_message(reader, drill.problem, above, answers)


def _end_of_set(reader: Reader, so_far: SetSoFar) -> Iterator[str]:
    right = SET_SIZE - len(so_far.missed)
    yield bold(reader.say("You got {right} of {total} in this set.", right=right, total=SET_SIZE))
    if so_far.missed:
        yield reader.say("The rules that you missed:")
    rules = (rule_line(reader, each.position, each.position.moves) for each in so_far.missed)
    yield from (f"- {rule}" for rule in dict.fromkeys(rules))


def drill_button(reader: Reader, costliest_first: Iterable[Mistake]) -> tuple[Button, ...]:
    """For the first of them that can be practiced, if there is one."""
    cell = next(filter(None, map(weak_spot_of, costliest_first)), None)
    return buttons_for(reader, (drill_press(cell),)) if cell else ()


def feedback(reader: Reader, answer: Answer) -> Iterator[str]:
    position, better = answer.problem.position, answer.hint.chart_move or answer.advice.best
    situation = situation_name(reader, Situation.of(position))
    if position.asks_insurance:
        situation = reader.say("Insurance")
    made, best = (reader.say(MOVE_NAMES[move]) for move in (answer.move, better))
    if answer.right:
        verdict = reader.say("**Right.** {situation}: {move}.", situation=situation, move=made)
        yield f"{MARKS[Outcome.WIN]} {verdict}"
    else:
        verdict = reader.say(
            "**Wrong.** {situation}: **{best}**, not {move}.",
            situation=situation,
            best=best,
            move=made,
        )
        yield f"{MARKS[Outcome.LOSS]} {verdict}"
    if rule := rule_line(reader, position, position.moves):
        yield bold(rule)
    yield why(reader, answer.hint, answer.move)


def puzzle_message(reader: Reader, puzzle: Puzzle) -> Message:
    above = [bold("🧩 " + reader.say("Puzzle of the day"))]
    if puzzle.attempt is None:
        above.append(reader.say("Which move is best? Only your first try counts."))
        answers = _answers(reader, puzzle.problem, puzzle.day, Action.PUZZLE)
        return _problem_message(reader, puzzle.problem, above, answers)
    below = [*_aftermath(reader, puzzle.attempt), *announcement(reader, puzzle.earned)]
    when = relative_time((puzzle.day + 1) * DAY)
    below.append(
        reader.say("The next puzzle comes {when}. Until then, try `/practice`.", when=when)
    )
    return _problem_message(reader, puzzle.problem, above, (), below)


def _aftermath(reader: Reader, attempt: Attempt) -> Iterator[str]:
    answer, run, tally = attempt
    yield from feedback(reader, answer)
    if tally:
        total = sum(tally.values())
        yield bold(reader.count("{n} answer in this server", "{n} answers in this server", total))
        for move in sorted(answer.advice.values, key=lambda each: -tally.get(each, 0)):
            if move in tally or move is answer.advice.best:
                yield _share(reader, move, tally.get(move, 0), total, answer.advice.best)
    yield reader.count(
        "Your streak: **{n} day**, with {solved} solved.",
        "Your streak: **{n} days**, with {solved} solved.",
        run.days,
        solved=run.solved,
    )


def _share(reader: Reader, move: Move, chosen: int, total: int, best: Move) -> str:
    mark = MARKS[Outcome.WIN] if move is best else "▫️"
    return f"{mark} {reader.say(MOVE_NAMES[move])} · {reader.percent(chosen / total, 0)}"


def _answers(
    reader: Reader, problem: Problem, question_id: int, action: Action
) -> tuple[Button, ...]:
    """All alike, so that none looks recommended."""
    return tuple(
        Button(reader.say(MOVE_NAMES[move]), AnswerPress(action, question_id, ANSWERS.index(move)))
        for move in problem.position.moves
    )


def _problem_message(
    reader: Reader,
    problem: Problem,
    above: list[str],
    buttons: tuple[Button, ...],
    below: list[str] | None = None,
) -> Message:
    def around(*cards: str) -> str:
        rules = small(rules_in_force(reader, problem.rules, brief=True))
        return "\n".join([*above, *cards, *(below or []), rules])

    scene = problem.scene
    if reader.layout is Layout.EXACT:
        return Message(around(block(exact_lines(scene))), buttons)
    text = around(*compact.lone_hand(reader, scene))
    if reader.layout is Layout.COMPACT:
        return Message(text, buttons)
    return Message(around(), buttons, picture=picture.of(reader, scene, text, numbered=False))


def exact_lines(scene: Scene) -> list[str]:
    return NARRATORS[scene.rules.game].frame(None, scene, Seating()).statements
