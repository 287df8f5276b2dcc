"""The casino game's text, alone and at a table. The hole card shows only in the last frame."""

from collections.abc import Iterator

from bot.engine import Aces, Move, Rules, score_hand
from bot.engine.casino import Casino, Verdict
from bot.text import dealer
from bot.text.frames import (
    ACE_RULES,
    Frame,
    Narrator,
    Seating,
    field_line,
    hand_line,
    labelled,
    question,
)
from bot.text.words import counted, signed

# Each verdict in full, and as the one word that a seat with several hands has room for.
_VERDICTS = {
    Verdict.BLACKJACK: (f"Blackjack! {dealer.PLAYER_WINS}", "win"),
    Verdict.WIN: (dealer.PLAYER_WINS, "win"),
    Verdict.DEALER_BUST: (dealer.DEALER_BUSTS, "win"),
    Verdict.DRAW: (dealer.DRAW, "draw"),
    Verdict.LOSS: (dealer.DEALER_WINS, "loss"),
    Verdict.DEALER_BLACKJACK: (f"Dealer's blackjack. {dealer.DEALER_WINS}", "loss"),
    Verdict.BUST: (dealer.PLAYER_BUSTS, "bust"),
    Verdict.SURRENDER: ("Player surrenders, dealer wins!", "loss"),
}
_INSURANCE_ANSWERS = {Move.INSURE: "y", Move.NO_INSURANCE: "n"}


class CasinoNarrator(Narrator[Casino]):
    shows_history = False

    def describe(self, rules: Rules) -> str:
        parts = [
            counted(rules.decks, "deck"),
            ACE_RULES[rules.aces],
            f"dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17",
            f"blackjack pays {rules.blackjack_pays}",
        ]
        if not rules.double_after_split:
            parts.append("no double after a split")
        if not rules.surrender:
            parts.append("no surrender")
        return f"Casino: {', '.join(parts)}"

    def answer(self, move: Move) -> str:
        return _INSURANCE_ANSWERS.get(move, str(move))

    def frame(self, before: Casino | None, game: Casino, seating: Seating) -> Frame:
        hands = list(_hand_lines(game, seating.at_table))
        if not game.over:
            up_card = game.dealer[0]
            shown = field_line(dealer.DEALER_HAS, f"{up_card} ??", score_hand([up_card], Aces.BEST))
            return Frame([shown, *hands], question(_asked(game, seating.at_table)))
        draws = dealer.dealer_draws(game.dealer, Aces.BEST)
        lines = [
            hand_line(dealer.DEALER_HAS, game.dealer, score_hand(game.dealer, Aces.BEST)),
            *hands,
            *(_table_verdicts(game) if seating.at_table else _own_verdicts(game)),
            *_chip_lines(game, seating),
        ]
        return Frame(lines, lead_in=[*draws, ""] if draws else ())


def _hand_lines(game: Casino, at_table: bool) -> Iterator[str]:
    for seat in range(len(game.bets)):
        for number, hand in enumerate(game.hands_of(seat), start=1):
            if at_table:
                label = f"Seat {seat + 1}" + (f", hand {number}" if hand.split else " has cards")
            else:
                label = f"Hand {number} has cards" if hand.split else dealer.YOU_HAVE
            yield hand_line(label, hand.cards, hand.total)


def _asked(game: Casino, at_table: bool) -> str:
    if game.asks_insurance:
        return "Insurance"
    hand = game.hand
    number = 1 + sum(other.seat == hand.seat for other in game.hands[: game.in_play])
    if at_table:
        return f"Seat {hand.seat + 1}" + (f", hand {number}" if hand.split else " moves")
    return f"Hand {number} moves" if hand.split else "Your move"


def _own_verdicts(game: Casino) -> Iterator[str]:
    if game.has_insurance(0):
        yield _insurance(game)
    for number, hand in enumerate(game.hands, start=1):
        verdict = _VERDICTS[game.verdict(hand)][0]
        yield labelled(f"Hand {number} result", verdict) if hand.split else verdict


def _table_verdicts(game: Casino) -> Iterator[str]:
    if any(game.insured):
        yield _insurance(game)
    for seat in range(len(game.bets)):
        verdicts = [_VERDICTS[game.verdict(hand)] for hand in game.hands_of(seat)]
        text = verdicts[0][0] if len(verdicts) == 1 else ", ".join(word for _, word in verdicts)
        yield labelled(f"Seat {seat + 1} result", text)


def _insurance(game: Casino) -> str:
    return "Insurance pays." if game.insurance_pays else "Insurance is lost."


def _chip_lines(game: Casino, seating: Seating) -> Iterator[str]:
    for seat, bet in enumerate(game.bets):
        if bet:
            label = f"Seat {seat + 1} chips" if seating.at_table else "Chips"
            balance = seating.balances[seat]
            net = signed(game.result(seat).net, grouped=False)
            yield field_line(label, net, "?" if balance is None else balance)
