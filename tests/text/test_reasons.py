"""Each reason, with a position of which it is true."""

from dataclasses import replace

import pytest

from bot.engine import Aces, Move, Rules
from bot.engine.game import Position
from bot.engine.odds import evaluate
from bot.engine.play import game_of
from bot.engine.written_cards import read_cards
from bot.model.coaching import Hint
from bot.text.messages.hints import counsel
from bot.text.messages.reasons import reason, share_of_the_bet, signed_percent
from bot.text.reader import Reader


def against_the_dealer(hand, dealer):
    rules = Rules.casino() if len(dealer.split()) == 1 else Rules.classic()
    return game_of(rules, *read_cards([hand, dealer], rules.decks)).position()


def in_a_duel(hand, rival=(), aces=Aces.ELEVEN):
    return Position(Rules.duel(aces), (Move.HIT, Move.STAND), hand, rival)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (against_the_dealer("10 2", "10 7"), "must draw to 18"),
        # Of the 48 cards left, four each of 6, 7, 8 and 9 make 18 to 21.
        (against_the_dealer("10 2", "5 5"), "33.3% of the time it takes you to 18 or more"),
        (against_the_dealer("10 4", "10 9"), "standing on 14 always loses"),
        (against_the_dealer("10 8", "10 9"), "would lose 100.0% of the time, so a hit is"),
        (
            Position(Rules.casino(), (Move.INSURE, Move.NO_INSURANCE), (5, 6), (1,)),
            "blackjack 31.1% of the time",  # 96 tens in 309 cards
        ),
        (in_a_duel((2, 3), (10, 10, 10)), "Standing wins for certain."),
        (in_a_duel((8, 10), (10, 10)), "Standing loses for certain"),
        (in_a_duel((10, 10), (10, 10)), "ties for certain, and a hit busts 100.0%"),
        (in_a_duel((2, 10)), "Player 2 would beat this total too often"),
        (in_a_duel((9, 10)), "leave the risk to Player 2"),
        (in_a_duel((1, 9), aces=Aces.BEST), "another would weaken the hand"),
    ],
)
def test_the_reason_fits_the_position(position, words):
    assert words in reason(Reader(), position, evaluate(position))


@pytest.mark.parametrize(("share", "text"), [(0.0354, "3.5%"), (0.0007, "0.07%"), (1e-6, "0.01%")])
def test_a_cost_never_reads_as_nothing(share, text):
    assert share_of_the_bet(Reader(), share) == text


def test_a_sure_win_is_not_told_to_hit():
    assert evaluate(in_a_duel((2, 3), (10, 10, 10))).best is Move.STAND


@pytest.mark.parametrize("language", ["en-US", "de"])
def test_a_value_near_zero_has_no_sign(language):
    reader = Reader(language)
    assert {signed_percent(reader, each)[0] for each in (-0.0001, 0.0001)} == {"0"}
    assert (reader.signed(-0.01, 1)[0], reader.signed(0.01, 1)[0]) == ("0", "0")


@pytest.mark.parametrize(("value", "words"), [(0.0001, "about even"), (0.004, "0.4% of the bet")])
def test_a_hint_does_not_promise_no_chips(value, words):
    position = game_of(Rules.casino(), *read_cards(["10 8", "7"], 6)).position()
    advice = evaluate(position)
    advice = replace(advice, values=advice.values | {Move.STAND: value})
    assert words in " ".join(counsel(Reader(), Hint(position, advice, position.moves, bet=10)))
