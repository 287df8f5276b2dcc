"""A hint: the rule or the best move, the reason, and what each move is worth."""

from collections.abc import Iterator

from bot.engine import Move
from bot.model.coaching import Hint, Situation
from bot.model.languages import translatable
from bot.text.markup import block, bold, small
from bot.text.message import Message
from bot.text.messages.reasons import share_of_the_bet, signed_percent, situation_name
from bot.text.messages.strategy import rule_line, why
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES

LEAST_CHIPS = 0.05  # Any less would read as 0.0.
_ABOUT_EVEN = 0.0005  # of the bet


def hint_message(reader: Reader, hint: Hint) -> Message:
    first, *rest = counsel(reader, hint)
    situation = situation_name(reader, Situation.of(hint.position))
    if reader.in_columns:
        odds = [block([situation, "", *odds_table(hint, digits=4)])]
    else:
        odds = [bold(situation), *_odds_lines(reader, hint)]
    basis = reader.say(
        "The percentage beside each move is how much of your bet it wins or loses on average, "
        "if you play the rest of the hand perfectly."
    )
    return Message("\n".join([bold(first), *rest, *odds, small(basis)]), private=True)


def counsel(reader: Reader, hint: Hint) -> Iterator[str]:
    """The chart's rule and why. With no rule, the move to make and why."""
    if rule := rule_line(reader, hint.position, hint.affordable):
        yield rule
        yield why(reader, hint)
    if hint.out_of_reach:
        move = reader.say(MOVE_NAMES[hint.out_of_reach])
        yield reader.say("{move} is best, but you cannot afford it.", move=move)
    if hint.out_of_reach or not hint.has_finer_point:
        yield _recommendation(reader, hint)
    if not rule:
        yield why(reader, hint)


def _recommendation(reader: Reader, hint: Hint) -> str:
    best = hint.within_means.best
    move, value = reader.say(MOVE_NAMES[best]), hint.advice.values[best]
    if hint.out_of_reach:
        return reader.say("Of the moves that you can afford, choose **{move}**.", move=move)
    if best is Move.NO_INSURANCE:
        return reader.say("No insurance is best: on average the side bet loses more than it pays.")
    if abs(value) < _ABOUT_EVEN:
        return reader.say("{move} is best: on average it comes out about even.", move=move)
    if abs(value) * hint.bet >= LEAST_CHIPS:
        amount = reader.say("{amount} chips", amount=reader.number(abs(value) * hint.bet, 1))
    else:
        amount = reader.say("{share} of the bet", share=share_of_the_bet(reader, abs(value)))
    if value >= 0:
        return reader.say("{move} is best: on average it wins {amount}.", move=move, amount=amount)
    return reader.say(
        "{move} is best: on average it loses {amount}, and no move loses less.",
        move=move,
        amount=amount,
    )


def odds_table(hint: Hint, digits: int, *, in_percent: bool = True) -> list[str]:
    """`digits` are the decimals of a bet, so a percentage has two fewer."""
    english = Reader()
    if hint.bet:
        lines = ["Move         Average Cost"]
    else:
        lines = ["Move         Average" if in_percent else "Move          Expected value"]
    for move, value in _best_first(hint):
        name, notes = MOVE_NAMES[move], ", ".join(_notes(english, hint, move, "{amount} chips"))
        worth = f"{value:+z8.{digits - 2}%}" if in_percent else f"  {value:+z.{digits}f}"
        lines.append(f"{name:<12}{worth}{' ' if hint.bet else '  '}{notes}".rstrip())
    if Move.HIT in hint.advice.values:
        lines += ["", f"Chance to bust on a hit: {english.percent(hint.advice.bust)}"]
    return lines


def _odds_lines(reader: Reader, hint: Hint) -> Iterator[str]:
    costs = translatable("costs {amount} chips")
    for move, value in _best_first(hint):
        notes = "".join(f" · {note}" for note in _notes(reader, hint, move, costs))
        yield f"`{signed_percent(reader, value, 2):>8}` {reader.say(MOVE_NAMES[move])}{notes}"
    if Move.HIT in hint.advice.values:
        yield reader.say("Chance to bust on a hit: {bust}", bust=reader.percent(hint.advice.bust))


def _best_first(hint: Hint) -> list[tuple[Move, float]]:
    return sorted(hint.advice.values.items(), key=lambda pair: -pair[1])


def _notes(reader: Reader, hint: Hint, move: Move, costs: str) -> Iterator[str]:
    if move is hint.advice.best:
        yield reader.say("best")
    if move not in hint.affordable:
        yield reader.say("too few chips")
    elif (chips := hint.within_means.cost_of(move) * hint.bet) >= LEAST_CHIPS:
        yield reader.say(costs, amount=reader.number(chips, 1))
    if move in hint.advice.approximate:
        yield reader.say("approximate")
