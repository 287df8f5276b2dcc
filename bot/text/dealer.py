"""The lines that the two games against a dealer share."""

from bot.engine import Aces, score_hand
from bot.engine.cards import TWENTY_ONE, Cards
from bot.text.frames import hand_line

DEALER_HAS = "Dealer has cards"
YOU_HAVE = "You have cards"

PLAYER_WINS = "Player wins!"
DEALER_WINS = "Dealer wins!"
DRAW = "Player and dealer draw."
PLAYER_BUSTS = "Player busts, dealer wins!"
DEALER_BUSTS = "Dealer busts, player wins!"


def dealer_draws(cards: Cards, aces: Aces) -> list[str]:
    """A line for each card after the first two, and one more if the dealer then stood."""
    lines = [
        hand_line("Dealer hits", cards[:count], score_hand(cards[:count], aces))
        for count in range(3, len(cards) + 1)
    ]
    total = score_hand(cards, aces)
    if lines and total <= TWENTY_ONE:
        lines.append(hand_line("Dealer stands", cards, total))
    return lines
