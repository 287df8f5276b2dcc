"""Counting in the terminal: the practice, and the indices as JSON."""

import secrets
import sys
from contextlib import suppress

from bot.cli import terminal
from bot.engine import Move, Rules
from bot.engine.chart import value_name
from bot.engine.counting import Index
from bot.model.coaching import Accuracy
from bot.model.counting import Answered, Lesson, Question, Step
from bot.service.coach.counting_shoe import Spot, question_at, spot_after
from bot.text.markup import plain
from bot.text.messages import counting as words
from bot.text.reader import Reader

_ENGLISH = Reader()
_STEPS = {f"step {step.value}": step for step in Step}
_HOW = "Type step 1, step 2, step 3 or step 4 to move, or q to quit."


def as_json(index: Index) -> dict[str, str | int]:
    hand, up, move, _ = index.play
    name = {Move.INSURE: "any", Move.SPLIT: f"pair {hand[0]}"}.get(move, f"hard {sum(hand)}")
    return {"hand": name, "dealer": value_name(up), "move": move, "from": index.start}


def practice(rules: Rules) -> None:
    """Until the player quits or the input ends."""
    from bot.engine.odds.indices import indices_for

    indices, scores = indices_for(rules), dict.fromkeys(Step, Accuracy())
    spot, explained = Spot(secrets.randbits(63), Step.VALUES), None
    _say(words.FRESH_CARDS, _HOW)
    try:
        with suppress(EOFError):
            while True:
                question, score = question_at(spot, rules, indices), scores[spot.step]
                _say("", words.heading(_ENGLISH, Lesson(spot.id, question, score)))
                if explained is not spot.step:
                    explained = spot.step
                    _say(words.EXPLANATIONS[spot.step])
                _say(*words.asking(_ENGLISH, question), *words.plain_cards(question))
                given = _ask(question)
                if isinstance(given, Step):
                    spot = Spot(secrets.randbits(63), given, spot.dealt)
                    continue
                answered = Answered(question, given)
                _say(*words.verdict(_ENGLISH, answered))
                scores[spot.step] = Accuracy(score.right + answered.right, score.out_of + 1)
                spot = spot_after(question, secrets.randbits(63))
    finally:
        print()
        for step, (right, total) in scores.items():
            print(f"{words.STEP_NAMES[step]}: {right} of {total} right")


def _ask(question: Question) -> Step | int | Move:
    moves = {words.label(_ENGLISH, c).lower(): c for c in question.choices if isinstance(c, Move)}
    wanted = _ENGLISH.either(list(moves)) if moves else "a whole number"
    while True:
        typed = input(f"Your answer ({wanted})? ").strip().lstrip("\ufeff").lower()
        if not sys.stdin.isatty():
            print(typed)
        if typed in ("q", "quit"):
            raise EOFError
        if typed in _STEPS:
            return _STEPS[typed]
        if fitting := [move for name, move in moves.items() if typed and name.startswith(typed)]:
            return fitting[0]
        if not moves:
            with suppress(ValueError):
                return int(typed)
        terminal.aside(f"Please answer {wanted}. {_HOW}")


def _say(*lines: str) -> None:
    text = "\n".join(map(plain, lines)).replace("\u00a0", " ")
    print(terminal.wrapped(text, sys.stdout))
