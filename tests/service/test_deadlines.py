"""Deadlines, pings, and which message shows a round."""

from functools import partial

import pytest

from bot.engine import Move
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import BOT, ShowReason, Status
from bot.service import scheduling
from bot.service.formats import duel, solo, table
from bot.service.outbox import Change
from bot.service.play import deadlines
from bot.service.play.deadlines import Shards

LOW = "2C 3C 2D 3D 2H 3H 4C 4D"
ONE_SHARD = Shards(frozenset([0]))


def what_is_due(tx, shards=ONE_SHARD):
    return scheduling.look_at(tx, shards, 9).due


@pytest.fixture
def wait(transactions, clock, sent):
    """Sweep as the scheduler does. Gives the second, change and ping of all news."""

    async def wait(seconds, shards=ONE_SHARD, every=1):
        news = []
        for second in range(0, seconds + 1, every):
            clock.now += every if second else 0
            sent.clear()
            for due in await transactions.run(partial(what_is_due, shards=shards)):
                await transactions.run(due.act, due.locks)
            news += [(second, each.change, each.update.view.ping) for each in sent]
        return news

    return wait


@pytest.fixture
def open_duel(ann, bob, deck):
    async def open_duel(turn_seconds):
        deck.stack(LOW)
        await ann.set(turn_seconds=turn_seconds)
        return await bob.tap(await ann(duel.challenge), Action.ACCEPT)

    return open_duel


async def test_each_turn_has_one_ping_after_fifteen_silent_seconds(ann, bob, open_duel, wait):
    view = await open_duel(60)
    assert await wait(5) == []
    view = await ann.tap(view, Move.HIT)
    assert await wait(17) == [(15, Change.PING, ann.id)]
    view = await ann.tap(view, Move.HIT)
    assert await wait(17) == []
    await ann.tap(view, Move.STAND)
    assert await wait(17) == [(15, Change.PING, bob.id)]


async def test_a_timeout_pings_the_next_player_with_the_news_only(ann, bob, open_duel, wait):
    await open_duel(17)
    assert await wait(34) == [
        (15, Change.PING, ann.id),
        (17, Change.SHOW, bob.id),
        (34, Change.SHOW, None),
    ]


@pytest.mark.parametrize("turn", [5, 15])
async def test_a_short_turn_ends_with_no_ping(bob, open_duel, wait, turn):
    await open_duel(turn)
    assert await wait(turn) == [(turn, Change.SHOW, bob.id)]


async def test_nobody_is_pinged_against_the_bot(ann, deck, wait):
    deck.stack("KC QC KH QD", "KC QC 2H 3D")
    result = await ann.tap(await ann(duel.challenge, User(BOT), hands=2), Move.STAND)
    assert (await ann.tap(result, Action.NEXT_HAND)).ping is None
    assert await wait(16) == []


@pytest.mark.parametrize("overtaken", [False, True])
async def test_a_ping_is_cleared_once_by_the_next_move(
    ann, open_duel, transactions, sent, overtaken
):
    pinged = view = await open_duel(60)
    if overtaken:
        view = await ann.tap(view, Move.HIT)
    await transactions.run(lambda tx: deadlines.note_ping(tx, pinged, "the ping's", 77))
    assert len(sent) == overtaken
    await ann.tap(await ann.tap(view, Move.HIT), Move.HIT)
    cleared = [(each.change, each.token, each.ping_message_id) for each in sent]
    assert cleared == [(Change.CLEAR_PING, "the ping's", 77)]


@pytest.mark.parametrize(("age", "token"), [(839, "token"), (840, None), (841, None)])
async def test_a_timeout_uses_the_latest_token_for_fourteen_minutes(
    ann, deck, clock, expire, sent, age, token
):
    deck.stack(LOW)
    await ann(solo.deal)
    clock.now += 100
    view = await ann(solo.deal)
    sent.clear()
    clock.now += age
    await expire(view)
    assert [(each.change, each.token) for each in sent] == [(Change.SHOW, token)]


async def test_a_challenge_that_lapses_is_shown_in_its_message(ann, clock, expire, sent):
    view = await ann(duel.challenge)
    clock.now += 600
    await expire(view)
    assert [(each.update.view.status, each.token) for each in sent] == [(Status.LAPSED, "token")]


async def test_an_outage_is_given_back_on_the_shard_that_had_it(
    ann, deck, clock, wait, transactions
):
    deck.stack(LOW)
    shards, transactions.shard_count = Shards(frozenset([2])), 3
    ann = ann.but(guild_id=5 << 22)
    await ann.set(turn_seconds=5)
    await ann.tap(await ann(table.sit), Action.START)
    assert await wait(1, shards) == []
    clock.now += 3
    assert await wait(5, shards) == [(4, Change.UNSEAT, None), (4, Change.SHOW, None)]


async def test_a_deadline_between_two_sweeps_falls_due_at_the_second(bob, open_duel, wait):
    await open_duel(5)
    assert await wait(6, every=2) == [(6, Change.SHOW, bob.id)]


async def test_a_timeout_that_fails_is_tried_again_five_seconds_later(
    bob, open_duel, transactions, clock, wait
):
    await open_duel(5)
    await wait(4)
    clock.now += 1
    [due] = await transactions.run(what_is_due)
    await transactions.run(due.back_off)
    assert await wait(5) == [(5, Change.SHOW, bob.id)]


async def test_a_table_brought_down_retires_its_message_where_join_still_seats(ann, bob, sent):
    view = await ann(table.sit)
    assert sent == []
    old = bob.but(message_id=ann.caller().interaction_id)
    await ann(table.sit)
    moved = await old.join(view)
    assert (moved.reason, moved.offers, len(moved.sitters)) == (ShowReason.MOVED, (), 2)
    assert [each.change for each in sent] == [Change.RETIRE, Change.SHOW]


@pytest.mark.parametrize("apart", [-1, 1])
async def test_a_table_lives_in_the_message_last_pressed(ann, bob, apart):
    view = await ann(table.sit)
    _, message_id, _ = (ann.caller().interaction_id for _ in range(3))
    view = await ann.but(message_id=message_id).tap(view, Action.STAY_IN)
    other = bob.but(message_id=message_id + apart)
    assert (await other.join(view)).reason is ShowReason.MOVED


async def test_a_change_of_seats_gives_a_lobby_more_time(ann, bob, clock, expire):
    view = await ann(table.sit)
    clock.now += 599
    assert (await bob.join(view)).deadline == clock.now + 600
    clock.now += 599
    assert await expire(view) is None


@pytest.mark.parametrize(
    ("moves", "late", "pings"),
    [([], 1, 1), ([], 45, 0), ([], 46, 0), ([Move.HIT], 0, 0), ([Move.STAND] * 2, 0, 0)],
)
async def test_a_ping_that_is_late_goes_out_only_while_its_player_is_silent(
    ann, open_duel, transactions, clock, sent, moves, late, pings
):
    view = await open_duel(60)
    clock.now += 15
    [due] = await transactions.run(what_is_due)
    for move in moves:
        view = await ann.but(id=view.mover.user_id).tap(view, move)
    clock.now += late
    await transactions.run(due.act)
    assert len(sent) == pings
