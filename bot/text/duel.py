"""The duel's text."""

from collections.abc import Iterator

from bot.engine import Card, Move, Outcome, Rules
from bot.engine.duel import Duel
from bot.text.frames import ACE_RULES, Frame, Narrator, Seating, hand_line

_RANKS = {"A": "an Ace", "8": "an 8", "J": "a Jack", "Q": "a Queen", "K": "a King"}
_SUITS = {"C": "Clubs", "H": "Hearts", "D": "Diamonds", "S": "Spades"}


class DuelNarrator(Narrator[Duel]):
    after_answer = "\n"

    def describe(self, rules: Rules) -> str:
        return f"21: {ACE_RULES[rules.aces]}"

    def answer(self, move: Move) -> str:
        return "y" if move is Move.HIT else "n"

    def frame(self, before: Duel | None, game: Duel, seating: Seating) -> Frame:
        told = [len(hand) for hand in before.hands] if before else []
        lines: list[str] = []
        for seat in range(len(game.hands)):
            lines += _new_cards(game, seat, told[seat] if seat < len(told) else 0)
        if game.over:
            return Frame([*lines, _verdict(game)])
        return Frame(lines, "Do you want another card (y/n)?")

    def summary(self, game: Duel) -> list[str]:
        return [
            hand_line(f"Player {seat + 1} cards", hand, game.total(seat))
            for seat, hand in enumerate(game.hands)
        ]


def _new_cards(game: Duel, seat: int, told: int) -> Iterator[str]:
    hand = game.hands[seat]
    if len(hand) == told:
        return
    if not told:
        yield f"Player {seat + 1}:"
    for number, card in enumerate(hand[told:], start=told + 1):
        yield f"Card #{number} is {_name(card)}"
    yield f"Your total is {game.total(seat)}"
    if game.bust(seat):
        yield "You bust since your total is over 21"


def _name(card: Card) -> str:
    return f"{_RANKS.get(card.rank, f'a {card.rank}')} of {_SUITS[card.suit]}"


def _verdict(game: Duel) -> str:
    if game.bust(0) and game.bust(1):
        return "Both players bust, it is a draw"
    outcome = game.result(0).outcome
    if outcome is Outcome.DRAW:
        return f"Players draw, {game.total(0)} to {game.total(1)}"
    winner, loser = (0, 1) if outcome is Outcome.WIN else (1, 0)
    bust = "(bust)" if game.bust(loser) else ""
    return f"Player {winner + 1} wins, {game.total(winner)} to {game.total(loser)}{bust}"
