"""The casino game's text, alone and at a table."""

from collections.abc import Iterator

from bot.engine import Move
from bot.engine.game import Verdict
from bot.model.scene import Scene
from bot.text.layouts.exact import dealer
from bot.text.layouts.exact.frames import (
    Frame,
    Narrator,
    Seating,
    field_line,
    hand_line,
    labelled,
    question,
)

_INSURANCE_ANSWERS = {Move.INSURE: "y", Move.NO_INSURANCE: "n"}


class CasinoNarrator(Narrator):
    shows_history = False

    def answer(self, move: Move) -> str:
        return _INSURANCE_ANSWERS.get(move, str(move))

    def frame(self, before: Scene | None, scene: Scene, seating: Seating) -> Frame:
        lines = [dealer.has_cards(scene), *_hand_lines(scene, seating.at_table)]
        if not scene.over:
            return Frame(lines, question(_asked(scene, seating.at_table)))
        if any(seat.insured for seat in scene.seats):
            lines.append("Insurance pays." if scene.dealer_blackjack else "Insurance is lost.")
        lines += _table_verdicts(scene) if seating.at_table else _own_verdicts(scene)
        lines += _chip_lines(scene, seating)
        draws = dealer.draws(scene)
        return Frame(lines, lead_in=[*draws, ""] if draws else ())


def _hand_lines(scene: Scene, at_table: bool) -> Iterator[str]:
    for seat_number, seat in enumerate(scene.seats, start=1):
        split = len(seat.hands) > 1
        for number, hand in enumerate(seat.hands, start=1):
            if at_table:
                label = f"Seat {seat_number}" + (f", hand {number}" if split else " has cards")
            else:
                label = f"Hand {number} has cards" if split else dealer.YOU_HAVE
            yield hand_line(label, hand.cards, hand.total)


def _asked(scene: Scene, at_table: bool) -> str:
    if scene.asks_insurance:
        return "Insurance"
    turn = scene.turn or 0
    hands = scene.seats[turn].hands
    number = 1 + [hand.in_play for hand in hands].index(True)
    if at_table:
        return f"Seat {turn + 1}" + (f", hand {number}" if len(hands) > 1 else " moves")
    return f"Hand {number} moves" if len(hands) > 1 else "Your move"


def _own_verdicts(scene: Scene) -> list[str]:
    verdicts = [dealer.VERDICTS[hand.verdict] for hand in scene.seats[0].hands if hand.verdict]
    if len(verdicts) == 1:
        return verdicts
    return [labelled(f"Hand {number} result", each) for number, each in enumerate(verdicts, 1)]


def _table_verdicts(scene: Scene) -> Iterator[str]:
    for number, seat in enumerate(scene.seats, start=1):
        if len(seat.hands) == 1 and (verdict := seat.hands[0].verdict):
            text = dealer.VERDICTS[verdict]
        else:  # There is room for one word a hand.
            text = ", ".join(
                "bust" if hand.verdict is Verdict.BUST else str(hand.outcome) for hand in seat.hands
            )
        yield labelled(f"Seat {number} result", text)


def _chip_lines(scene: Scene, seating: Seating) -> Iterator[str]:
    for index, seat in enumerate(scene.seats):
        if seat.bet and seat.result:
            label = f"Seat {index + 1} chips" if seating.at_table else "Chips"
            balance = seating.balances[index]
            net = f"{seat.result.net:+}" if seat.result.net else "0"
            yield field_line(label, net, "?" if balance is None else balance)
