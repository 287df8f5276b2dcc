import pytest

from bot.engine import BadCard, initialize_cards, parse_cards
from bot.engine.cards import write_cards
from bot.engine.written_cards import read_cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("10H 6S", "10H 6S"),
        ("TH 6S", "10H 6S"),
        ("Th6s", "10H 6S"),
        ("10h6s", "10H 6S"),
        ("10 h, 6 s", "10H 6S"),
        ("K♦", "KD"),
        ("10♥\ufe0f 6♠\ufe0e", "10H 6S"),
        ("A♤2♧ 3♡ 4♢", "AS 2C 3H 4D"),
        ("Ace of Spades", "AS"),
        ("ten of hearts and six of clubs", "10H 6C"),
        ("queen diamonds, 7 of clubs", "QD 7C"),
        ("\uff11\uff10\uff28\u3000\uff16\uff53", "10H 6S"),
        ("", ""),
    ],
)
def test_cards_with_suits(text, cards):
    assert read_cards([text], 1) == [parse_cards(cards)]


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("10 6", "10 6"),
        ("t,6", "10 6"),
        ("T6", "10 6"),
        ("A-7", "A 7"),
        ("A+7", "A 7"),
        ("AK", "A K"),
        ("A10", "A 10"),
        ("ace king", "A K"),
        ("two six seven", "2 6 7"),
        ("\uff21\uff0c\uff17", "A 7"),
    ],
)
def test_cards_without_suits(text, ranks):
    (cards,) = read_cards([text], 1)
    assert [card.rank for card in cards] == ranks.split()


def test_every_card_reads_back_as_it_is_written():
    assert read_cards([write_cards(initialize_cards(2))], 2) == [initialize_cards(2)]


def test_a_suit_that_is_left_out_avoids_those_written_later():
    assert read_cards(["8 8H", "8C 8D"], 1) == [parse_cards("8S 8H"), parse_cards("8C 8D")]


def test_bare_tens_take_the_court_cards_that_nothing_else_needs():
    tens, jacks = read_cards(["T " * 12, "J J J J"], 1)
    assert {card.rank for card in jacks} == {"J"}
    assert set(tens + jacks) == {card for card in initialize_cards() if card.value == 10}


@pytest.mark.parametrize(
    ("texts", "decks", "cause"),
    [
        (["16"], 1, "16 is not a card: write each card of a total"),
        (["11"], 1, "11 is not a card"),
        (["1"], 1, "1 is not a card: .* an ace as A"),
        (["88"], 1, "88 is not a card"),
        (["A26"], 1, "A26 is not a card"),
        (["KD 1S"], 1, "1S is not a card: write a rank"),
        (["10X"], 1, "10X is not a card"),
        (["two aces"], 1, "aces is not a card"),
        (["joker"], 1, "joker is not a card"),
        (["spades"], 1, "spades is not a card"),
        (["KD hearts"], 1, "^hearts is not a card"),
        (["10H 6S", "th"], 1, "10H is repeated: it is given 2 times"),
        (["A A A", "AS A"], 1, "A is given too many times: one deck holds only 4"),
        (["5 " * 9], 2, "2 decks hold only 8"),
        (["T " * 16, "K"], 1, "only 16 ten-value cards"),
    ],
)
def test_a_refusal_names_its_cause(texts, decks, cause):
    with pytest.raises(BadCard, match=cause):
        read_cards(texts, decks)
