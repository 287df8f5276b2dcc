"""Deadlines, pings, and which message shows a round."""

from functools import partial

import pytest

from bot.engine import Move
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import BOT, ShowReason, Status
from bot.service.due import Shards
from bot.service.formats import dealing, duels, tables
from bot.service.notices import NoticeKind
from bot.service.rounds import pings, timeouts

LOW = "2C 3C 2D 3D 2H 3H 4C 4D"
ONE_SHARD = Shards(frozenset([0]), 1)


@pytest.fixture
def notices(transactions, monkeypatch):
    """What the committed transactions have left to be sent."""
    left, run = [], transactions.run

    async def run_and_collect(work, locks=()):
        outcome, more = await run(lambda tx: (work(tx), tx.notices), locks)
        left.extend(more)
        return outcome

    monkeypatch.setattr(transactions, "run", run_and_collect)
    return left


@pytest.fixture
def wait(transactions, clock, notices):
    """Sweep as the scheduler does. Gives the second, kind and ping of each notice."""

    async def wait(seconds, shards=ONE_SHARD, every=1):
        sent = []
        for second in range(0, seconds + 1, every):
            clock.now += every if second else 0
            notices.clear()
            for due in await transactions.run(partial(timeouts.due, shards=shards, limit=9)) or []:
                await transactions.run(due.act, due.locks)
            sent += [(second, each.kind, each.view.ping) for each in notices]
        return sent

    return wait


@pytest.fixture
def duel(ann, bob, deck):
    async def duel(turn_seconds):
        deck.stack(LOW)
        await ann.set(turn_seconds=turn_seconds)
        return await bob.tap(await ann(duels.challenge), Action.ACCEPT)

    return duel


async def test_each_turn_has_one_ping_after_fifteen_silent_seconds(ann, bob, duel, wait):
    view = await duel(60)
    assert await wait(5) == []
    view = await ann.tap(view, Move.HIT)
    assert await wait(17) == [(15, NoticeKind.PING, ann.id)]
    view = await ann.tap(view, Move.HIT)
    assert await wait(17) == []
    await ann.tap(view, Move.STAND)
    assert await wait(17) == [(15, NoticeKind.PING, bob.id)]


async def test_a_timeout_pings_the_next_player_with_the_news_only(ann, bob, duel, wait):
    await duel(17)
    assert await wait(34) == [
        (15, NoticeKind.PING, ann.id),
        (17, NoticeKind.SHOW, bob.id),
        (34, NoticeKind.SHOW, None),
    ]


@pytest.mark.parametrize("turn", [5, 15])
async def test_a_short_turn_ends_with_no_ping(bob, duel, wait, turn):
    await duel(turn)
    assert await wait(turn) == [(turn, NoticeKind.SHOW, bob.id)]


async def test_nobody_is_pinged_against_the_bot(ann, deck, wait):
    deck.stack("KC QC KH QD", "KC QC 2H 3D")
    result = await ann.tap(await ann(duels.challenge, User(BOT), hands=2), Move.STAND)
    assert (await ann.tap(result, Action.NEXT_HAND)).ping is None
    assert await wait(16) == []


@pytest.mark.parametrize("overtaken", [False, True])
async def test_a_ping_is_cleared_once_by_the_next_move(ann, duel, transactions, notices, overtaken):
    pinged = view = await duel(60)
    if overtaken:
        view = await ann.tap(view, Move.HIT)
    await transactions.run(lambda tx: pings.note_sent(tx, pinged, "the ping's", 77))
    assert len(notices) == overtaken
    await ann.tap(await ann.tap(view, Move.HIT), Move.HIT)
    cleared = [(each.kind, each.token, each.message_id) for each in notices]
    assert cleared == [(NoticeKind.CLEAR_PING, "the ping's", 77)]


@pytest.mark.parametrize(("age", "token"), [(839, "token"), (840, None), (841, None)])
async def test_a_timeout_uses_the_latest_token_for_fourteen_minutes(
    ann, deck, clock, expire, notices, age, token
):
    deck.stack(LOW)
    await ann(dealing.deal)
    clock.now += 100
    view = await ann(dealing.deal)
    clock.now += age
    await expire(view)
    assert [(each.kind, each.token) for each in notices] == [(NoticeKind.SHOW, token)]


async def test_a_challenge_that_lapses_is_shown_in_its_message(ann, clock, expire, notices):
    view = await ann(duels.challenge)
    clock.now += 600
    await expire(view)
    assert [(each.view.status, each.token) for each in notices] == [(Status.LAPSED, "token")]


async def test_an_outage_is_given_back_on_the_shard_that_had_it(ann, deck, clock, wait):
    deck.stack(LOW)
    shards = Shards(frozenset([2]), 3)
    ann = ann.but(guild_id=5 << 22)
    await ann.set(turn_seconds=5)
    await ann.tap(await ann(tables.sit), Action.START)
    assert await wait(1, shards) == []
    clock.now += 3
    assert await wait(5, shards) == [(4, NoticeKind.SHOW, None)]


async def test_a_deadline_between_two_sweeps_falls_due_at_the_second(bob, duel, wait):
    await duel(5)
    assert await wait(6, every=2) == [(6, NoticeKind.SHOW, bob.id)]


async def test_a_timeout_that_fails_is_tried_again_five_seconds_later(
    bob, duel, transactions, clock, wait
):
    await duel(5)
    await wait(4)
    clock.now += 1
    [due] = await transactions.run(partial(timeouts.due, shards=ONE_SHARD, limit=9))
    await transactions.run(due.back_off)
    assert await wait(5) == [(5, NoticeKind.SHOW, bob.id)]


async def test_a_table_brought_down_retires_its_message_where_join_still_seats(ann, bob, notices):
    view = await ann(tables.sit)
    assert notices == []
    old = bob.but(message_id=ann.caller().interaction_id)
    await ann(tables.sit)
    moved = await old.tap(view, Action.JOIN)
    assert (moved.reason, moved.offers, len(moved.sitters)) == (ShowReason.MOVED, (), 2)
    assert [each.kind for each in notices] == [NoticeKind.RETIRE, NoticeKind.SHOW]


@pytest.mark.parametrize("apart", [-1, 1])
async def test_a_table_lives_in_the_message_last_pressed(ann, bob, apart):
    view = await ann.tap(await ann(tables.sit), Action.STAY_IN)
    other = bob.but(message_id=ann.message_id + apart)
    assert (await other.tap(view, Action.JOIN)).reason is ShowReason.MOVED


async def test_a_change_of_seats_gives_a_lobby_more_time(ann, bob, clock, expire):
    view = await ann(tables.sit)
    clock.now += 599
    assert (await bob.tap(view, Action.JOIN)).deadline == clock.now + 600
    clock.now += 599
    assert await expire(view) is None


@pytest.mark.parametrize(
    ("moves", "late", "sent"),
    [([], 1, 1), ([], 45, 0), ([], 46, 0), ([Move.HIT], 0, 0), ([Move.STAND] * 2, 0, 0)],
)
async def test_a_ping_that_is_late_goes_out_only_while_its_player_is_silent(
    ann, duel, transactions, clock, notices, moves, late, sent
):
    view = await duel(60)
    clock.now += 15
    [due] = await transactions.run(partial(timeouts.due, shards=ONE_SHARD, limit=9))
    for move in moves:
        view = await ann.but(id=view.mover.user_id).tap(view, move)
    clock.now += late
    await transactions.run(due.act)
    assert len(notices) == sent
