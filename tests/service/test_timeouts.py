from bot.engine import Move
from bot.model.buttons import Action
from bot.model.rounds import Status
from bot.service import startup
from bot.service.formats import duel, solo, table
from bot.service.play import deadlines, turns
from bot.service.play.deadlines import Shards
from bot.service.play.replays import write_move
from bot.service.scheduling import look_at

ONE_SHARD = Shards(frozenset([0]))


def written(view):
    return " ".join(map(write_move, view.moves))


async def stay_up(transactions, clock, seconds):
    for _ in range(seconds // 2):
        clock.now += 2
        await transactions.run(lambda tx: deadlines.report_in(tx, ONE_SHARD))


async def test_a_timeout_plays_out_every_hand_and_pays(ann, deck, clock, expire):
    deck.stack("9S 7C 9H KD KH KS")
    await ann(solo.deal, bet=100)
    shown = await ann(turns.by_command, Move.SPLIT)
    clock.now += 599
    assert await expire(shown) is None
    clock.now += 1
    assert written(await expire(shown)) == "split stand! stand!"
    assert await expire(shown) is None
    assert await ann.balance() == 1200


async def test_a_timeout_declines_insurance(ann, deck, clock, expire):
    deck.stack("10S AC 10H 8D")
    shown = await ann(solo.deal, bet=100)
    clock.now += 600
    assert written(await expire(shown)) == "no-insurance! stand!"


async def test_each_seat_gets_its_own_turn(ann, bob, deck, clock, expire):
    deck.stack("10S 10C 9C 9S 9H 8D")
    round_id = (await ann(table.sit)).id
    await bob.press(Action.JOIN, round_id)
    shown = await bob.press(Action.START, round_id)
    clock.now += 120
    assert (await expire(shown)).ping == bob.id
    clock.now += 119
    assert await expire(shown) is None
    clock.now += 1
    assert (await expire(shown)).scene.over


async def test_showing_a_round_again_buys_no_time(ann, clock, expire):
    shown = await ann(solo.deal)
    clock.now += 599
    await ann(solo.deal)
    clock.now += 1
    assert (await expire(shown)).status is Status.FINISHED


async def test_downtime_is_given_back_exactly_once(ann, bob, transactions, deck, clock, expire):
    deck.stack("2C 3C")
    shown = await bob.press(Action.ACCEPT, (await ann(duel.challenge)).id)
    await stay_up(transactions, clock, 100)
    clock.now += 3600
    await stay_up(transactions, clock, 2)  # The outage ends here, with 20 s of the turn unused.
    assert await expire(shown) is None
    await stay_up(transactions, clock, 18)
    assert await expire(shown) is None
    await stay_up(transactions, clock, 2)
    expired = await expire(shown)
    assert expired.step == 1


async def test_each_shard_sees_its_own_deadlines(ann, transactions, clock):
    rounds = [await ann.but(guild_id=n << 22, channel_id=n + 10)(solo.deal) for n in range(4)]
    clock.now += 600
    transactions.shard_count = 2
    due, _ = await transactions.run(lambda tx: look_at(tx, Shards(frozenset([1])), 10))
    assert sorted(each.name for each in due) == [f"round {rounds[n].id}" for n in (1, 3)]


async def test_logins_and_registration_do_not_wait_for_a_clock_that_was_fast(transactions, clock):
    def login_delay():
        return transactions.run(lambda tx: startup.login_delay(tx, 1, shard_count=4))

    def claim():
        return transactions.run(lambda tx: startup.claim(tx, 1, startup.EVERYWHERE, "digest"))

    clock.now += 3600
    assert [await login_delay() for _ in range(3)] == [0, 5, 10]
    assert [(await claim()).claimed_by_another for _ in range(2)] == [False, True]
    clock.now -= 3600
    assert [await login_delay() for _ in range(2)] == [0, 5]
    assert not (await claim()).claimed_by_another
