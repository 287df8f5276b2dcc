"""The duel's text."""

from collections.abc import Iterator

from bot.engine import Card, Move, Outcome
from bot.model.scene import HandScene, Scene
from bot.text.layouts.exact.frames import Frame, Narrator, Seating, hand_line

_RANKS = {"A": "an Ace", "8": "an 8", "J": "a Jack", "Q": "a Queen", "K": "a King"}
_SUITS = {"C": "Clubs", "H": "Hearts", "D": "Diamonds", "S": "Spades"}


class DuelNarrator(Narrator):
    after_answer = "\n"

    def answer(self, move: Move) -> str:
        return "y" if move is Move.HIT else "n"

    def frame(self, before: Scene | None, scene: Scene, seating: Seating) -> Frame:
        told = [len(hand.cards) for hand in _hands(before)] if before else []
        lines: list[str] = []
        for seat, hand in enumerate(_hands(scene)):
            lines += _new_cards(hand, seat, told[seat] if seat < len(told) else 0)
        if scene.over:
            return Frame([*lines, _verdict(*_hands(scene))])
        return Frame(lines, "Do you want another card (y/n)?")

    def summary(self, scene: Scene) -> list[str]:
        return [
            hand_line(f"Player {seat + 1} cards", hand.cards, hand.total)
            for seat, hand in enumerate(_hands(scene))
        ]


def _hands(scene: Scene) -> list[HandScene]:
    return [hand for seat in scene.seats for hand in seat.hands]


def _new_cards(hand: HandScene, seat: int, told: int) -> Iterator[str]:
    if len(hand.cards) == told:
        return
    if not told:
        yield f"Player {seat + 1}:"
    for number, card in enumerate(hand.cards[told:], start=told + 1):
        yield f"Card #{number} is {_name(card)}"
    yield f"Your total is {hand.total}"
    if hand.bust:
        yield "You bust since your total is over 21"


def _name(card: Card) -> str:
    return f"{_RANKS.get(card.rank, f'a {card.rank}')} of {_SUITS[card.suit]}"


def _verdict(first: HandScene, second: HandScene) -> str:
    if first.bust and second.bust:
        return "Both players bust, it is a draw"
    if first.outcome is Outcome.DRAW:
        return f"Players draw, {first.total} to {second.total}"
    first_wins = first.outcome is Outcome.WIN
    number, winner, loser = (1, first, second) if first_wins else (2, second, first)
    bust = "(bust)" if loser.bust else ""
    return f"Player {number} wins, {winner.total} to {loser.total}{bust}"
