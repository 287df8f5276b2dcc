"""A table from one round to the next."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, bet_of
from bot.model.rounds import Status
from bot.service.formats import solo, table
from tests.cards import TABLE_TIE
from tests.service.scenes import bets

ANN_LOSES = "2C 10C 10D 2D 10H 10S"


def seated(view):
    return [sitter.user_id for sitter in view.sitters]


@pytest.fixture
async def lobby(ann, bob, deck):
    deck.stack(*[TABLE_TIE] * 5)
    await ann(table.sit, 100)
    return await bob(table.sit, 40)


async def test_nobody_is_staked_again_until_they_press(hash_of, ann, bob, lobby, stand):
    view = await stand(await ann.tap(lobby, Action.START))
    assert (bets(view), seated(view), view.previous.id) == ({}, [1, 2], lobby.id)
    assert hash_of(view) != hash_of(lobby)
    view = await bob.tap(view, Action.JOIN_NEXT)
    assert (view.status, bets(view), await ann.balance()) == (Status.WAITING, {2: 40}, 1000)
    view = await ann.tap(view, Action.JOIN_NEXT)
    assert (view.status, list(bets(view).items())) == (Status.PLAYING, [(1, 100), (2, 40)])
    assert bets(await stand(view)) == {}


async def test_stay_in_lasts_until_the_chips_run_short(ann, bob, deck, stand):
    deck.stack(ANN_LOSES, ANN_LOSES, TABLE_TIE, TABLE_TIE)
    await ann(table.sit, 400)
    view = await ann.tap(await bob.tap(await bob(table.sit, 10), Action.STAY_IN), Action.STAY_IN)
    view = await stand(await bob.start(view))
    assert bets(view) == {1: 400, 2: 10}
    view = await stand(await bob.tap(view, Action.JOIN_NEXT))
    assert (bets(view), seated(view), await ann.balance()) == ({2: 10}, [1, 2], 200)
    view = await stand(await ann(table.sit, 10))
    assert bets(view) == {2: 10}  # A bet that fits does not bring Stay in back.


async def test_join_during_a_round_queues_for_one_deal_and_buys_no_time(
    ann, cat, lobby, stand, clock
):
    dealt = await ann.tap(lobby, Action.START)
    clock.now += 5
    view = await cat.join(dealt)
    assert (view.deadline, await cat.balance()) == (dealt.deadline, 1000)
    view = await stand(view)
    assert (bets(view), seated(view)) == ({3: 100}, [1, 2, 3])
    assert bets(await stand(await cat.start(view))) == {}


async def test_a_join_that_was_overtaken_by_the_deal_does_not_stake_the_next(ann, lobby, stand):
    dealt = await ann.tap(lobby, Action.START)
    with pytest.raises(refusals.AlreadySeated):
        await ann.join(lobby)
    view = await stand(dealt)
    assert bets(view) == bets(await ann.join(lobby)) == {}


@pytest.mark.parametrize("leaver", [0, 1])
async def test_leave_during_a_round_stands_and_frees_the_seat_after_it(ann, bob, lobby, leaver):
    goes, stays = (ann, bob) if leaver == 0 else (bob, ann)
    await goes.tap(lobby, Action.STAY_IN)
    view = await goes.tap(await ann.tap(lobby, Action.START), Action.LEAVE)
    assert (view.mover.user_id, await goes.balance() < 1000) == (stays.id, True)
    view = await stays.tap(view, Move.STAND)
    assert [each.move for each in view.previous.moves] == [Move.STAND] * 2
    assert (seated(view), bets(view), await goes.balance()) == ([stays.id], {}, 1000)


async def test_a_leaver_who_joins_again_keeps_their_turn(ann, bob, lobby):
    view = await bob.tap(await ann.tap(lobby, Action.START), Action.LEAVE)
    view = await ann.tap(await bob.join(view), Move.STAND)
    assert view.mover.user_id == bob.id


async def test_a_timeout_gives_up_the_seat_even_with_stay_in(ann, bob, lobby, clock, expire):
    view = await ann.tap(await ann.tap(lobby, Action.STAY_IN), Action.START)
    clock.now += 120
    view = await bob.tap(await expire(view), Move.STAND)
    assert (seated(view), await ann.balance()) == ([bob.id], 1000)


async def test_someone_who_timed_out_may_join_again_at_once(ann, bob, lobby, clock, expire):
    view = await ann.tap(lobby, Action.START)
    clock.now += 120
    view = await ann.join(await expire(view))
    assert bets(await bob.tap(view, Move.STAND)) == {ann.id: 100}


async def test_sitting_out_two_deals_in_a_row_gives_up_the_seat(ann, bob, lobby, stand):
    view = await stand(await ann.tap(await ann.tap(lobby, Action.STAY_IN), Action.START))
    view = await stand(await ann.start(view))
    view = await stand(await bob.tap(view, Action.JOIN_NEXT))
    view = await stand(await ann.start(view))
    assert seated(view) == [1, 2]
    assert seated(await ann.start(view)) == [1]


async def test_a_new_bet_counts_from_the_next_deal(ann, bob, lobby, stand):
    assert bets(await bob(table.sit, "all")) == {1: 100, 2: 1000}
    with pytest.raises(refusals.BadBet):
        await bob(table.sit, 1001)
    await ann.tap(await ann.tap(lobby, Action.STAY_IN), Action.START)
    with pytest.raises(refusals.BadBet):
        await ann(table.sit, 9)
    view = await ann(table.sit, 25)
    assert (bets(view), await ann.balance()) == ({1: 100, 2: 1000}, 900)
    assert bets(await stand(view)) == {1: 25}


async def test_a_queued_member_who_has_spent_their_chips_sits_out(ann, cat, lobby, stand):
    view = await cat.join(await ann.tap(lobby, Action.START))
    await cat.but(channel_id=7)(solo.deal, bet=1000)
    view = await stand(view)
    assert (bets(view), seated(view)) == ({}, [1, 2, 3])


async def test_a_lapse_returns_the_stakes_and_frees_every_seat(
    ann, bob, lobby, stand, clock, expire
):
    view = await stand(await ann.tap(await ann.tap(lobby, Action.STAY_IN), Action.START))
    with pytest.raises(refusals.FinishFirst):
        await bob.forget()  # Or the next round could seat someone who is gone.
    clock.now += 600
    view = await expire(view)
    assert (view.status, view.previous.id, await ann.balance()) == (Status.LAPSED, lobby.id, 1000)
    assert seated(await bob(table.sit)) == [bob.id]


async def test_a_table_that_everyone_has_timed_out_of_closes(ann, bob, lobby, clock, expire):
    view = await ann.tap(lobby, Action.START)
    for _ in range(2):
        clock.now += 120
        view = await expire(view)
    assert view.actions == (Action.REOPEN_TABLE,)
    assert bets(await bob.tap(view, Action.REOPEN_TABLE)) == {bob.id: 40}


async def test_join_on_an_old_table_stakes_what_that_one_showed(ann, bob, cat):
    old = await ann(table.sit, 10)
    await ann.tap(old, Action.LEAVE)
    await bob(table.sit, 900)
    assert bets(await cat.join(old)) == {bob.id: 900, cat.id: 10}


async def test_the_server_sets_the_turn(ann, lobby, clock):
    await ann.set(turn_seconds=30)
    assert (await ann.tap(lobby, Action.START)).deadline == clock.now + 30


@pytest.mark.parametrize("when", ["queued", "staying in"])
async def test_a_refused_bets_button_replaces_the_bet_that_was_in_force(
    ann, cat, lobby, stand, when
):
    member = cat if when == "queued" else ann
    view = await ann.tap(await ann.tap(lobby, Action.STAY_IN), Action.START)
    view = await cat.join(view)
    with pytest.raises(refusals.BadBet) as refused:
        await member(table.sit, 5)
    if when == "staying in":
        await stand(view)
    offer = refused.value.offers[-1]
    assert bets(await stand(await member.push(offer)))[member.id] == 0


@pytest.fixture
async def bob_sits_out(ann, lobby, stand):
    view = await ann.tap(await stand(await ann.tap(lobby, Action.START)), Action.JOIN_NEXT)
    return await ann.start(view)


@pytest.mark.parametrize(("action", "amount"), [(Action.JOIN, None), (Action.SIT_FOR, 100)])
async def test_join_stakes_the_amount_that_it_names_or_else_ones_own_bet(
    bob, bob_sits_out, stand, action, amount
):
    view = await bob.press(action, bob_sits_out.id, amount=amount)
    assert bets(await stand(view)) == {bob.id: amount or 40}


async def test_join_while_sitting_out_is_refused_at_once_on_a_break(bob, bob_sits_out):
    await bob.press(Action.BREAK, bob.id, 1)
    with pytest.raises(refusals.OnABreak):
        await bob.join(bob_sits_out)


@pytest.mark.parametrize("action", [Action.JOIN, Action.JOIN_NEXT])
async def test_a_button_with_no_amount_asks_someone_with_no_seat_for_their_bet(bob, lobby, action):
    await bob.tap(lobby, Action.LEAVE)
    with pytest.raises(refusals.ChooseABet) as asked:
        await bob.press(action, lobby.id)
    assert ([bet_of(each) for each in asked.value.offers], await bob.balance()) == ([100, 0], 1000)


async def test_a_new_bet_after_a_timeout_keeps_the_seat(ann, bob, lobby, clock, expire):
    view = await ann.tap(lobby, Action.START)
    clock.now += 120
    await expire(view)
    assert bets(await bob.tap(await ann(table.sit, 20), Move.STAND)) == {ann.id: 20}


async def test_a_late_press_on_a_closed_table_shows_its_last_result(
    ann, bob, lobby, stand, clock, expire
):
    async def time_out(view):
        while view.mover:
            clock.now += 120
            view = await expire(view)
        return view

    first = await ann.tap(lobby, Action.START)
    between = await ann.tap(await stand(first), Action.JOIN_NEXT)
    second = await time_out(await bob.tap(between, Action.JOIN_NEXT))
    assert (await ann.tap(first, Move.HIT)).id == second.id != first.id

    reopened = await ann.join(first)
    third = await time_out(await ann.tap(reopened, Action.START))
    assert (await ann.tap(first, Move.HIT)).id == third.id != second.id
