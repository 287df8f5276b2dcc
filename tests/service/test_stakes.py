"""Which bets are taken and offered, and what a late press may not do to a stake."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.bets import Share
from bot.model.buttons import Action, bet_of
from bot.model.options import User
from bot.model.places import NO_SERVER
from bot.model.rounds import BOT, Status
from bot.model.settings import MAX_CHIPS
from bot.service.chips import bank, bets, daily, standings
from bot.service.formats import duel, solo, table
from bot.service.manage.audit import audit
from bot.service.play import turns
from tests.cards import OPEN, WIN
from tests.databases import sql

TWENTIES = "10C 10D 10H 10S JC JD"


def on_offer(source):
    return [(each.action, bet_of(each)) for each in source.offers]


@pytest.mark.parametrize(
    ("house", "bet", "refusal"),
    [
        ({"max_bet": 200}, 201, refusals.BadBet),
        ({}, 801, refusals.BadBet),
        ({"betting": False}, 100, refusals.BettingOff),
    ],
)
async def test_a_bet_for_the_next_deal_is_checked_at_once(ann, bob, deck, house, bet, refusal):
    deck.stack(TWENTIES, OPEN)
    await ann.tap(await ann(table.sit), Action.START)
    await bob.but(channel_id=7)(solo.deal, bet=200)
    await ann.set(**house)
    with pytest.raises(refusal):
        await bob(table.sit, bet)


@pytest.mark.parametrize("bet", [1, MAX_CHIPS])
async def test_a_rival_matches_the_smallest_and_the_largest_stake(ann, bob, deck, bet):
    deck.stack(TWENTIES)
    await ann.set(min_bet=1, max_bet=MAX_CHIPS, starting_chips=MAX_CHIPS)
    await bob.tap(await ann(duel.challenge, bet=bet), Action.ACCEPT)
    assert [await ann.balance(), await bob.balance()] == [MAX_CHIPS - bet] * 2


@pytest.mark.parametrize("opening", [solo.deal, duel.challenge, table.sit])
async def test_a_bet_too_large_to_store_is_refused_like_any_other(ann, opening):
    with pytest.raises(refusals.BadBet):
        await ann(opening, bet="9" * 30)


async def test_half_of_an_odd_balance_is_rounded_down(ann):
    await ann.set(starting_chips=101)
    assert (await ann(duel.challenge, bet="half")).bet == 50


@pytest.mark.parametrize(
    ("house", "offered"),
    [
        ({"max_bet": 300}, [10, 300, 0]),
        ({"starting_chips": 10}, [10, 0]),
        ({"starting_chips": 9}, [0]),
        ({"betting": False}, [0]),
    ],
)
async def test_a_refused_bet_offers_only_bets_that_would_be_taken(ann, house, offered):
    await ann.set(daily_chips=0, **house)
    with pytest.raises((refusals.BadBet, refusals.BettingOff)) as refused:
        await ann(solo.deal, bet=500)
    assert on_offer(refused.value) == [(Action.DEAL_FOR, each) for each in offered]


async def test_a_result_offers_the_minimum_and_no_bet_once_betting_is_off(ann, deck):
    deck.stack(WIN, WIN)
    result = await ann.tap(await ann(solo.deal, bet=20), Move.STAND)
    assert on_offer(result) == [(Action.PLAY_AGAIN, None), (Action.BET, 10), (Action.BET, 40)]
    view = await ann.tap(result, Action.PLAY_AGAIN)
    await ann.set(betting=False)
    assert on_offer(await ann.tap(view, Move.STAND)) == [(Action.BET, 0)]


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("1", [(10, None), (100, None), (1000, None)]),
        ("2", [(25, None), (250, None)]),
        ("50", [(50, None), (500, None)]),
        ("37", [(37, None)]),
        ("H", [(500, Share.HALF)]),
        ("max", [(1000, Share.ALL)]),
        ("1001", []),
    ],
)
async def test_suggestions_complete_what_is_typed_and_fit(ann, typed, suggested):
    assert await ann(bets.suggest, typed) == suggested


async def test_a_new_member_has_the_starting_chips_and_none_held(ann):
    assert (await ann(bank.balance))[1:3] == (1000, 0)


@pytest.mark.parametrize("other", [1, 3])
async def test_a_direct_message_shows_no_other_members_balance(bob, other):
    with pytest.raises(refusals.ServerOnly):
        await bob.but(guild_id=NO_SERVER)(bank.balance, User(other))


async def test_a_forgotten_member_comes_back_with_no_winnings(ann):
    await ann(daily.collect)
    await ann.forget()
    assert await ann.balance() == 1000


async def test_what_a_forgotten_member_left_with_is_shown_to_them_alone(ann, bob, cat, deck):
    deck.stack(OPEN)
    await bob.tap(await bob(solo.deal, bet=100), Move.SURRENDER)
    await bob.forget()
    seen = [(await each(bank.balance, User(bob.id))).free for each in (ann, bob, cat)]
    assert seen == [1000, 950, 1000]


async def test_daily_is_refused_where_it_is_off(ann):
    await ann.set(daily_chips=0)
    with pytest.raises(refusals.DailyOff):
        await ann(daily.collect)


@pytest.mark.parametrize(("take", "balance"), [(True, 1000), (False, 900)])
async def test_insurance_by_command_covers_a_dealers_blackjack(ann, deck, take, balance):
    deck.stack("10S AC 10H KD")
    await ann(solo.deal, bet=100)
    await ann(turns.answer_insurance, take)
    assert await ann.balance() == balance


async def test_a_split_leaves_on_offer_only_what_the_rest_can_pay_for(ann, deck):
    deck.stack(f"{OPEN} 8C 3C")
    view = await ann.tap(await ann(solo.deal, bet=500), Move.SPLIT)
    assert view.actions == (Move.HIT, Move.STAND, Action.HINT)
    with pytest.raises(refusals.CannotAfford) as refused:
        await ann(turns.by_command, Move.DOUBLE)
    assert refused.value == refusals.CannotAfford(Move.DOUBLE, 500, 0)


async def test_only_a_win_that_counts_is_on_the_leaderboard(ann, deck):
    deck.stack("KC QC 9H 9D KH", OPEN, WIN)
    await ann.tap(await ann(duel.challenge, User(BOT)), Move.STAND)
    await ann.tap(await ann(solo.deal, bet=10), Move.SURRENDER)
    await ann.tap(await ann(solo.deal, bet=10), Move.STAND)
    assert (await ann(standings.leaderboard, "wins")).own.score == 1


async def test_a_rematch_is_for_the_same_stake_and_is_asked_for_once(ann, bob, deck):
    deck.stack("KC QC 9H 9D", TWENTIES)
    view = await bob.tap(await ann(duel.challenge, bet=100), Action.ACCEPT)
    result = await bob.tap(await ann.tap(view, Move.STAND), Move.STAND)
    await ann.tap(result, Action.REMATCH)
    with pytest.raises(refusals.AlreadyReopened):
        await ann.tap(result, Action.REMATCH)
    view = await bob.tap(result, Action.REMATCH)
    assert [(seat.user_id, seat.bet) for seat in view.seats] == [(ann.id, 100), (bob.id, 100)]
    assert [await ann.balance(), await bob.balance()] == [1000, 800]


async def test_decline_after_the_deal_returns_no_stake(ann, bob, deck):
    deck.stack(TWENTIES)
    lobby = await ann(duel.challenge, User(bob.id), bet=100)
    await bob.tap(lobby, Action.ACCEPT)
    for player in (ann, bob):
        view = await player.tap(lobby, Action.DECLINE)
        assert (view.status, await player.balance()) == (Status.PLAYING, 900)


async def test_leave_after_the_deal_still_loses_a_lost_hand(ann, bob, deck):
    deck.stack("10C 2C 10D 10H 2D 10S")
    await ann(table.sit, 100)
    view = await bob.tap(await ann.tap(await bob(table.sit, 40), Action.START), Action.LEAVE)
    assert await bob.balance() == 960
    await ann.tap(view, Move.STAND)
    assert [await ann.balance(), await bob.balance()] == [1000, 960]


async def test_a_second_start_keeps_the_cards_of_the_first(ann, bob, deck):
    deck.stack(TWENTIES, "2C 3C 4C 5C 6C 7C")
    await ann(table.sit, 100)
    lobby = await bob(table.sit, 40)
    first = await ann.tap(lobby, Action.START)
    assert (await bob.tap(lobby, Action.START)).scenes == first.scenes


async def test_the_audit_finds_chips_held_for_no_round(ann, transactions, database_url):
    await ann(daily.collect)
    sql(database_url, "UPDATE wallets SET held = 5")
    found = (await transactions.read(audit)).differences
    sql(database_url, "UPDATE wallets SET held = 0")
    assert found == ["member 1 in server 900: 5 chips are held, open rounds stake 0"]
