"""/manage, bans and second accounts."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import BOT, FORGOTTEN, Status
from bot.model.settings import MAX_CHIPS
from bot.model.standings import Ranking, Unranked
from bot.model.times import DAY
from bot.service.chips import daily, standings
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import managers, tournaments
from tests.cards import FIRST_WINS, LOSS, OPEN, SECOND_WINS, TABLE_TIE, TIE, WIN
from tests.databases import sql
from tests.service.scenes import duel_between, race, stand_on


async def test_take_stops_at_zero_and_leaves_open_stakes_alone(ann, manager, deck):
    await stand_on(ann, deck, TIE)
    assert (await manager(managers.give, User(ann.id), 500)).balance == 1500
    deck.stack(WIN)
    view = await ann(solo.deal, bet=100)
    assert (await manager(managers.take, User(ann.id), 400)).balance == 1000
    taken = await manager(managers.take, User(ann.id), 10**12)
    assert (taken.entry.chips, taken.balance) == (1000, 0)
    await ann.tap(view, Move.STAND)
    assert (await ann.balance(), await ann.but(guild_id=7).balance()) == (200, 1000)


@pytest.mark.parametrize("use_case", [managers.give, managers.take])
@pytest.mark.parametrize("amount", [0, -5])
async def test_no_amount_turns_a_gift_into_a_taking(ann, manager, use_case, amount):
    with pytest.raises((refusals.OutOfRange, refusals.TooSmall)):
        await manager(use_case, User(ann.id), amount)


async def test_a_gift_has_a_limit_and_goes_to_no_bot(ann, manager):
    assert (await manager(managers.give, User(ann.id), MAX_CHIPS)).entry.chips == MAX_CHIPS
    with pytest.raises(refusals.OutOfRange):
        await manager(managers.give, User(ann.id), MAX_CHIPS + 1)
    with pytest.raises(refusals.NotAPlayer):
        await manager(managers.give, User(77, is_bot=True), 1)


async def test_a_ban_or_an_unban_that_changes_nothing_says_so(ann, manager):
    with pytest.raises(refusals.NotBanned):
        await manager(managers.unban, User(ann.id))
    await manager(managers.ban, User(ann.id))
    with pytest.raises(refusals.AlreadyBanned):
        await manager(managers.ban, User(ann.id))


async def test_gifts_takings_and_first_bets_at_once_lose_no_chip(ann, manager, deck):
    deck.stack(*[OPEN] * 8)
    members = [ann.but(id=n, channel_id=n) for n in range(20, 28)]
    other = manager.but(id=10, channel_id=10)
    _, failed = await race(
        *(
            request
            for each in members
            for request in (
                each(solo.deal, bet=100),
                manager(managers.give, User(each.id), 50),
                other(managers.take, User(each.id), 20),
            )
        )
    )
    assert (failed, {await each.balance() for each in members}) == ([], {930})


async def test_the_ledger_shows_farming_even_by_accounts_that_are_gone(
    ann, bob, cat, manager, deck
):
    await duel_between(ann, bob, deck, FIRST_WINS, bet=1000)
    await duel_between(ann, cat, deck, SECOND_WINS, FIRST_WINS, bet=30)
    await stand_on(ann, deck, WIN)
    await bob.forget()
    ledger = await manager(managers.ledger, User(ann.id))
    assert [(each.user_id, each.net) for each in ledger.transfers] == [(FORGOTTEN, 1000), (3, -30)]
    assert [each[1:] for each in ledger.changes[:2]] == [
        ("payout", 200, 2070),
        ("stake", -100, 1870),
    ]


async def test_acts_are_recorded_with_who_did_them_in_that_server_only(ann, manager):
    await manager(managers.give, User(ann.id), 5)
    await manager.but(id=8)(managers.ban, User(ann.id))
    await manager.forget()
    acts = (await manager(managers.ledger)).entries
    assert [
        (each.manager.user_id, each.action, each.member.user_id, each.chips) for each in acts
    ] == [
        (8, "ban", 1, None),
        (9, "give", 1, 5),
    ]
    assert (await manager.but(guild_id=7, channel_id=7)(managers.ledger)).entries == ()


async def test_a_banned_member_starts_nothing_and_is_off_the_boards(ann, bob, manager, deck):
    await stand_on(ann, deck, WIN)
    await manager(tournaments.start)
    deck.stack(TABLE_TIE)
    challenge = await bob.but(channel_id=2)(duel.challenge)
    at_table = await bob.but(channel_id=3).tap(await bob.but(channel_id=3)(table.sit), Action.START)
    await manager(managers.ban, User(ann.id))
    for by in Ranking:
        board = await ann(standings.leaderboard, by)
        assert (board.top, board.own) == ((), Unranked.BANNED)
    await ann.forget()
    shared = await bob.but(channel_id=4)(solo.deal, solo.Scope.CHANNEL)
    with pytest.raises(refusals.OpponentBanned):
        await bob(duel.challenge, User(ann.id))
    _, failed = await race(
        *(ann(opening) for opening in (solo.deal, duel.challenge, table.sit, tournament.play)),
        ann(duel.challenge, User(BOT)),
        ann(daily.collect),
        ann.but(channel_id=4).tap(shared, Move.HIT),
        ann.but(channel_id=2).tap(challenge, Action.ACCEPT),
        ann.but(channel_id=3).join(at_table),
    )
    assert failed == [refusals.Banned] * 9
    assert (await ann.but(guild_id=7, channel_id=7)(solo.deal)).scenes
    await manager(managers.unban, User(ann.id))
    assert (await ann(solo.deal)).scenes


async def test_a_banned_member_finishes_a_match_but_does_not_stay_in(ann, bob, manager, deck):
    deck.stack(FIRST_WINS, TABLE_TIE)
    match = await bob.tap(await ann(duel.challenge, bet=10, hands=2), Action.ACCEPT)
    seated = ann.but(channel_id=2)
    at_table = await seated.tap(
        await seated.tap(await seated(table.sit, 10), Action.STAY_IN), Action.START
    )
    await manager(managers.ban, User(ann.id))
    assert (await seated.tap(at_table, Move.STAND)).seats == ()
    match = await bob.tap(await ann.tap(match, Move.STAND), Move.STAND)
    assert (await ann.tap(match, Action.NEXT_HAND)).status is Status.PLAYING


async def test_close_plays_out_what_the_channel_shares_and_no_more(
    ann, bob, cat, manager, deck, database_url
):
    deck.stack("10S 10C 10H 9D", FIRST_WINS, "KD 9S 2D 2S", OPEN, OPEN)
    await ann.tap(await ann.tap(await ann(table.sit, 100), Action.STAY_IN), Action.START)
    await cat.tap(await bob(duel.challenge, bet=50, hands=4), Action.ACCEPT)
    await ann.but(id=4)(solo.deal, solo.Scope.CHANNEL)
    own = await ann.but(id=5)(solo.deal, bet=10)
    elsewhere = await bob.but(channel_id=2)(table.sit)
    await manager(managers.close)
    still_open = sql(database_url, "SELECT id FROM rounds WHERE ended_at IS NULL ORDER BY id")
    assert still_open == [(own.id,), (elsewhere.id,)]
    assert [await each.balance() for each in (ann, bob, cat)] == [1100, 1050, 950]
    with pytest.raises(refusals.NothingToClose):
        await manager(managers.close)


@pytest.mark.parametrize("hands", [None, 2])
async def test_a_staked_duel_needs_two_accounts_of_some_age(ann, clock, hands):
    new = ann.but(id=int((clock.now - 7 * DAY + 1 - 1_420_070_400) * 1000) << 22)
    challenge = await ann.but(id=5)(duel.challenge, bet=10, hands=hands)
    _, failed = await race(
        new(duel.challenge, bet=10, hands=hands),
        ann(duel.challenge, User(new.id), bet=10, hands=hands),
        new.tap(challenge, Action.ACCEPT),
    )
    assert (failed, await ann.balance()) == ([refusals.AccountTooNew] * 3, 1000)
    assert (await new.but(channel_id=2)(duel.challenge)).status is Status.WAITING
    clock.now += 1
    assert (await new.tap(challenge, Action.ACCEPT)).scenes


async def test_the_weeks_board_counts_only_this_weeks_play_against_the_dealer(
    ann, bob, cat, manager, deck, clock
):
    async def week():
        return [each[1:3] for each in (await ann(standings.leaderboard, Ranking.WEEK)).top]

    monday = 1_800_000_000 - 8 * 3600 + 3 * DAY
    clock.now = monday - 1
    await stand_on(ann, deck, WIN, bet=500)
    assert await week() == [(1, 500)]
    clock.now = monday
    assert await week() == []
    await stand_on(ann, deck, WIN, bet=50)
    await stand_on(ann, deck, LOSS, bet=20)
    await stand_on(cat, deck, LOSS)
    await duel_between(bob, cat, deck, FIRST_WINS, bet=500)
    await manager(managers.give, User(bob.id), 999)
    await bob(daily.collect)
    assert await week() == [(1, 30)]


async def test_pages_go_on_from_each_other_and_share_ranks_across_the_fold(ann, manager, deck):
    for number in range(1, 14):
        await stand_on(ann.but(id=100 + number), deck, WIN)
        await manager(
            managers.give, User(100 + number), 50 if 9 <= number <= 12 else 100 - 5 * number
        )
    first = await ann(standings.leaderboard)
    second = await ann.press(Action.BY_CHIPS, 0, 2)
    assert [each.rank for each in first.top + second.top] == [*range(1, 9), 9, 9, 9, 9, 13]
    assert (first.has_more, second.has_more) == (True, False)
