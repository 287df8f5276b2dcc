"""Seats and bets at a table, and the hands of a match."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import ShowReason
from bot.service.formats import duel, table
from tests.cards import TABLE_TIE
from tests.service.scenes import bets


@pytest.fixture
async def lobby(ann, bob, deck):
    deck.stack(*[TABLE_TIE] * 3)
    await ann(table.sit, 100)
    return await bob(table.sit, 40)


@pytest.mark.parametrize(("index", "bet"), [(0, 10), (-1, 0)])
async def test_a_refused_change_of_bet_offers_ones_that_replace_the_stake(bob, lobby, index, bet):
    with pytest.raises(refusals.BadBet) as refused:
        await bob(table.sit, 0)
    offer = refused.value.offers[index]
    view = await bob.push(offer)
    assert (bets(view), await bob.balance()) == ({1: 100, 2: bet}, 1000 - bet)


async def test_a_bet_offered_before_the_deal_counts_from_the_next(ann, bob, lobby, stand):
    view = await bob.tap(await stand(await ann.tap(lobby, Action.START)), Action.JOIN_NEXT)
    assert bets(view) == {2: 40}
    assert bets(await bob.press(Action.JOIN_FOR, lobby.id, amount=10)) == {2: 10}


async def test_a_bet_offered_between_rounds_puts_its_member_in(ann, bob, lobby, stand):
    view = await stand(await ann.tap(lobby, Action.START))
    assert bets(await bob.press(Action.JOIN_FOR, view.id, amount=10)) == {2: 10}


async def test_a_bet_offered_during_a_round_is_checked_when_pressed(ann, bob, lobby):
    await ann.tap(lobby, Action.START)
    await ann.set(max_bet=50)
    with pytest.raises(refusals.BadBet):
        await bob.press(Action.JOIN_FOR, lobby.id, amount=51)


async def test_all_in_for_the_next_deal_leaves_out_the_stake_in_play(ann, bob, lobby):
    await ann.tap(lobby, Action.START)
    assert [each.bet for each in (await bob(table.sit, "all")).sitters] == [100, 960]


@pytest.mark.parametrize(("bet", "sitters"), [(None, [(1, 100)]), (25, [(1, 100), (2, 25)])])
async def test_a_leaver_comes_back_by_command_only_with_a_bet(ann, bob, lobby, stand, bet, sitters):
    await bob.tap(await ann.tap(lobby, Action.START), Action.LEAVE)
    view = await stand(await bob(table.sit, bet))
    assert [(each.user_id, each.bet) for each in view.sitters] == sitters


async def test_join_during_a_round_queues_someone_who_sat_it_out(ann, bob, lobby, stand):
    view = await ann.tap(await stand(await ann.tap(lobby, Action.START)), Action.JOIN_NEXT)
    view = await bob.join(await ann.start(view))
    assert (bets(view), await bob.balance()) == ({1: 100}, 1000)
    assert bets(await stand(view)) == {2: 100}


async def test_leaving_the_queue_frees_the_seat_at_once(ann, cat, lobby):
    view = await cat.join(await ann.tap(lobby, Action.START))
    assert [each.user_id for each in (await cat.tap(view, Action.LEAVE)).sitters] == [1, 2]


@pytest.mark.parametrize("leaver", [1, 3])
async def test_leaving_out_of_turn_buys_the_mover_no_time(ann, bob, cat, lobby, clock, leaver):
    dealt = await ann.tap(await cat.join(lobby), Action.START)
    view = await ann.tap(dealt, Move.STAND)
    clock.now += 5
    assert (await ann.but(id=leaver).tap(view, Action.LEAVE)).deadline == view.deadline


async def test_stay_in_pressed_between_rounds_lasts(ann, bob, lobby, stand):
    view = await bob.tap(await stand(await ann.tap(lobby, Action.START)), Action.STAY_IN)
    assert bets(await stand(await ann.tap(view, Action.JOIN_NEXT))) == {2: 40}


async def test_a_table_brought_down_by_a_join_during_a_round_keeps_that_message(ann, cat, lobby):
    view = await ann.tap(lobby, Action.START)
    await cat(table.sit, 10)
    newer = ann.but(message_id=ann.message_id + 1)
    assert (await newer.choose(view, 10)).reason is ShowReason.SEATS


async def test_an_old_button_of_a_match_shows_its_latest_hand_and_no_rematch(ann, bob, deck, stand):
    deck.stack(TABLE_TIE, TABLE_TIE)
    first = await bob.tap(await ann(duel.challenge, hands=2), Action.ACCEPT)
    between = await stand(first)
    assert (between.reason, between.previous.id) == (None, first.id)
    second = await ann.tap(between, Action.NEXT_HAND)
    assert second.previous is None
    await ann.tap(await stand(second), Action.REMATCH)
    late = await ann.tap(first, Move.HIT)
    assert (late.id, late.reason) == (second.id, ShowReason.LATE)


async def test_a_match_may_be_played_for_nothing(ann, bob, deck):
    deck.stack(TABLE_TIE)
    await bob.tap(await ann(duel.challenge, hands=2), Action.ACCEPT)
    assert [await ann.balance(), await bob.balance()] == [1000, 1000]


async def test_only_the_challenged_may_decline(ann, bob, cat):
    view = await ann(duel.challenge, User(cat.id))
    with pytest.raises(refusals.NotYourChallenge):
        await bob.tap(view, Action.DECLINE)


async def test_a_rematch_that_was_withdrawn_cannot_be_accepted(ann, bob, deck, stand):
    deck.stack(TABLE_TIE)
    result = await stand(await bob.tap(await ann(duel.challenge, bet=100), Action.ACCEPT))
    await ann.tap(await ann.tap(result, Action.REMATCH), Action.DECLINE)
    assert (await bob.tap(result, Action.REMATCH)).invited_id == ann.id
