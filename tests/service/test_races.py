"""Requests that arrive at once. SQLite's one writer hides races that PostgreSQL shows."""

import asyncio
from functools import partial

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.rounds import ShowReason
from bot.service.chips import daily
from bot.service.formats import duel, solo, table
from bot.service.formats.solo import Scope
from bot.service.play import turns
from bot.service.transactions import Repeated
from tests.databases import sql
from tests.service.scenes import race


async def test_five_presses_draw_one_card(ann, deck):
    deck.stack("KD 3S 2D 2S 2H")
    round_id = (await ann(solo.deal)).id
    shown, failed = await race(*(ann.press(Move.HIT, round_id) for _ in range(5)))
    assert failed == []
    assert [len(each.scene.seats[0].hands[0].cards) for each in shown] == [3] * 5
    assert [each.reason for each in shown].count(None) == 1


async def test_eight_deals_in_one_channel_deal_once(ann):
    shown, failed = await race(*(ann(solo.deal) for _ in range(8)))
    assert (len({each.id for each in shown}), failed) == (1, [])


async def test_eight_members_open_one_shared_round(ann):
    shown, failed = await race(
        *(ann.but(id=n)(solo.deal, scope=Scope.CHANNEL) for n in range(1, 9))
    )
    assert (len({each.id for each in shown}), failed) == (1, [])


async def test_eight_members_accepting_start_one_duel(ann, deck):
    deck.stack("2C 3C")
    round_id = (await ann(duel.challenge, bet=100)).id
    rivals = [ann.but(id=n) for n in range(10, 18)]
    shown, failed = await race(*(rival.press(Action.ACCEPT, round_id) for rival in rivals))
    assert (len(shown), failed) == (1, [refusals.ChallengeTaken] * 7)
    assert sorted([await rival.balance() for rival in rivals]) == [900] + [1000] * 7


async def test_ten_members_joining_fill_seven_seats(ann):
    lobby = await ann(table.sit, 10)
    shown, failed = await race(*(ann.but(id=n).join(lobby) for n in range(10, 20)))
    assert (len(shown), failed) == (6, [refusals.TableFull] * 4)


async def test_the_same_chips_are_not_staked_from_eight_channels(ann, deck):
    deck.stack(*["2C 3C 4C 5C"] * 8)
    shown, failed = await race(*(ann.but(channel_id=n)(solo.deal, bet=1000) for n in range(8)))
    assert (len(shown), failed) == (1, [refusals.BadBet] * 7)
    assert await ann.balance() == 0


async def test_daily_is_claimed_once_from_eight_channels(ann):
    claimed, failed = await race(*(ann.but(channel_id=n)(daily.collect) for n in range(8)))
    assert (len(claimed), failed) == (1, [refusals.DailyClaimed] * 7)
    assert await ann.balance() == 1200


async def test_the_cap_on_open_rounds_holds_and_no_seed_serves_twice(hash_of, ann):
    shown, failed = await race(*(ann.but(channel_id=n)(solo.deal) for n in range(30)))
    assert (len({hash_of(each) for each in shown}), failed) == (25, [refusals.TooManyRounds] * 5)


async def test_two_stands_and_the_timeout_pay_once(ann, deck, clock, expire):
    deck.stack("10S 10C 10H 9D")
    dealt = await ann(solo.deal, bet=100)
    clock.now += 601
    stands = [ann.press(Move.STAND, dealt.id) for _ in range(2)]
    first, second, _ = await asyncio.gather(*stands, expire(dealt))
    assert first.scene.over
    assert second.scene.over
    assert await ann.balance() == 1100


async def test_play_again_pressed_five_times_stakes_once(ann, deck):
    deck.stack(*["AS 9C KH 9D"] * 6)
    round_id = (await ann(solo.deal, bet=100)).id
    shown, _ = await race(*(ann.press(Action.PLAY_AGAIN, round_id) for _ in range(5)))
    assert [each.reason for each in shown].count(ShowReason.DEALT_BEFORE) == 4
    assert await ann.balance() == 1300


async def test_one_interaction_delivered_many_times_moves_once(ann, transactions, deck):
    deck.stack("KD 3S 2D 2S 2H")
    await ann(solo.deal)
    caller = ann.caller()
    shown, failed = await race(
        *(transactions.perform(caller, partial(turns.by_command, move=Move.HIT)) for _ in range(4))
    )
    assert (len(shown), failed) == (1, [Repeated] * 3)


async def test_a_refused_interaction_stays_refused_when_it_comes_again(ann, transactions):
    caller = ann.caller()
    with pytest.raises(refusals.NoRound):
        await transactions.perform(caller, partial(turns.by_command, move=Move.HIT))
    await ann(solo.deal)
    with pytest.raises(Repeated):
        await transactions.perform(caller, partial(turns.by_command, move=Move.HIT))


