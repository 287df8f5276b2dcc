"""The daily streak, and the way back from zero."""

import pytest

from bot.model import refusals
from bot.model.buttons import COLLECT_DAILY, SEE_LEADERBOARD, Action, bet_of
from bot.model.options import User
from bot.model.standings import Ranking
from bot.model.times import DAY
from bot.service import retention
from bot.service.chips import daily, standings
from bot.service.coach import stats
from bot.service.formats import duel, solo
from bot.service.manage import managers
from tests.cards import LOSS, OPEN, WIN
from tests.databases import sql
from tests.service.scenes import race, stand_on

HOUR = 3600


async def test_a_streak_grows_to_double_in_a_week_and_begins_again_after_a_gap(ann, clock):
    paid = []
    for days_later in [0, *[1] * 7, 3, 1]:
        clock.now += days_later * DAY
        paid.append(await ann(daily.collect))
    assert [each.amount for each in paid] == [200, 233, 266, 300, 333, 366, 400, 400, 200, 233]
    assert [each.next_amount for each in paid[:7]] == [each.amount for each in paid[1:8]]


async def test_a_streak_goes_by_the_calendar(ann, clock):
    clock.now += 16 * HOUR - 1  # a second before midnight
    await ann(daily.collect)
    clock.now += 1
    assert (await ann(daily.collect)).streak == 2
    clock.now += 2 * DAY - 1
    assert (await ann(daily.collect)).streak == 3


@pytest.fixture
async def broke(ann, deck):
    """Ann has had today's chips, and has 9 left. It is 16 hours until midnight."""
    await ann(daily.collect)
    return await stand_on(ann, deck, LOSS, bet=1191)


async def test_a_member_who_is_broke_gets_five_bets_once_in_four_hours(ann, deck, clock, broke):
    assert (await ann.tap(broke, Action.DAILY_ON_RESULT)).balance_now == 59
    result = await stand_on(ann, deck, LOSS, bet=59)
    assert Action.DAILY_ON_RESULT not in result.actions
    clock.now += 4 * HOUR - 1
    with pytest.raises(refusals.DailyClaimed) as refused:
        await ann(daily.collect)
    assert refused.value.next_at == clock.now + 1
    clock.now += 1
    with pytest.raises(refusals.BadBet) as refused:
        await ann(solo.deal, bet=10)
    assert Action.DAILY in [each.action for each in refused.value.offers]
    assert (await ann.press(Action.DAILY, 0))[1:3] == (50, 50)


async def test_the_days_chips_come_first(ann, deck):
    await stand_on(ann, deck, LOSS, bet=1000)
    assert (await ann(daily.collect)).balance == 200


@pytest.mark.usefixtures("broke")
@pytest.mark.parametrize("why", ["can bet", "staked", "daily off", "betting off", "banned"])
async def test_when_there_is_no_rescue(ann, manager, deck, why):
    if why in ("can bet", "staked"):
        await manager(managers.give, User(ann.id), 1)
    if why == "staked":
        deck.stack(OPEN)
        await ann.but(channel_id=2)(solo.deal, bet=10)
    await manager.set(daily_chips=200 * (why != "daily off"), betting=why != "betting off")
    if why == "banned":
        await manager(managers.ban, User(ann.id))
    with pytest.raises((refusals.DailyClaimed, refusals.DailyOff, refusals.Banned)):
        await ann(daily.collect)


@pytest.mark.usefixtures("broke")
async def test_presses_at_the_same_moment_are_one_rescue(ann):
    paid, failed = await race(*(ann.but(channel_id=n)(daily.collect) for n in range(8)))
    assert (len(paid), failed, await ann.balance()) == (1, [refusals.DailyClaimed] * 7, 59)


@pytest.mark.usefixtures("broke")
async def test_it_counts_as_no_winnings(ann, deck):
    await ann(daily.collect)
    assert (await ann(stats.stats)).records[0].net == -1191
    assert (await ann(standings.leaderboard, Ranking.WEEK)).top == ()


