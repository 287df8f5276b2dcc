from collections import Counter

import pytest
from hypothesis import given, settings

from bot.engine import Aces, GameName, IllegalMove, Move, Outcome, Payout, Rules, replay
from tests.notation import casino_cards, play, rounds


def casino(player, dealer, then="", moves="", bet=100, **rules):
    return play(Rules.casino(**rules), casino_cards(player, dealer, then), moves, (bet,))[-1]


def cards_on_the_table(game):
    match game.rules.game:
        case GameName.CLASSIC:
            return game.dealer + game.player
        case GameName.DUEL:
            return sum(game.hands, ())
    return sum((hand.cards for hand in game.hands), game.dealer)


@settings(max_examples=300)
@given(rounds())
def test_every_round_ends_with_no_card_dealt_twice(round_):
    states, moves = round_
    last = states[-1]
    cards = cards_on_the_table(last)
    assert len(cards) == last.shoe.dealt
    assert max(Counter(cards).values()) <= last.rules.decks
    assert last.legal_moves == ()
    assert replay(states[0], moves) == states


@settings(max_examples=300)
@given(rounds())
def test_a_seat_stakes_what_its_moves_cost_and_never_loses_more(round_):
    states, moves = round_
    staked = list(states[0].bets)
    for game, move in zip(states, moves, strict=False):
        assert game.passive_move in game.affordable_moves(0)
        staked[game.turn] += game.cost(move)
    last = states[-1]
    for seat, stake in enumerate(staked):
        assert last.stake(seat) == stake
        assert -stake <= last.result(seat).net <= 1.5 * stake
    if last.rules.game is GameName.DUEL:
        assert last.result(0).net + last.result(1).net == 0


def test_an_illegal_move_is_refused_with_the_legal_ones():
    with pytest.raises(IllegalMove, match="hit, stand"):
        play(Rules.classic(), "KD 3S QD AS", "double")


def test_classic_21_on_the_deal_wins_even_against_21():
    game = play(Rules.classic(Aces.BEST), "KD AH QD AS")[-1]
    assert (game.over, game.result(0).outcome) == (True, Outcome.WIN)


def test_the_classic_dealer_draws_on_17_even_when_ahead():
    game = play(Rules.classic(), "KD 7S 2D 3S 9H", "stand")[-1]
    assert (game.dealer_total, game.result(0).outcome) == (26, Outcome.WIN)


def test_21_does_not_end_a_duel_turn():
    assert play(Rules.duel(), "AD KS", bets=(0, 0))[-1].turn == 0


def test_several_aces():
    game = casino("AS AH", "9C 9D", "10H", "hit")
    assert (game.hand.total, game.over) == (12, False)
    game = casino("AS AH", "10C 7D", "AD 6H", "hit hit stand")
    assert (game.hands[0].total, game.result(0).net) == (19, 100)


def test_the_turn_does_not_pass_early():
    game = casino("AS AH", "9C 9D", "2H 8H 5H", "hit hit hit")
    assert (game.hand.total, len(game.hand.cards), len(game.dealer)) == (17, 5, 2)


def test_the_dealer_does_not_overdraw():
    assert len(casino("2S 2H", "KC QD", "2D 3H 4H", "hit hit hit stand").dealer) == 2


def test_the_dealer_draws_when_ahead():
    game = casino("4S QH", "5C KD", "9H", "stand")
    assert (len(game.dealer), game.result(0).net) == (3, 100)


def test_the_dealer_has_no_cap_on_cards():
    game = casino("10S QH", "2C 2D", "2H 3H 3S 4S 5S", "stand")
    assert (len(game.dealer), game.result(0).net) == (7, -100)


@pytest.mark.parametrize(
    ("player", "dealer", "then", "moves", "bet", "net"),
    [
        ("10S 8H", "10C 8D", "", "stand", 100, 0),
        ("10S 10H", "10C 9D", "", "stand", 100, 100),
        ("AS KH", "9C 9D", "", "", 100, 150),
        ("AS KH", "9C 9D", "", "", 15, 22),
        ("AS AH", "10C 9D", "KH KS", "split", 100, 200),
        ("8S 3D", "9C 5H", "KH 4D", "double", 100, 200),
        ("8S 8D", "9C 9H", "3H 2D KH 2C", "split double double", 100, 0),
        ("10S 6H", "10C 9D", "", "surrender", 15, -8),
        ("10S 9H", "KC AD", "", "", 100, -100),
        ("AS KH", "KC AD", "", "", 100, 0),
        ("10S 9H", "AC KD", "", "insure", 100, 0),
        ("10S 9H", "AC KD", "", "insure", 15, -1),
        ("10S 9H", "AC KD", "", "no-insurance", 100, -100),
        ("10S 9H", "AC 7D", "", "insure stand", 100, 50),
        ("AS KH", "AC KD", "", "insure", 100, 100),
        ("AS KH", "AC 7D", "", "insure", 100, 100),
    ],
)
def test_payouts(player, dealer, then, moves, bet, net):
    game = casino(player, dealer, then, moves, bet)
    assert (game.over, game.result(0).net) == (True, net)


@pytest.mark.parametrize(("pays", "net"), [(Payout.SIX_TO_FIVE, 20), (Payout.EVEN, 17)])
def test_other_blackjack_payouts_round_down(pays, net):
    assert casino("AS KH", "9C 9D", bet=17, blackjack_pays=pays).result(0).net == net


@pytest.mark.parametrize(("hits", "cards"), [(False, 2), (True, 3)])
def test_soft_17(hits, cards):
    assert len(casino("10S 9H", "6C AD", "2H", "stand", hit_soft_17=hits).dealer) == cards


@pytest.mark.parametrize(
    ("player", "moves"), [("10S 6H", "hit"), ("10S 6H", "surrender"), ("AS KH", "")]
)
def test_the_dealer_does_not_draw_when_no_hand_is_left_to_beat(player, moves):
    game = casino(player, "2C 3D", "KS", moves)
    assert (game.over, len(game.dealer)) == (True, 2)


def test_equal_values_split_to_four_hands():
    assert Move.SPLIT in casino("KS 10H", "6C 9D", "QH JH KD KC", "split split").legal_moves
    game = casino("KS 10H", "6C 9D", "QH JH KD KC QS QD", "split split split")
    assert game.legal_moves == (Move.HIT, Move.STAND, Move.DOUBLE)


def test_split_aces_get_one_card_and_do_not_split_again():
    game = casino("AS AH", "10C 9D", "AD 2S", "split")
    assert (game.over, [hand.total for hand in game.hands]) == (True, [12, 13])


def test_rules_that_are_off_remove_their_moves():
    assert Move.SURRENDER not in casino("8S 8H", "6C 9D", surrender=False).legal_moves
    game = casino("8S 8H", "6C 9D", "3H 3D", "split", double_after_split=False)
    assert game.legal_moves == (Move.HIT, Move.STAND)


def test_a_round_without_a_bet_still_has_an_outcome():
    assert casino("10S 10H", "10C 9D", moves="stand", bet=0).result(0) == (Outcome.WIN, 0)


def test_a_table_is_dealt_and_asked_about_insurance_in_seat_order():
    states = play(Rules.casino(), "2C 3C AH 4C 5C 9H", "insure no-insurance", bets=(10, 20))
    assert [str(card) for card in states[0].hands[1].cards] == ["3C", "5C"]
    assert [(game.turn, game.asks_insurance) for game in states] == [
        (0, True),
        (1, True),
        (0, False),
    ]
    assert [states[-1].stake(seat) for seat in (0, 1)] == [15, 20]
