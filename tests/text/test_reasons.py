"""Each reason, with a position of which it is true."""

from dataclasses import replace

import pytest

from bot.engine import Aces, Move, Rules
from bot.engine.chart import Section
from bot.engine.game import Position
from bot.engine.odds import evaluate
from bot.engine.play import game_of
from bot.engine.written_cards import read_cards
from bot.model.coaching import Hint
from bot.text.messages.hints import counsel
from bot.text.messages.reasons import reason, share_of_the_bet, signed_percent
from bot.text.reader import Reader
from tests.engine.charts import chart


def against_the_dealer(hand, dealer):
    rules = Rules.casino() if len(dealer.split()) == 1 else Rules.classic()
    return game_of(rules, *read_cards([hand, dealer], rules.decks)).position()


def in_a_duel(hand, rival=(), aces=Aces.ELEVEN):
    return Position(Rules.duel(aces), (Move.HIT, Move.STAND), hand, rival)


# Beside published values: standing on 10 2 against 4 is -0.211115, which is 39.4% less 60.6%, and
# doubling 6 5 against an ace is 0.129710.
@pytest.mark.parametrize(
    ("position", "instead_of", "words"),
    [
        (against_the_dealer("10 3", "4"), None, "so let the dealer take the risk."),
        (against_the_dealer("10 3", "4"), Move.DOUBLE, "the risk. A double wins only"),
        (against_the_dealer("10 6", "7"), Move.SURRENDER, "the risk. Surrendering always loses"),
        (against_the_dealer("10 10", "6"), Move.SURRENDER, "playing on wins 70.3% of it"),
        (against_the_dealer("7 7", "9"), Move.SPLIT, "the risk. Your average result is"),
        (against_the_dealer("10 2", "10 7"), None, "must draw to 18"),
        # Of the 48 cards left, four each of 6, 7, 8 and 9 make 18 to 21.
        (against_the_dealer("10 2", "5 5"), None, "33.3% of the time it takes you to 18 or more"),
        (against_the_dealer("10 4", "10 9"), None, "standing on 14 always loses"),
        (against_the_dealer("6 5", "A"), Move.DOUBLE, "better to be able to hit again"),
        (against_the_dealer("6 2", "10"), Move.DOUBLE, "so a higher bet loses more"),
        (against_the_dealer("10 10", "6"), Move.SPLIT, "if you split, and +70.3% if you do not"),
        (against_the_dealer("8 8", "10"), Move.SURRENDER, "playing on loses only 47.5% of it"),
        (against_the_dealer("6 5", "A"), Move.STAND, "would lose 83.1% of the time"),
        (against_the_dealer("6 5", "6"), None, "so it pays to raise the bet"),
        (against_the_dealer("8 8", "10"), None, "-47.5% of your bet if you split, and -53.5% if"),
        (against_the_dealer("A 8", "10"), None, "another card would not improve on that"),
        (against_the_dealer("10 10", "10"), None, "a hit would bust you 92.2% of the time"),
        (against_the_dealer("10 8", "10 9"), None, "would lose 100.0% of the time, so a hit is"),
        (
            Position(Rules.casino(), (Move.INSURE, Move.NO_INSURANCE), (5, 6), (1,)),
            None,
            "blackjack 31.1% of the time",  # 96 tens in 309 cards
        ),
        (in_a_duel((2, 3), (10, 10, 10)), None, "Standing wins for certain."),
        (in_a_duel((8, 10), (10, 10)), None, "Standing loses for certain"),
        (in_a_duel((10, 10), (10, 10)), None, "ties for certain, and a hit busts 100.0%"),
        (in_a_duel((2, 10)), None, "Player 2 would beat this total too often"),
        (in_a_duel((9, 10)), None, "leave the risk to Player 2"),
        (in_a_duel((1, 9), aces=Aces.BEST), None, "another would weaken the hand"),
    ],
)
def test_the_reason_fits_the_position(position, instead_of, words):
    assert words in reason(Reader(), position, evaluate(position), instead_of)


def test_a_hard_12_is_explained_by_both_risks():
    """Of the 309 unseen cards, 95 are tens, and 120 are fives to nines."""
    position = against_the_dealer("10 2", "4")
    assert reason(Reader(), position, evaluate(position)) == (
        "Standing on 12 wins only if the dealer busts, which happens 39.4% of the time from here. "
        "A hit busts you 30.7% of the time, but 38.8% of the time it takes you to 17 or more "
        "without busting, so it is worth the risk. It is a close call."
    )


def test_a_blunder_is_no_close_call_even_where_the_two_best_moves_are_close():
    position = against_the_dealer("10 2", "4")
    for move in (Move.DOUBLE, Move.SURRENDER):
        assert "close call" not in reason(Reader(), position, evaluate(position), move)


def test_every_hard_12_to_16_names_both_risks_whatever_move_was_made():
    reader, charted = Reader(), chart()
    hands = [
        (Position(charted.rules, tuple(advice.values), hand, (cell.up,)), advice)
        for cell, in_cell in charted.hands.items()
        for hand, advice in in_cell.items()
        if cell.section is not Section.SOFT and 12 <= sum(hand) <= 16
    ]
    assert len(hands) == 190
    for position, advice in hands:
        for move in (None, *position.moves):
            why = reason(reader, position, advice, move)
            assert f"busts you {advice.bust:.1%} of the time" in why
            assert f"{(1 + advice.values[Move.STAND]) / 2:.1%} of the time from here" in why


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
    assert words in next(counsel(Reader(), Hint(position, advice, position.moves, bet=10)))
