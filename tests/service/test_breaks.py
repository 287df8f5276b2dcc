"""On a break a member stakes nothing, and nobody else can tell."""

import re

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, BetOffer, bet_of
from bot.model.options import User
from bot.model.places import NO_SERVER
from bot.model.rounds import Status
from bot.model.times import DAY
from bot.service import member, retention
from bot.service.chips import breaks
from bot.service.coach import review, stats
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import managers, tournaments
from bot.service.play import seats
from bot.text.messages.hints import hint_message
from bot.text.reader import Reader
from tests.cards import FIRST_WINS, OPEN, SECOND_WINS
from tests.databases import sql
from tests.service.button_table import EXPECTED, outcome_of, presses_of
from tests.service.scenes import bets, race


async def take_a_break(player, days=1):
    question = await player(breaks.ask, days)
    return await player.push(question)


@pytest.mark.parametrize("guild_id", [900, 7, NO_SERVER])
@pytest.mark.parametrize("use_case", [solo.deal, solo.blackjack, table.sit])
async def test_no_command_stakes_anywhere_until_it_ends(
    ann, deck, clock, transactions, use_case, guild_id
):
    ends_at = await take_a_break(ann)
    ann = ann.but(guild_id=guild_id)
    clock.now += DAY - 1
    await transactions.run(retention.prune)
    with pytest.raises(refusals.OnABreak) as refused:
        await ann(use_case, bet=10)
    assert (refused.value.ends_at, [bet_of(each) for each in refused.value.offers]) == (
        ends_at,
        [0],
    )
    assert (await ann.but(channel_id=2)(use_case)).bet == 0
    clock.now += 1
    assert (await ann(use_case, bet=10)).bet == 10


@pytest.mark.parametrize(("name", "status"), EXPECTED)
async def test_no_button_of_any_round_stakes(arrange, ann, name, status):
    view = await arrange(name, status)
    await take_a_break(ann)
    presses = [*presses_of(view), BetOffer(Action.JOIN_FOR, 0, 10)]
    presses += [BetOffer(action, 77, 10) for action in (Action.DEAL_FOR, Action.BLACKJACK_FOR)]
    outcomes = [await outcome_of(ann, each) for each in presses]
    assert [each for each in outcomes if "ann-" in each] == []


async def test_a_duel_can_be_neither_made_nor_accepted_for_chips(ann, bob):
    await take_a_break(ann)
    for hands in (None, 2):
        with pytest.raises(refusals.OnABreak):
            await ann(duel.challenge, bet=10, hands=hands)
    lobby = await bob(duel.challenge, User(ann.id), bet=10)
    assert (lobby.status, lobby.ping) == (Status.WAITING, None)
    with pytest.raises(refusals.OnABreak):
        await ann.tap(lobby, Action.ACCEPT)


async def test_a_challenge_with_no_bet_still_pings(ann, bob):
    await take_a_break(ann)
    assert (await bob(duel.challenge, User(ann.id))).ping == ann.id


async def test_stakes_that_wait_for_a_deal_go_back_at_once(ann, bob, deck, stand, do_jobs, sent):
    deck.stack(FIRST_WINS)
    await stand(await bob.tap(await ann(duel.challenge, bet=10, hands=2), Action.ACCEPT))
    for channel_id, terms in enumerate([{"bet": 10}, {"bet": 20, "hands": 2}, {}]):
        await ann.but(channel_id=channel_id)(duel.challenge, **terms)
    await bob.but(channel_id=5)(table.sit, 40)
    at_table = ann.but(channel_id=5)
    await at_table.tap(await at_table(table.sit, 100), Action.STAY_IN)
    await take_a_break(ann)
    sent.clear()
    await do_jobs()
    shown = {each.update.view.place.channel_id: each.update.view for each in sent}
    assert {n: view.status for n, view in shown.items()} == {
        0: Status.WITHDRAWN,
        1: Status.WITHDRAWN,
        5: Status.WAITING,
    }
    assert (bets(shown[5]), {each.state for each in shown[5].sitters}) == (
        {bob.id: 40},
        {"out", "in"},
    )
    assert await ann.balance() == 990  # Her match goes on.


@pytest.mark.parametrize("hands", [None, 2])
@pytest.mark.parametrize(("bet", "status"), [(10, Status.WITHDRAWN), (None, Status.PLAYING)])
async def test_an_earlier_challenge_for_chips_just_seems_withdrawn(
    ann, bob, deck, hands, bet, status
):
    deck.stack(FIRST_WINS)
    lobby = await ann(duel.challenge, bet=bet, hands=hands)
    await take_a_break(ann)
    assert (await bob.tap(lobby, Action.ACCEPT)).status is status
    assert [await ann.balance(), await bob.balance()] == [1000, 1000]


@pytest.mark.parametrize("hands", [None, 2])
async def test_a_break_that_begins_during_the_accept_is_not_told(ann, bob, monkeypatch, hands):
    lobby = await ann(duel.challenge, bet=10, hands=hands)
    await take_a_break(ann)
    monkeypatch.setattr(seats, "excuse_those_on_a_break", lambda tx, lobby: False)
    with pytest.raises(refusals.OpponentBanned):
        await bob.tap(lobby, Action.ACCEPT)


