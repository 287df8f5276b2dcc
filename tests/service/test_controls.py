"""/preferences, and the wait before a challenger pings again."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.settings import Layout
from bot.service import member
from bot.service.formats import duel, table
from bot.service.outbox import Change
from bot.service.play import deadlines
from bot.text.messages.tables import unseated_message
from bot.text.reader import Reader
from tests.cards import FIRST_WINS, TABLE_TIE
from tests.service.scenes import race


async def test_preferences_are_set_one_at_a_time_for_every_server(ann):
    await ann(member.prefer, turn_pings=False)
    await ann(member.prefer, layout=Layout.COMPACT)
    own = (await ann.but(guild_id=7, channel_id=7)(member.prefer)).own
    assert (own.challenges, own.turn_pings, own.layout) == (True, False, Layout.COMPACT)


async def test_a_member_can_refuse_challenges_by_name_and_still_accept_open_ones(
    ann, bob, deck, stand
):
    await bob(member.prefer, challenges=False)
    with pytest.raises(refusals.TakesNoChallenges):
        await ann(duel.challenge, User(bob.id), bet=10)
    deck.stack(FIRST_WINS)
    result = await stand(await bob.tap(await ann(duel.challenge), Action.ACCEPT))
    with pytest.raises(refusals.TakesNoChallenges):
        await ann.tap(result, Action.REMATCH)
    assert ((await bob.tap(result, Action.REMATCH)).ping, await ann.balance()) == (ann.id, 1000)


@pytest.mark.parametrize("wanted", [True, False])
async def test_turn_pings(ann, bob, deck, clock, transactions, sent, expire, wanted):
    await bob(member.prefer, turn_pings=wanted)
    deck.stack(TABLE_TIE)
    await ann(table.sit)
    view = await ann.tap(await ann.tap(await bob(table.sit), Action.START), Move.STAND)
    clock.now += 15
    await transactions.run(lambda tx: deadlines.ping(tx, view.id))
    clock.now += 120
    await expire(view)
    pinged = [view.ping, *(each.update.view.ping for each in sent if each.change is Change.PING)]
    assert pinged == ([bob.id] * 2 if wanted else [None])
    [unseated] = [each.unseated for each in sent if each.unseated]
    assert bool(unseated_message(Reader(), view, unseated).ping) == wanted


@pytest.mark.parametrize("ending", ["withdrawn", "declined", "ignored", "forgotten"])
@pytest.mark.parametrize(("wait", "pings"), [(599, False), (600, True)])
async def test_a_challenger_who_was_not_taken_up_waits_ten_minutes_to_ping_again(
    ann, bob, cat, clock, expire, ending, wait, pings
):
    lobby = await ann(duel.challenge, User(bob.id))
    assert lobby.ping == bob.id
    clock.now += 600 if ending == "ignored" else 5
    if ending == "ignored":
        await expire(lobby)
    else:
        await (bob if ending == "declined" else ann).tap(lobby, Action.DECLINE)
    if ending == "forgotten":
        await ann.forget()
    clock.now += wait
    elsewhere = ann.but(guild_id=7, channel_id=7)
    assert (await elsewhere(duel.challenge, User(bob.id))).ping == (bob.id if pings else None)
    assert (await cat(duel.challenge, User(bob.id))).ping == bob.id
    assert (await ann.but(channel_id=8)(duel.challenge, User(cat.id))).ping == cat.id


async def test_challenges_in_many_channels_at_once_ping_once(ann, bob):
    lobbies, _ = await race(
        *(ann.but(channel_id=n)(duel.challenge, User(bob.id)) for n in range(8))
    )
    assert [each.ping for each in lobbies].count(bob.id) == 1


async def test_a_challenge_that_was_accepted_leaves_no_wait(ann, bob, deck, stand):
    deck.stack(FIRST_WINS)
    result = await stand(await bob.tap(await ann(duel.challenge, User(bob.id)), Action.ACCEPT))
    assert (await ann.tap(result, Action.REMATCH)).ping == bob.id


async def test_a_challenge_that_still_waits_keeps_others_silent(ann, bob, clock):
    await ann(duel.challenge, User(bob.id))
    clock.now += 1199  # The bot may have been down, so that it has not expired.
    assert (await ann.but(channel_id=2)(duel.challenge, User(bob.id))).ping is None
