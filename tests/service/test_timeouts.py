from functools import partial

from bot.engine import Move
from bot.service import dealing, duels, moves, tables, timeouts
from bot.service.round import Status


async def stay_up(desk, clock, seconds):
    for _ in range(seconds // 2):
        clock.now += 2
        await desk.transact(lambda tx: timeouts.report_in(tx, [0]))


async def test_a_timeout_plays_out_every_hand_and_pays(ann, deck, clock, expire):
    deck.stack("9S 7C 9H KD KH KS")
    await ann(dealing.deal, bet=100)
    shown = await ann(moves.by_command, Move.SPLIT)
    clock.now += 599
    assert await expire(shown) is None
    clock.now += 1
    assert (await expire(shown)).shown.round.row.moves == "split stand! stand!"
    assert await expire(shown) is None
    assert await ann.balance() == 1200


async def test_a_timeout_declines_insurance(ann, deck, clock, expire):
    deck.stack("10S AC 10H 8D")
    shown = await ann(dealing.deal, bet=100)
    clock.now += 600
    assert (await expire(shown)).shown.round.row.moves == "no-insurance! stand!"


async def test_each_seat_gets_its_own_turn(ann, bob, deck, clock, expire):
    deck.stack("10S 10C 9C 9S 9H 8D")
    round_id = (await ann(tables.sit)).round.id
    await bob(tables.join, round_id)
    shown = await bob(tables.start, round_id)
    clock.now += 120
    assert (await expire(shown)).shown.notify == bob.id
    clock.now += 119
    assert await expire(shown) is None
    clock.now += 1
    assert (await expire(shown)).shown.round.status is Status.FINISHED


async def test_showing_a_round_again_buys_no_time(ann, clock, expire):
    shown = await ann(dealing.deal)
    clock.now += 599
    await ann(dealing.deal)
    clock.now += 1
    assert (await expire(shown)).shown.round.status is Status.FINISHED


async def test_downtime_is_given_back_exactly_once(ann, bob, desk, deck, clock, expire):
    deck.stack("2C 3C")
    shown = await bob(duels.accept, (await ann(duels.challenge)).round.id)
    await stay_up(desk, clock, 100)
    clock.now += 3600
    await stay_up(desk, clock, 2)  # The outage ends here, with 20 s of the turn unused.
    assert await expire(shown) is None
    await stay_up(desk, clock, 18)
    assert await expire(shown) is None
    await stay_up(desk, clock, 2)
    expired = await expire(shown)
    assert (expired.shown.round.position, expired.token) == (1, None)


async def test_each_shard_sees_its_own_deadlines(ann, desk, clock):
    rounds = [await ann.but(guild_id=n << 22, channel_id=n + 10)(dealing.deal) for n in range(4)]
    clock.now += 600
    due = await desk.transact(partial(timeouts.due, shard_ids=[1], shard_count=2, limit=10))
    assert sorted(due) == [(rounds[1].round.id, 11), (rounds[3].round.id, 13)]