@pytest.mark.usefixtures("broke")
@pytest.mark.parametrize("gift", [False, True])
async def test_forget_brings_no_second_rescue(ann, manager, deck, gift):
    await ann(daily.collect)
    await stand_on(ann, deck, LOSS, bet=59)
    await ann.forget()
    if gift:
        await manager(managers.give, User(ann.id), 1)
    with pytest.raises(refusals.DailyClaimed):
        await ann(daily.collect)


@pytest.mark.usefixtures("broke")
@pytest.mark.parametrize("forgets", [False, True])
async def test_rescues_cannot_be_passed_on_through_a_duel(
    ann, bob, deck, clock, transactions, forgets
):
    await ann(daily.collect)
    await stand_on(ann, deck, LOSS, bet=59)
    clock.now += 4 * HOUR
    await ann(daily.collect)
    await stand_on(ann, deck, WIN, bet=50)
    await stand_on(ann, deck, WIN, bet=20)
    if forgets:
        await ann.forget()
    clock.now += 7 * DAY - 1
    await transactions.run(retention.prune)
    lobby = await bob(duel.challenge, bet=21)
    _, failed = await race(
        ann.tap(lobby, Action.ACCEPT), ann.but(channel_id=2)(duel.challenge, bet=21, hands=2)
    )
    assert failed == [refusals.RescueIsNotForDuels] * 2
    assert (await ann.but(channel_id=3)(duel.challenge, bet=20)).bet == 20
    clock.now += 1
    assert (await ann.but(channel_id=4)(duel.challenge, bet=100)).bet == 100


@pytest.mark.usefixtures("broke")
@pytest.mark.parametrize("forgets", [False, True])
async def test_a_new_season_lifts_that(ann, manager, forgets):
    await ann(daily.collect)
    if forgets:
        await ann.forget()
    await manager.press(Action.END_SEASON, ann.guild_id, 1)
    assert (await ann(duel.challenge, bet="all")).bet == 1000


@pytest.mark.usefixtures("broke")
async def test_an_old_rescue_is_not_added_to_a_new_one(ann, deck, clock):
    await ann(daily.collect)
    clock.now += 7 * DAY
    await ann(daily.collect)
    await stand_on(ann, deck, LOSS, bet=259)
    await ann(daily.collect)
    for cards, bet, most in [(LOSS, 10, 0), (WIN, 40, 30)]:
        await stand_on(ann, deck, cards, bet=bet)
        with pytest.raises(refusals.RescueIsNotForDuels) as refused:
            await ann(duel.challenge, bet="all")
        assert refused.value.most == most


@pytest.mark.usefixtures("broke")
async def test_the_wait_for_a_rescue_ends_at_midnight_at_the_latest(ann, deck, clock):
    clock.now += 15 * HOUR
    await ann(daily.collect)
    await stand_on(ann, deck, LOSS, bet=59)
    with pytest.raises(refusals.DailyClaimed) as refused:
        await ann(daily.collect)
    assert refused.value.next_at == clock.now + HOUR


async def test_the_days_chips_come_with_bets_and_the_time_of_the_next(ann, clock, database_url):
    paid = await ann(daily.collect)
    assert paid.next_at == clock.now + 16 * HOUR
    assert [bet_of(each) for each in paid.offers if each.action is Action.BLACKJACK_FOR] == [10, 50]
    assert SEE_LEADERBOARD in paid.offers
    assert sql(database_url, "SELECT user_id FROM players") == [(ann.id,)]


async def test_with_betting_off_they_come_with_a_free_round(ann):
    await ann.set(betting=False)
    assert (await ann(daily.collect)).offers[0].bet == 0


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
    assert (COLLECT_DAILY in refused.value.offers) == bool(daily_chips)


async def test_a_second_claim_is_told_to_wait_for_midnight(ann, clock):
    await ann(daily.collect)
    with pytest.raises(refusals.DailyClaimed) as refused:
        await ann(daily.collect)
    assert refused.value.next_at == clock.now + 16 * HOUR
