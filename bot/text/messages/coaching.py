"""Hints and reviews."""

from functools import partial

from bot.engine import Aces, GameName, Move, Outcome
from bot.engine.advice import Advice
from bot.engine.cards import ACE
from bot.engine.game import Position, total_of
from bot.model.coaching import Decision, Hint, Review
from bot.model.marking import marked
from bot.text.markup import block, bold, small
from bot.text.message import MAX_LENGTH, Message
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES

# A smaller difference between two moves is rounding, not a mistake.
_NEGLIGIBLE = 1e-9

# For each outcome: the player's verdict, and the channel's in a shared round.
_BEST_PLAY = {
    Outcome.WIN: (
        marked("You made the best move every time, and won."),
        marked("The channel made the best move every time, and won."),
    ),
    Outcome.DRAW: (
        marked("You made the best move every time, and the cards made it a draw."),
        marked("The channel made the best move every time, and the cards made it a draw."),
    ),
    Outcome.LOSS: (
        marked("You made the best move every time: this loss was bad luck."),
        marked("The channel made the best move every time: this loss was bad luck."),
    ),
}
_MISTAKES = {
    Outcome.WIN: (
        marked("You won with some luck: on average your choices give away {cost}."),
        marked(
            "The channel won with some luck: on average the channel's choices give away {cost}."
        ),
    ),
    Outcome.DRAW: (
        marked("You drew, but on average your choices give away {cost}."),
        marked("The channel drew, but on average the channel's choices give away {cost}."),
    ),
    Outcome.LOSS: (
        marked("This loss was not luck alone: on average your choices give away {cost}."),
        marked("This loss was not luck alone: on average the channel's choices give away {cost}."),
    ),
}


def odds_table(reader: Reader, advice: Advice, digits: int) -> list[str]:
    lines = [f"{reader.say('Move'):<13} {reader.say('Expected value')}"]
    estimate = "~" if reader.narrow else reader.say("approximate")
    for move, value in sorted(advice.values.items(), key=lambda pair: -pair[1]):
        marks = [reader.say("best")] * (move is advice.best)
        marks += [estimate] * (move in advice.approximate)
        name = reader.say(MOVE_NAMES[move])
        notes = " ".join(marks) if reader.narrow else f" {', '.join(marks)}"
        lines.append(f"{name:<13} {value:+.{digits}f} {notes}".rstrip())
    if Move.HIT in advice.values:
        percent = reader.number(100 * advice.bust, 1)
        if reader.narrow:
            lines += ["", reader.say("A hit busts: {percent}%", percent=percent)]
        else:
            lines += ["", reader.say("Chance to bust on a hit: {percent}%", percent=percent)]
    return lines


def recommendation(reader: Reader, advice: Advice) -> str:
    if advice.best is Move.NO_INSURANCE:
        return reader.say("No insurance is best: on average the side bet loses more than it pays.")
    value = advice.values[advice.best]
    move, amount = reader.say(MOVE_NAMES[advice.best]), reader.number(abs(value) * 100, 1)
    if value >= 0:
        sentence = marked("{move} is best: on average it wins {amount} for every 100 bet.")
    else:
        sentence = marked(
            "{move} is best: on average it loses {amount} for every 100 bet, "
            "and no move loses less."
        )
    return reader.say(sentence, move=move, amount=amount)


def hint_message(reader: Reader, hint: Hint) -> Message:
    basis = reader.say(
        "Values are per unit bet, from the cards that you can see, with best play after."
    )
    lines = [
        bold(recommendation(reader, hint.advice)),
        block([_situation(reader, hint.position), "", *odds_table(reader, hint.advice, digits=4)]),
        small(basis),
    ]
    return Message("\n".join(lines), private=True)


def _situation(reader: Reader, position: Position) -> str:
    total = partial(total_of, aces=position.rules.aces)
    own = total(position.hand)
    is_soft = position.rules.aces is Aces.BEST and own != sum(position.hand)
    hand = reader.say("Soft {total}", total=own) if is_soft else own
    if not position.against:
        return reader.say("{hand}, playing first", hand=hand)
    if position.rules.game is GameName.CASINO and position.against == (ACE,):
        return reader.say("{hand} against an ace", hand=hand)
    return reader.say("{hand} against {total}", hand=hand, total=total(position.against))


def review_message(reader: Reader, review: Review) -> Message:
    heading = reader.say("Review of round `{id}`", id=str(review.round_id))
    if not review.decisions:
        all_luck = reader.say("There was no decision to make: it was all luck.")
        return Message(f"{heading}\n{all_luck}", private=True)
    entries = [
        f"{number}. {_entry(reader, decision)}"
        for number, decision in enumerate(review.decisions, start=1)
    ]
    verdict = _luck_or_play(reader, review)
    listed = "\n".join if reader.narrow else block  # Plain text wraps between words.
    while len(content := "\n".join([heading, listed(entries), verdict])) > MAX_LENGTH:
        del entries[0]
        heading = reader.say("Review of round `{id}`, its last decisions", id=str(review.round_id))
    return Message(content, private=True)


def _entry(reader: Reader, decision: Decision) -> str:
    position, recorded, advice = decision
    did = reader.say(MOVE_NAMES[recorded.move])
    if recorded.timed_out:
        did = reader.say("{move} (time ran out)", move=did)
    line = f"{_situation(reader, position)}: {did}"
    if decision.cost < _NEGLIGIBLE:
        return f"{line}, {reader.say('the best move')}"
    if advice.approximate & {recorded.move, advice.best}:
        better = marked("Best: {move}. Cost: about {cost} of a bet")
    else:
        better = marked("Best: {move}. Cost: {cost} of a bet")
    best, cost = reader.say(MOVE_NAMES[advice.best]), reader.number(decision.cost, 4)
    return f"{line}\n   {reader.say(better, move=best, cost=cost)}"


def _luck_or_play(reader: Reader, review: Review) -> str:
    total = sum(decision.cost for decision in review.decisions)
    if total < _NEGLIGIBLE:
        return reader.say(_BEST_PLAY[review.outcome][review.by_channel])
    share = reader.number(total, 4)
    if review.bet:
        chips = reader.number(total * review.bet, 1)
        cost = reader.say("{share} of a bet ({chips} chips)", share=share, chips=chips)
    else:
        cost = reader.say("{share} of a bet", share=share)
    return reader.say(_MISTAKES[review.outcome][review.by_channel], cost=cost)
