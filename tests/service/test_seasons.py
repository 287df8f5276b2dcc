from datetime import UTC, datetime

import pytest

from bot.model import refusals
from bot.model.buttons import Action
from bot.model.managing import ManagerAction
from bot.model.options import User
from bot.model.standings import Ranking
from bot.service.chips import daily, standings
from bot.service.coach import stats
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import managers, seasons, tournaments
from tests.cards import LOSS, OPEN, WIN
from tests.databases import count_ten_rounds, sql
from tests.service.scenes import race, stand_on


async def end_season(manager):
    question = await manager(seasons.ask)
    return await manager.push(question)


async def test_open_rounds_count_in_the_old_season_and_then_wallets_begin_again(
    ann, bob, cat, manager, deck, database_url
):
    await stand_on(bob, deck, LOSS, bet=300)
    deck.stack(WIN, OPEN)
    await ann(solo.deal, bet=100)
    await bob.but(channel_id=2)(duel.challenge, bet=50)
    await cat.but(channel_id=3)(table.sit, 1000)
    elsewhere = await ann.but(guild_id=7, channel_id=7)(solo.deal, bet=10)
    await manager.set(starting_chips=500)
    count_ten_rounds(database_url)
    ended = await end_season(manager)
    assert [each[:3] for each in ended.top] == [(1, 1, 100), (2, 2, -300)]
    assert [await each.balance() for each in (ann, bob, cat)] == [500] * 3
    assert sql(database_url, "SELECT id FROM rounds WHERE ended_at IS NULL") == [(elsewhere.id,)]
    assert (await ann(stats.stats)).records[0].wins == 1
    await stand_on(ann, deck, WIN, bet=200)
    count_ten_rounds(database_url)
    assert (await ann(standings.leaderboard, season=1)).top == ended.top
    assert (await ann(standings.leaderboard, season=2)).top[0].score == 200


async def test_confirm_ends_one_season_of_one_server(manager):
    _, failed = await race(*(manager.press(Action.END_SEASON, 900, 1) for _ in range(3)))
    assert failed == [refusals.SeasonIsOver] * 2
    assert [each.action for each in (await manager(managers.ledger)).entries] == [
        ManagerAction.END_SEASON
    ]
    with pytest.raises(refusals.SeasonIsOver):
        await manager.but(guild_id=7, channel_id=7).press(Action.END_SEASON, 900, 1)
    with pytest.raises(refusals.NoSuchSeason):
        await manager(standings.leaderboard, season=3)
    with pytest.raises(refusals.OnlyTheTopIsKept):
        await manager(standings.leaderboard, Ranking.WINS, season=1)


async def test_a_wallet_that_the_scheduler_has_not_reached_is_of_the_new_season_all_the_same(
    ann, manager, deck, database_url, do_jobs, monkeypatch
):
    monkeypatch.setattr(seasons, "WALLETS_A_BATCH", 2)
    members = [ann.but(id=number, channel_id=number) for number in range(11, 20)]
    for each in members:
        await stand_on(each, deck, WIN, bet=1000)
    await end_season(manager)
    *_, looks, bets, collects, is_robbed = members
    assert await looks.balance() == 1000
    assert (await ann(standings.leaderboard)).top == ()
    with pytest.raises(refusals.BadBet):
        await bets(solo.deal, bet=1001)
    await stand_on(bets, deck, WIN)
    await collects(daily.collect)
    await manager(managers.take, User(is_robbed.id), 10)
    await do_jobs()
    balances = sql(database_url, "SELECT balance FROM wallets ORDER BY user_id")
    assert [each for (each,) in balances] == [1000] * 6 + [1100, 1200, 990]
    assert sql(database_url, "SELECT kind FROM jobs") == [("post-season",)]


async def test_bets_that_race_a_seasons_end_fall_wholly_on_one_side(
    ann, manager, deck, database_url, do_jobs
):
    deck.stack(*[OPEN] * 12)
    bets = [ann.but(id=n, channel_id=n)(solo.deal, bet=100) for n in range(11, 23)]
    _, failed = await race(*bets[:6], manager.press(Action.END_SEASON, 900, 1), *bets[6:])
    await do_jobs()
    assert set(failed) <= {refusals.SeasonIsEnding}
    assert sql(database_url, "SELECT DISTINCT balance + held, season FROM wallets") == [(1000, 1)]


async def test_each_month_ends_a_season_once_while_it_is_switched_on(manager, clock, do_jobs):
    def at(*date):
        return datetime(*date, tzinfo=UTC).timestamp()

    clock.now = at(2027, 11, 15)
    await manager.set(seasons="monthly")
    clock.now = at(2027, 12, 1) - 1
    assert await do_jobs() == []
    for number, first_day in enumerate([at(2027, 12, 1), at(2028, 1, 1)], start=1):
        clock.now = first_day
        by_two_processes, _ = await race(do_jobs(), do_jobs())
        [told] = [each for results in by_two_processes for each in results]
        assert (told.job.channel_id, told.subject.number) == (manager.channel_id, number)
    await manager.set(seasons="off")
    clock.now = at(2028, 2, 1)
    assert await do_jobs() == []


async def test_a_tournament_and_a_forgotten_wallet_in_a_new_season(ann, bob, manager, deck):
    await stand_on(bob, deck, LOSS, bet=1000)
    await bob.forget()
    await manager(tournaments.start)
    deck.stack(OPEN)
    hand = await ann(tournament.play, 10)
    await end_season(manager)
    assert ((await ann(tournament.play)).deadline, await bob.balance()) == (
        hand.deadline,
        1000,
    )


async def test_forget_keeps_the_new_seasons_balance_of_a_wallet_not_yet_reached(
    ann, bob, manager, deck, monkeypatch
):
    monkeypatch.setattr(seasons, "WALLETS_A_BATCH", 1)
    for player in (ann, bob):
        await stand_on(player, deck, LOSS)
    await end_season(manager)
    await bob.forget()
    assert await bob.balance() == 1000
