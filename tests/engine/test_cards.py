import hashlib
import hmac
from collections import Counter

import blackjack21
import pytest
from blackjack21.utils import calculate_hand
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import (
    Aces,
    BadCard,
    commitment,
    deal_card,
    get_random,
    initialize_cards,
    open_shoe,
    parse_cards,
    score_hand,
)
from bot.engine.draw import deal_cards
from tests.notation import SEED


def test_a_deck_is_52_different_cards_in_the_published_order():
    names = [str(card) for card in initialize_cards()]
    assert len(set(names)) == 52
    assert names[::13] == ["AC", "AH", "AD", "AS"]
    assert names[8:13] == ["9C", "10C", "JC", "QC", "KC"]
    assert initialize_cards(2) == initialize_cards() * 2


@pytest.mark.parametrize(
    ("cards", "one", "eleven", "best"),
    [
        ("QD AS", 11, 21, 21),
        ("AD AS", 2, 22, 12),
        ("AD AS 10H", 12, 32, 12),
        ("KD JS 2H", 22, 22, 22),
    ],
)
def test_each_ace_rule(cards, one, eleven, best):
    assert [score_hand(parse_cards(cards), aces) for aces in Aces] == [one, eleven, best]


@given(st.lists(st.sampled_from(initialize_cards()), max_size=12))
def test_totals_agree_with_the_blackjack21_package(cards):
    theirs = {(card.suit, card.rank): card for card in blackjack21.Deck(list("CHDS")).cards}
    expected = calculate_hand([theirs[card.suit, card.rank] for card in cards])
    assert score_hand(cards, Aces.BEST) == expected.value
    assert score_hand(cards, Aces.ONE) == expected.value - 10 * expected.is_soft


@pytest.mark.parametrize(("text", "named"), [("KD 1S", "1S"), ("KD kd", "KD"), ("10", "10")])
def test_a_bad_card_is_named(text, named):
    with pytest.raises(BadCard, match=f"^{named} is"):
        parse_cards(text)


@given(st.binary(min_size=32, max_size=32), st.integers(0, 2**63), st.integers(1, 8))
def test_the_draw_is_the_published_one(seed, salt, decks):
    undealt = list(initialize_cards(decks))
    expected = []
    for draw in range(20):
        digest = hmac.new(seed, f"{salt}:{draw}".encode(), hashlib.sha256).hexdigest()
        expected.append(undealt.pop(int(digest, 16) % len(undealt)))
    assert list(deal_cards(open_shoe(seed, salt, decks), 20)[0]) == expected
    assert commitment(seed) == hashlib.sha256(seed).hexdigest()


def test_get_random_includes_both_ends():
    assert {get_random(3, 6, SEED, 1, draw) for draw in range(100)} == {3, 4, 5, 6}
    with pytest.raises(ValueError, match="no number"):
        get_random(2, 1, SEED, 1, 0)


@pytest.mark.parametrize("draw", [0, 3])
def test_the_draw_is_uniform(draw):
    each = 200
    counts = Counter(
        deal_cards(open_shoe(SEED, salt), draw + 1)[0][draw] for salt in range(52 * each)
    )
    chi_squared = sum((counts[card] - each) ** 2 / each for card in initialize_cards())
    assert chi_squared < 87.97  # p = 0.001 at 51 degrees of freedom


def test_a_shoe_deals_each_card_once_and_is_refilled_only_when_empty():
    cards, empty = deal_cards(open_shoe(SEED, 1), 52)
    assert sorted(cards) == sorted(initialize_cards())
    assert len(deal_card(empty)[1].cards) == 51


def test_printing_a_shoe_does_not_show_its_seed():
    assert repr(open_shoe(SEED, 1)) == "<Shoe: 0 dealt>"
