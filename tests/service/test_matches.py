"""Matches, and duels against the bot."""

import pytest

from bot.engine import Aces, Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.places import NO_SERVER
from bot.model.rounds import BOT, Status
from bot.service.coach import past_rounds, stats
from bot.service.formats import duel
from bot.service.play import fairness
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader
from tests.cards import DUEL_TIE, FIRST_WINS, SECOND_WINS


@pytest.fixture
def play_hand(ann, bob):
    async def play_hand(lobby):
        view = await bob.tap(lobby, lobby.actions[0])
        for _ in range(2):
            view = await ann.but(id=view.mover.user_id).tap(view, Move.STAND)
        return view

    return play_hand


@pytest.mark.parametrize(
    ("hands", "net"),
    [
        ([FIRST_WINS, SECOND_WINS], 100),
        ([SECOND_WINS, DUEL_TIE], -100),
        ([FIRST_WINS, FIRST_WINS], 0),
        ([SECOND_WINS, SECOND_WINS, FIRST_WINS, DUEL_TIE], 100),
    ],
)
async def test_one_stake_covers_the_match_and_more_wins_takes_it(
    ann, bob, deck, play_hand, hands, net
):
    deck.stack(*hands)
    view = await ann(duel.challenge, bet=100, hands=len(hands))
    for number in range(len(hands)):
        assert await ann.balance() == 900
        assert view.seats[0].user_id == (ann, bob)[number % 2].id
        view = await play_hand(view)
    assert [await ann.balance(), await bob.balance()] == [1000 + net, 1000 - net]
    shown = await ann(stats.stats, User(bob.id))
    assert (shown.rivalry.net, shown.records[0].net) == (net, -net)
    again = await bob.tap(view, Action.REMATCH)
    assert (again.score.hands, again.bet, await bob.balance()) == (len(hands), 100, 900 - net)


@pytest.mark.parametrize(
    ("cards", "balance"), [(FIRST_WINS, 1100), (SECOND_WINS, 900), (DUEL_TIE, 1000)]
)
async def test_a_match_left_idle_is_settled_as_it_stands(
    ann, deck, clock, expire, play_hand, cards, balance
):
    deck.stack(cards)
    view = await play_hand(await ann(duel.challenge, bet=100, hands=4))
    clock.now += 599
    assert await expire(view) is None
    clock.now += 1
    assert ((await expire(view)).status, await ann.balance()) == (Status.LAPSED, balance)


async def test_a_leader_who_walks_away_is_played_on(ann, bob, deck, clock, expire, play_hand):
    deck.stack(FIRST_WINS, FIRST_WINS)
    view = await play_hand(await ann(duel.challenge, bet=100, hands=2))
    with pytest.raises(refusals.FinishFirst):
        await ann.forget()
    view = await bob.tap(await bob.tap(view, Action.NEXT_HAND), Move.STAND)
    clock.now += 120
    assert ((await expire(view)).score.wins, await ann.balance()) == ((1, 1), 1000)


@pytest.mark.parametrize("bet", [0, 1001])
async def test_a_match_takes_no_bet_that_a_duel_would_not(ann, bet):
    with pytest.raises(refusals.BadBet):
        await ann(duel.challenge, bet=bet, hands=2)


async def test_the_record_between_two_members_is_theirs_alone(ann, bob, cat, deck, play_hand):
    deck.stack(FIRST_WINS, FIRST_WINS, SECOND_WINS, DUEL_TIE)
    for _ in range(4):
        await play_hand(await ann(duel.challenge, bet=10))
    assert (await ann(stats.stats, User(bob.id))).rivalry == (2, 1, 1, 10)
    assert (await bob(stats.stats, User(ann.id))).rivalry == (1, 2, 1, -10)
    assert (await cat(stats.stats, User(ann.id))).rivalry is None
    await ann.forget()
    assert (await bob(stats.stats, User(ann.id))).rivalry is None


async def test_the_bot_plays_at_once_under_the_promised_seed_and_counts_nowhere(hash_of, ann, deck):
    ann = ann.but(guild_id=NO_SERVER)
    promised = (await ann(fairness.prove)).next_commitment.digest
    deck.stack("KC 9C 2H 3H 9H KH")
    view = await ann(duel.challenge, User(BOT), Aces.BEST)
    assert (hash_of(view), view.mover.user_id) == (promised, ann.id)
    view = await ann.tap(view, Move.STAND)
    assert [seat.hands[0].total for seat in view.scene.seats] == [19, 24]
    assert (await ann(stats.stats)).records == ()


async def test_the_bot_plays_first_in_a_rematch_and_many_members_at_once(ann, deck):
    deck.stack(FIRST_WINS, "2H 3H KH 4H 9C 9D", *["2C 3C"] * 30)
    result = await ann.tap(await ann(duel.challenge, User(BOT)), Move.STAND)
    view = await ann.tap(result, Action.REMATCH)
    assert (view.scene.seats[0].hands[0].total, view.mover.user_id) == (19, ann.id)
    others = [await ann.but(id=n)(duel.challenge, User(BOT)) for n in range(10, 40)]
    assert {each.status for each in others} == {Status.PLAYING}


async def test_the_bot_takes_no_stake(ann):
    with pytest.raises(refusals.BotTakesNoBet):
        await ann(duel.challenge, User(BOT), bet=10)


@pytest.mark.parametrize(
    ("hands", "wins"),
    [
        ([FIRST_WINS, SECOND_WINS, FIRST_WINS], (3, 0)),
        ([FIRST_WINS, SECOND_WINS, DUEL_TIE], (2, 0)),
    ],
)
async def test_a_match_ends_once_it_is_decided(ann, bob, deck, play_hand, hands, wins):
    deck.stack(*hands)
    view = await ann(duel.challenge, bet=100, hands=4)
    for _ in hands:
        assert view.status is Status.WAITING
        view = await play_hand(view)
    assert (view.status, view.score.wins) == (Status.FINISHED, wins)
    assert [await ann.balance(), await bob.balance()] == [1100, 900]
    assert (await ann(past_rounds.page)).rounds[0].match_net == 100
    assert f"wins {wins[0]} : 0" in round_message(Reader(), view).content


async def test_the_score_keeps_each_name_on_its_side(ann, bob, deck, play_hand):
    def score_line(view):
        return round_message(Reader(), view).content.splitlines()[0]

    deck.stack(SECOND_WINS, SECOND_WINS, FIRST_WINS, DUEL_TIE)
    view, lines = await ann(duel.challenge, hands=10), []
    for _ in range(3):
        view = await play_hand(view)
        lines.append(score_line(view))
    lines.append(score_line(await bob.tap(view, Action.NEXT_HAND)))
    scores = [(0, 1), (1, 1), (2, 1), (2, 1)]
    assert lines == [f"Match: <@1> **{own}** : **{theirs}** <@2>" for own, theirs in scores]
