"""The edges of /daily and of the rescue: whose they are, what they offer, and when."""

import pytest

from bot.model import refusals
from bot.model.buttons import SEE_LEADERBOARD, Action
from bot.model.times import DAY
from bot.service.chips import daily
from bot.service.formats import duel, solo
from tests.cards import HOUR, LOSS
from tests.databases import sql
from tests.service.scenes import stand_on


async def test_the_days_chips_come_with_bets_and_the_time_of_the_next(ann, clock, database_url):
    paid = await ann(daily.collect)
    assert paid.next_at == clock.now + 16 * HOUR
    assert [each.amount for each in paid.offers if each.action is Action.BLACKJACK_FOR] == [10, 50]
    assert SEE_LEADERBOARD in paid.offers
    assert sql(database_url, "SELECT user_id FROM players") == [(ann.id,)]


async def test_with_betting_off_they_come_with_a_free_round(ann):
    await ann.set(betting=False)
    assert (await ann(daily.collect)).offers[0].amount == 0


@pytest.mark.usefixtures("broke")
async def test_a_rescue_is_no_day_of_a_streak(ann):
    assert (await ann(daily.collect)).streak == 0


async def test_a_day_and_a_rescue_are_one_members_in_one_server(ann, bob, deck):
    players = (ann, bob, ann.but(guild_id=7, channel_id=7))
    for player in players:
        await stand_on(player, deck, LOSS, bet=1000)
    for player in players:
        assert (await player(daily.collect)).amount == 200
        await stand_on(player, deck, LOSS, bet=200)
    assert [(await player(daily.collect)).amount for player in players] == [50] * 3


@pytest.mark.usefixtures("broke")
async def test_all_in_on_a_duel_is_refused_with_what_is_free_and_until_when(ann, deck, clock):
    await ann(daily.collect)
    await stand_on(ann, deck, LOSS, bet=19)
    with pytest.raises(refusals.RescueIsNotForDuels) as refused:
        await ann(duel.challenge, bet=40)
    assert (refused.value.most, refused.value.ends_at) == (0, clock.now + 7 * DAY)


@pytest.mark.parametrize("daily_chips", [0, 1])
async def test_a_refused_bet_offers_daily_only_where_it_is_on(ann, daily_chips):
    await ann.set(daily_chips=daily_chips)
    with pytest.raises(refusals.BadBet) as refused:
        await ann(solo.deal, bet=1001)
    assert refused.value.can_claim_daily == bool(daily_chips)


async def test_a_second_claim_is_told_to_wait_for_midnight(ann, clock):
    await ann(daily.collect)
    with pytest.raises(refusals.DailyClaimed) as refused:
        await ann(daily.collect)
    assert refused.value.next_at == clock.now + 16 * HOUR
