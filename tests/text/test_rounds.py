"""Messages about rounds: their exact text, their size, and what they must not give away."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import Aces, GameName, Move, Rules, initialize_cards, parse_cards
from bot.engine.casino import Hand
from bot.model import refusals
from bot.model.buttons import Action, Press, RoundBet, RoundPress
from bot.model.languages import ENGLISH, LANGUAGES
from bot.model.rounds import RecordedMove, Seat, ShowReason, Status
from bot.model.scene import scene_of
from bot.model.settings import Layout
from bot.service.context import Tx
from bot.service.formats import duel, solo, table
from bot.service.play.format import ShowContext, plain_view
from bot.service.play.replays import Replay, write_rules
from bot.service.play.round import Round
from bot.store.rounds import RoundRow
from bot.text.layouts.exact.frames import hand_line
from bot.text.message import MAX_ALT_LENGTH, MAX_LENGTH
from bot.text.messages.refusals import refusal_message
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader
from tests.notation import casino_cards, casino_setups, play, rounds
from tests.standin.records import code_blocks

LARGEST_ID = 2**63 - 1
# A view reads only the settings and the preferences from its transaction.
DEFAULTS = Tx(None, 0, None, stored_settings={1: "{}"}, stored_preferences={LARGEST_ID: "{}"})


def message(states, moves=(), balance=10**12, whole=True, layout=Layout.EXACT, language=ENGLISH):
    game = states[-1]
    several = duel.DUEL if game.rules.game is GameName.DUEL else table.TABLE
    format_ = several if len(game.bets) > 1 else solo.SOLO
    row = RoundRow(LARGEST_ID, 1, 1, format_.name, write_rules(game.rules), 1, game.bets[0], "")
    row.status = Status.FINISHED if game.over else Status.PLAYING
    row.deadline = None if game.over else 1_800_000_000
    row.seats = [Seat(n, LARGEST_ID - n, bet, balance, "*" * 32) for n, bet in enumerate(game.bets)]
    round_ = Round(row)
    round_._replay = Replay(tuple(states), tuple(map(scene_of, states)))
    round_.moves = [RecordedMove(move, timed_out=True) for move in moves]
    view = plain_view(DEFAULTS, round_, ShowContext(reason=ShowReason.RESUMED))
    return round_message(Reader(language, layout), view, whole=whole)


def words(shown):
    return shown.content, shown.buttons, shown.picture and shown.picture[1:]


def block(states, moves=(), **options):
    return code_blocks(message(states, moves, **options).content)[0]


def test_cards_that_overflow_the_field_are_not_cut():
    line = hand_line("You have cards", parse_cards("AS 2H 2D AC 3S 4D 10H"), 23)
    assert line == "You have cards  : AS 2H 2D AC 3S 4D 10H (23)"


def test_a_casino_round():
    states = play(Rules.casino(), "8S 9C 3D 5H KH 4D", "double", (50,))
    assert block(states[:1]) == (
        "Dealer has cards: 9C ??               (9)\n"
        "You have cards  : 8S 3D               (11)\n"
        "Your move       ?"
    )
    assert block(states, balance=1100) == (
        "Dealer hits     : 9C 5H 4D            (18)\n"
        "Dealer stands   : 9C 5H 4D            (18)\n"
        "\n"
        "Dealer has cards: 9C 5H 4D            (18)\n"
        "You have cards  : 8S 3D KH            (21)\n"
        "Player wins!\n"
        "Chips           : +100                (1100)"
    )


def test_split_hands_are_numbered_and_the_one_in_play_is_named():
    cards = casino_cards("8S 8D", "10C 8H", "KH 9D")
    states = play(Rules.casino(), cards, "split stand stand", (50,))
    assert block(states[:3]).splitlines()[1:] == [
        "Hand 1 has cards: 8S KH               (18)",
        "Hand 2 has cards: 8D 9D               (17)",
        "Hand 2 moves    ?",
    ]
    assert block(states, balance=950).splitlines()[3:] == [
        "Hand 1 result   : Player and dealer draw.",
        "Hand 2 result   : Dealer wins!",
        "Chips           : -50                 (950)",
    ]


def test_a_table_labels_seats_and_shows_chips_only_for_bets():
    states = play(Rules.casino(), "8S KC 10C 8D QC 8H KH KD", "split stand stand stand", (50, 0))
    assert block(states[:3]).splitlines()[-1] == "Seat 1, hand 2  ?"
    assert block(states, balance=1000).splitlines()[1:] == [
        "Seat 1, hand 1  : 8S KH               (18)",
        "Seat 1, hand 2  : 8D KD               (18)",
        "Seat 2 has cards: KC QC               (20)",
        "Seat 1 result   : draw, draw",
        "Seat 2 result   : Player wins!",
        "Seat 1 chips    : 0                   (1000)",
    ]


def test_the_message_says_how_many_decks():
    states = play(Rules.casino(), casino_cards("AS AS", "9C 9D", "AS AS AS"), "hit hit hit")
    assert "AS AS AS AS AS" in block(states)
    assert "6 decks" in message(states).content


@settings(max_examples=50)
@given(rounds(), st.sampled_from(Layout), st.sampled_from(list(LANGUAGES)))
def test_every_message_fits_discords_limits(round_, layout, language):
    states, moves = round_
    for count in range(len(states)):
        shown = message(states[: count + 1], moves[:count], layout=layout, language=language)
        assert max(len(shown.content), len(shown.without_upload().content)) <= MAX_LENGTH
        ids = [str(button.press) for button in shown.buttons]
        assert len(set(ids)) == len(ids) > 0
        assert max(map(len, ids)) <= 100


@settings(max_examples=50)
@given(rounds(casino_setups))
def test_the_hole_card_never_shows_early(round_):
    for game in round_[0][:-1]:
        other_hole = next(
            card for card in initialize_cards()[1:] if card.value != game.dealer[1].value
        )
        twin = replace(game, dealer=(game.dealer[0], other_hole))
        assert scene_of(twin) == scene_of(game)
        for layout in Layout:
            assert words(message([twin], layout=layout)) == words(message([game], layout=layout))
        assert twin.position() == game.position()


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "bets"),
    [
        (Rules.classic(), "KS KD AS AH AD AC 2S 2D 2H 2C 3S 3H 3D", "hit " * 9, (0,)),
        (
            Rules.duel(Aces.BEST),
            "AS AH AD AC 2S 2H 2D 2C 3S 3H 3D 3C 4S 4H 4D 4C 5S 5H",
            "hit " * 14,
            (10**9, 10**9),
        ),
    ],
)
def test_the_longest_rounds_fit(rules, cards, moves, bets):
    states = play(rules, cards, moves, bets)
    assert states[-1].over
    assert len(message(states, moves.split()).content) <= MAX_LENGTH


def test_a_transcript_that_is_too_long_loses_its_oldest_frames(monkeypatch):
    states = play(Rules.classic(), "KS KD AS AH AD AC 2H 2C", "hit hit hit hit")
    whole = block(states, ["hit"] * 4)
    monkeypatch.setattr("bot.text.messages.rounds.MAX_LENGTH", 500)
    shortened = block(states, ["hit"] * 4)
    assert whole.endswith("? hit\n\n" + shortened)
    assert shortened.count("You have cards") > 1


def full_table(cards_for_hands, dealer, over):
    hands = tuple(Hand(n // 4, cards, split=True) for n, cards in enumerate(cards_for_hands))
    rules = Rules.casino(8, hit_soft_17=True, double_after_split=False, surrender=False)
    dealt = play(rules, "", bets=(10**9,) * 7)[0]
    turn, in_play = (None, None) if over else (6, 27)
    game = replace(
        dealt, hands=hands, dealer=dealer, turn=turn, in_play=in_play, insured=(True,) * 7
    )
    return [replace(game, turn=6, in_play=27), game]


@pytest.mark.parametrize("over", [False, True])
def test_seven_seats_of_four_hands_fit_in_the_exact_format(over):
    states = full_table([parse_cards("10H 10S")] * 28, parse_cards("9C 5H 4D"), over)
    states = [replace(game, bets=(10_000,) * 7) for game in states]
    lines = block(states, ["stand"], balance=100_000).splitlines()
    assert sum(line.endswith("10H 10S             (20)") for line in lines) == 28


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_most_crowded_table_possible_fits_with_every_card(over, language):
    # Each hand takes the smallest cards of eight decks until it can take no more, then a ten.
    smallest = sorted(initialize_cards(8), key=lambda card: -card.value)
    hands = []
    for _ in range(28):
        cards = []
        while sum(card.value for card in cards) + smallest[-1].value <= 20:
            cards.append(smallest.pop())
        hands.append((*cards, *parse_cards("10H")))
    dealer = parse_cards("AS AS AS AS AS AS 6H AS AS AS AS 10H", 10)
    shown = message(full_table(hands, dealer, over), ["stand"], language=language)
    assert len(shown.content) <= MAX_LENGTH
    assert all(" ".join(map(str, cards)) in shown.content for cards in hands)

    drawn = message(
        full_table(hands, dealer, over), ["stand"], layout=Layout.PICTURE, language=language
    )
    text, alt_text = drawn.picture.stand_in, drawn.picture.alt_text
    assert max(len(drawn.content), len(text)) <= MAX_LENGTH
    assert len(alt_text) <= MAX_ALT_LENGTH
    assert all(" ".join(map(str, cards)) in alt_text for cards in hands)
    assert sum(map(text.count, "♣♥♦♠")) == sum(map(len, hands)) + (len(dealer) if over else 1)


def test_posted_button_ids_keep_their_meaning():
    assert Press.parse("bj:12:3:no-insurance") == RoundPress(Move.NO_INSURANCE, 12, 3)
    assert Press.parse("bj:12:3:all-in:70") == RoundBet(Action.ALL_IN, 12, 3, 70)
    assert Press.parse("bj:12:3:fold") == RoundPress(Action.REFRESH, 12, 0)
    posted = "hint again accept decline rematch join leave start next-table forget"
    assert set(posted.split()) <= set(Action)
    for bad in ("", "bj:x:0:hit", f"bj:{2**63}:0:hit", "bj:1:0:hit:5", "bj:1:0:bet"):
        assert Press.parse(bad) is None


def test_every_plain_refusal_has_words_of_its_own():
    plain = [
        kind for kind in refusals.Refusal.__subclasses__() if not hasattr(kind, "__match_args__")
    ]
    assert len({refusal_message(Reader(), kind()).content for kind in plain}) == len(plain) > 20