async def test_stay_in_ends_quietly(ann, bob, both_stay_in, stand, sent):
    await take_a_break(ann)
    with pytest.raises(refusals.OnABreak):
        await ann.start(both_stay_in)
    view = await bob.start(both_stay_in)
    assert (bets(view), await ann.balance()) == ({bob.id: 40}, 1000)
    await take_a_break(bob)
    assert (bets(await stand(view)), await bob.balance()) == ({}, 1000)
    assert [each for each in sent if each.unseated] == []


async def test_a_hand_is_finished_with_no_more_chips_and_no_blame(ann, deck):
    deck.stack("6S 6C 5D 10H 9C 10S")
    view = await ann(solo.deal, bet=100)
    await take_a_break(ann)
    with pytest.raises(refusals.NoRaiseOnABreak):
        await ann.tap(view, Move.DOUBLE)
    await ann.tap(await ann.tap(view, Move.HIT), Move.STAND)
    assert (await ann(review.review)).decisions[0].hint.out_of_reach is Move.DOUBLE
    assert ((await ann(stats.stats)).skill.in_play, await ann.balance()) == ((2, 2), 1100)


async def test_a_hint_advises_no_raise_and_a_free_round_may_double(ann, deck):
    deck.stack(*["6S 6C 5D 10H 9C 10S"] * 2)
    staked = await ann(solo.deal, bet=100)
    await take_a_break(ann)
    hint = await ann.tap(staked, Action.HINT)
    assert hint.within_means.best is Move.HIT
    assert re.findall("afford|too few", hint_message(Reader(), hint).content) == []
    ann = ann.but(channel_id=2)
    assert (await ann.tap(await ann(solo.blackjack), Move.DOUBLE)).status is Status.FINISHED


async def test_a_match_in_play_is_finished(ann, bob, deck, stand):
    deck.stack(FIRST_WINS, SECOND_WINS)
    view = await stand(await bob.tap(await ann(duel.challenge, bet=100, hands=2), Action.ACCEPT))
    await take_a_break(ann)
    await stand(await ann.tap(view, Action.NEXT_HAND))
    assert await ann.balance() == 1100


@pytest.mark.parametrize("prize", [0, 5])
async def test_a_tournament_is_betting_too(ann, bob, manager, prize):
    await manager(tournaments.start, prize=prize)
    progress = await ann(tournament.play)
    await race(take_a_break(ann), take_a_break(bob))
    _, failed = await race(
        ann.press(Action.HAND_FOR, progress.tournament.id, 0, 10), bob(tournament.play)
    )
    assert failed == [refusals.OnABreak] * 2


async def test_it_can_be_made_longer_but_not_shorter(ann, bob, clock):
    short = await ann(breaks.ask, 1)
    ends_at = await take_a_break(ann, 7)
    assert await ann.push(short) == ends_at == clock.now + 7 * DAY
    with pytest.raises(refusals.BreakIsLonger):
        await ann(breaks.ask, 1)
    assert await take_a_break(ann, 30) == (await ann(member.prefer)).break_ends_at > ends_at
    _, failed = await race(bob.push(short), bob.press(Action.BREAK, bob.id, 2))
    assert failed == [refusals.UnknownButton] * 2


async def test_neither_forget_nor_a_manager_ends_it(ann, manager, do_jobs):
    await take_a_break(ann)
    await ann.forget()
    await manager(managers.ban, User(ann.id))
    await manager(managers.unban, User(ann.id))
    await manager.press(Action.END_SEASON, ann.guild_id, 1)
    await manager.press(Action.ERASE, ann.guild_id)
    await do_jobs()
    with pytest.raises(refusals.OnABreak):
        await ann(solo.deal, bet=10)


async def test_nothing_is_kept_of_it_afterwards(ann, clock, transactions, database_url):
    await take_a_break(ann)
    clock.now += DAY
    await transactions.run(retention.prune)
    assert sql(database_url, "SELECT * FROM cooldowns") == []


async def test_two_confirms_at_once_leave_the_longer_and_no_later_bet(ann, deck, clock):
    deck.stack(*[OPEN] * 8)
    confirms = [ann.but(channel_id=days).press(Action.BREAK, ann.id, days) for days in (30, 1, 7)]
    deals = [ann.but(channel_id=n)(solo.deal, bet=10) for n in range(40, 44)]
    _, failed = await race(*confirms, *deals)
    assert set(failed) <= {refusals.OnABreak}
    assert await ann.balance() == 1000 - 10 * (4 - len(failed))
    assert (await ann(member.prefer)).break_ends_at == clock.now + 30 * DAY


async def test_a_break_that_would_add_nothing_is_not_offered(ann):
    await take_a_break(ann)
    with pytest.raises(refusals.BreakIsLonger):
        await ann(breaks.ask, 1)


async def test_it_is_over_at_the_moment_that_it_ends(ann, deck, clock):
    await take_a_break(ann)
    clock.now += DAY
    assert (await ann(member.prefer)).break_ends_at is None
    deck.stack("6S 6C 5D 10H 9C 10S")
    hint = await ann.tap(await ann(solo.deal, bet=100), Action.HINT)
    assert hint.within_means.best is Move.DOUBLE


async def test_other_members_duels_do_not_end_it(ann, bob, cat):
    ends_at = await take_a_break(ann)
    await cat.tap(await bob(duel.challenge, User(cat.id)), Action.ACCEPT)
    assert (await ann(member.prefer)).break_ends_at == ends_at
