"""/practice and /puzzle."""

from collections.abc import Iterator

from bot.engine import Move, Outcome
from bot.model.buttons import Action, AnswerPress
from bot.model.coaching import Situation
from bot.model.scene import Scene
from bot.model.settings import Layout
from bot.model.times import DAY
from bot.model.training import ANSWERS, Answer, Attempt, Drill, Problem, Puzzle
from bot.text.achievements import announcement
from bot.text.layouts import compact, picture
from bot.text.layouts.exact.frames import Seating
from bot.text.layouts.exact.message import NARRATORS
from bot.text.layouts.headlines import MARKS
from bot.text.markup import block, bold, relative_time, small
from bot.text.message import Button, Message
from bot.text.messages.reasons import reason, situation_name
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
    if drill.last:
        above.append(bold(reader.say("Next hand")))
    answers = _answers(reader, drill.problem, drill.id, Action.PRACTICE)
    return _problem_message(reader, drill.problem, above, answers)


def feedback(reader: Reader, answer: Answer) -> Iterator[str]:
    position, advice = answer.problem.position, answer.advice
    situation = situation_name(reader, Situation.of(position))
    made, best = (reader.say(MOVE_NAMES[move]) for move in (answer.move, advice.best))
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
    yield reason(reader, position, advice, answer.move)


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
