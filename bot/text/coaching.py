"""Hints and reviews."""

from collections.abc import Sequence

from bot.engine import Aces, Card, GameName, Move, Outcome, score_hand
from bot.engine.advice import Advice
from bot.engine.cards import ACE
from bot.engine.game import Position
from bot.service.hindsight import Decision, Decisions
from bot.text.message import MAX_LENGTH, Message
from bot.text.words import MOVE_NAMES, block, small

# A smaller difference between two moves is rounding, not a mistake.
_NEGLIGIBLE = 1e-9


def odds_table(advice: Advice, digits: int) -> list[str]:
    lines = [f"{'Move':<13} Expected value"]
    for move, value in sorted(advice.values.items(), key=lambda pair: -pair[1]):
        marks = ["best"] * (move is advice.best) + ["approximate"] * (move in advice.approximate)
        lines.append(f"{MOVE_NAMES[move]:<13} {value:+.{digits}f}  {', '.join(marks)}".rstrip())
    if Move.HIT in advice.values:
        lines += ["", f"Chance to bust on a hit: {advice.bust:.1%}"]
    return lines


def recommendation(advice: Advice) -> str:
    best = advice.best
    value = advice.values[best]
    if best is Move.NO_INSURANCE:
        return "No insurance is best: on average the side bet loses more than it pays."
    amount = f"{abs(value) * 100:.1f} for every 100 bet"
    if value >= 0:
        return f"{MOVE_NAMES[best]} is best: on average it wins {amount}."
    return f"{MOVE_NAMES[best]} is best: on average it loses {amount}, and no move loses less."


def hint_message(position: Position, advice: Advice) -> Message:
    lines = [
        f"**{recommendation(advice)}**",
        block([_situation(position), "", *odds_table(advice, digits=4)]),
        small("Values are per unit bet, from the cards that you can see, with best play after."),
    ]
    return Message("\n".join(lines), private=True)


def _situation(position: Position) -> str:
    def total(values: Sequence[int]) -> int:
        cards = [Card("A" if value == ACE else str(value), "S") for value in values]
        return score_hand(cards, position.rules.aces)

    own = total(position.hand)
    counts_eleven = position.rules.aces is Aces.BEST and own != sum(position.hand)
    hand = f"{'Soft ' if counts_eleven else ''}{own}"
    if not position.against:
        return f"{hand}, playing first"
    is_up_ace = position.rules.game is GameName.CASINO and position.against == (ACE,)
    return f"{hand} against {'an ace' if is_up_ace else total(position.against)}"


def review_message(decisions: Decisions, advices: Sequence[Advice]) -> Message:
    judged = list(zip(decisions.made, advices, strict=True))
    cost = sum(advice.cost_of(decision.played.move) for decision, advice in judged)
    heading = f"Review of round `{decisions.round_id}`"
    if not judged:
        return Message(f"{heading}\nThere was no decision to make: it was all luck.", private=True)
    entries = [_entry(number, *pair) for number, pair in enumerate(judged, start=1)]
    verdict = _luck_or_play(decisions, cost)
    content = "\n".join([heading, block(entries), verdict])
    while len(content) > MAX_LENGTH:
        del entries[0]
        content = "\n".join([f"{heading}, its last decisions", block(entries), verdict])
    return Message(content, private=True)


def _entry(number: int, decision: Decision, advice: Advice) -> str:
    move = decision.played.move
    did = MOVE_NAMES[move] + (" (time ran out)" if decision.played.timed_out else "")
    line = f"{number}. {_situation(decision.position)}: {did}"
    cost = advice.cost_of(move)
    if cost < _NEGLIGIBLE:
        return f"{line}, the best move"
    about = "about " if advice.approximate & {move, advice.best} else ""
    return f"{line}\n   Best: {MOVE_NAMES[advice.best]}. Cost: {about}{cost:.4f} of a bet"


def _luck_or_play(decisions: Decisions, cost: float) -> str:
    who, whose = ("The channel", "the channel's") if decisions.by_channel else ("You", "your")
    if cost < _NEGLIGIBLE:
        return {
            Outcome.WIN: f"{who} made the best move every time, and won.",
            Outcome.DRAW: f"{who} made the best move every time, and the cards made it a draw.",
            Outcome.LOSS: f"{who} made the best move every time: this loss was bad luck.",
        }[decisions.outcome]
    in_chips = f" ({cost * decisions.bet:,.1f} chips)" if decisions.bet else ""
    gave_away = f"on average {whose} choices give away {cost:.4f} of a bet{in_chips}."
    return {
        Outcome.WIN: f"{who} won with some luck: {gave_away}",
        Outcome.DRAW: f"{who} drew, but {gave_away}",
        Outcome.LOSS: f"This loss was not luck alone: {gave_away}",
    }[decisions.outcome]