async def test_two_managers_both_have_their_way(ann, bob):
    await asyncio.gather(ann.set(decks=2), bob.but(channel_id=7).set(min_bet=5))
    current = await ann(lambda tx, caller: tx.settings_of(caller.guild_id))
    assert (current.decks, current.min_bet) == (2, 5)


async def test_forgetting_while_betting_leaves_no_stake_without_a_wallet(ann, deck, database_url):
    deck.stack(*["2C 3C 4C 5C"] * 8)
    players = [ann.but(id=n) for n in range(1, 9)]
    await race(
        *(
            request
            for each in players
            for request in (
                each.but(channel_id=each.id + 20)(solo.deal, bet=10),
                each.forget(),
            )
        )
    )
    assert sql(database_url, "SELECT balance, held FROM wallets") == [(990, 10)] * 8


async def between_rounds(players, deck):
    deck.stack(*["2C 3C 4C 5C 10C 2D 3D 4D 5D 10D"] * 6)
    for player in players:
        view = await player(table.sit, 50)
    view = await players[0].tap(view, Action.START)
    for player in players:
        view = await player.tap(view, Move.STAND)
    return view


async def test_four_who_all_press_play_again_twice_are_dealt_once(ann, deck, database_url):
    players = [ann.but(id=n) for n in range(1, 5)]
    lobby = await between_rounds(players, deck)
    _, failed = await race(*(each.tap(lobby, Action.JOIN_NEXT) for each in players * 2))
    assert (failed, sql(database_url, "SELECT DISTINCT held FROM wallets")) == ([], [(50,)])
    assert sql(database_url, "SELECT status FROM rounds ORDER BY id") == [
        ("finished",),
        ("playing",),
    ]


async def test_ten_latecomers_queue_for_the_three_free_seats(ann, deck):
    lobby = await between_rounds([ann.but(id=n) for n in range(1, 5)], deck)
    dealt = await ann.start(await ann.tap(lobby, Action.JOIN_NEXT))
    shown, failed = await race(*(ann.but(id=n).join(dealt) for n in range(10, 20)))
    assert (len(shown), failed) == (3, [refusals.TableFull] * 7)


async def test_deal_now_against_next_hand_and_the_menu_deals_once(ann, deck, database_url):
    first, second, third, fourth = players = [ann.but(id=n) for n in range(1, 5)]
    lobby = await first.tap(await between_rounds(players, deck), Action.JOIN_NEXT)
    requests = (second.tap(lobby, Action.JOIN_NEXT), third.choose(lobby, 10))
    _, failed = await race(first.start(lobby), *requests, fourth.start(lobby))
    assert (failed, sql(database_url, "SELECT COUNT(*) FROM rounds")) == ([], [(2,)])
    dealt_in = sql(database_url, "SELECT user_id FROM seats WHERE open = 1 ORDER BY 1")
    assert dealt_in == sql(
        database_url, "SELECT user_id FROM sitters WHERE state = 'in' ORDER BY 1"
    )


async def test_four_who_all_stand_twice_at_once_each_stand_once(ann, deck):
    players = [ann.but(id=n) for n in range(1, 5)]
    view = await between_rounds(players, deck)
    for each in players:
        view = await each.tap(view, Action.JOIN_NEXT)
    shown, failed = await race(*(each.tap(view, Move.STAND) for each in players[::-1] * 2))
    [moves] = {each.previous.moves for each in shown if each.previous}
    assert (failed, [each.move for each in moves]) == ([], [Move.STAND] * 4)


async def test_leaving_against_the_deal_either_refunds_or_plays(ann, bob, deck, database_url):
    deck.stack("10C 10D 10H 9C 9D 9H")
    await ann(table.sit, 50)
    lobby = await bob(table.sit, 50)
    await race(ann.tap(lobby, Action.START), bob.tap(lobby, Action.LEAVE))
    seated = sql(database_url, "SELECT user_id FROM seats WHERE user_id = 2")
    assert await bob.balance() == (950 if seated else 1000)


async def test_next_hand_by_both_and_the_lapse_settle_a_match_once_at_most(
    ann, bob, deck, clock, expire
):
    deck.stack("KC QC 9H 9D", "2C 3C")
    view = await bob.tap(await ann(duel.challenge, bet=100, hands=2), Action.ACCEPT)
    lobby = await bob.tap(await ann.tap(view, Move.STAND), Move.STAND)
    clock.now += 600
    await race(ann.tap(lobby, Action.NEXT_HAND), expire(lobby), bob.tap(lobby, Action.NEXT_HAND))
    assert [await ann.balance(), await bob.balance()] in ([900, 900], [1100, 900])


async def test_several_bets_pressed_on_one_result_deal_one_round(ann, deck, database_url):
    deck.stack("AS 9C KH 9D", *["2C 3C 4C 5C"] * 3)
    result = await ann(solo.deal, bet=100)
    await race(*(ann.push(each) for each in result.offers))
    assert sql(database_url, "SELECT COUNT(*) FROM rounds") == [(2,)]
