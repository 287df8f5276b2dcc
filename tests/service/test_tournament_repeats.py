"""Tournaments that run themselves."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.managing import ManagerAction
from bot.model.times import DAY
from bot.service import retention
from bot.service.formats import tournament
from bot.service.manage import managers, tournament_board, tournaments
from bot.service.member import prefer
from bot.service.outbox import BoardNews
from bot.text.messages.tournaments import board_message, cancel_question
from bot.text.reader import Reader
from tests.cards import WIN
from tests.databases import sql
from tests.service.scenes import race

HOUR, WEEK = 3600, 7 * DAY


@pytest.fixture
async def first(manager, monkeypatch):
    monkeypatch.setattr("bot.service.play.deadlines.OUTAGE_SECONDS", float("inf"))
    return (await manager(tournaments.start, hands=5, prize=100, repeat="weekly")).tournament


@pytest.fixture
def let_pass(clock, do_jobs, sent, transactions):
    """Returns the results. Two processes do the jobs, and Discord takes each board unless told."""

    async def let_pass(seconds, *, posts=True):
        clock.now += seconds
        by_both, _ = await race(do_jobs(), do_jobs())
        for news in [each for each in sent if isinstance(each, BoardNews) and posts]:
            await transactions.run(lambda tx, news=news: tournament_board.note_message(tx, news, 5))
        return [each.subject for results in by_both for each in results]

    return let_pass


@pytest.fixture
def win(deck):
    async def win(player, hands=5):
        for _ in range(hands):
            deck.stack(WIN)
            await player.tap(await player(tournament.play, 100), Move.STAND)

    return win


async def test_it_opens_again_at_the_same_time_and_each_result_says_when(ann, first, let_pass, win):
    for week in (1, 2):
        await win(ann)
        [result] = await let_pass(HOUR)
        message = board_message(Reader(), result)
        assert f"opens here <t:{int(first.opened_at + week * WEEK)}:R>" in message.content
        assert (message.ping.user_ids, await ann.balance()) == ((ann.id,), 1000 + 100 * week)
        with pytest.raises(refusals.TournamentOpensLater):
            await ann(tournament.play)
        await let_pass(WEEK - HOUR)
    third = await ann(tournaments.standings)
    assert (third.tournament.ends_at, third.entrants) == (first.ends_at + 2 * WEEK, 0)


async def test_one_that_lasts_its_whole_week_is_followed_at_once(ann, manager, clock, let_pass):
    await manager(tournaments.start, minutes=7 * 24 * 60, repeat="weekly")
    began = clock.now
    assert len(await let_pass(WEEK + 3)) == 1
    assert (await ann(tournament.play)).tournament.ends_at == began + 2 * WEEK


@pytest.mark.parametrize(("down", "opens"), [(3 * WEEK + DAY, True), (4 * WEEK - 600, False)])
async def test_after_downtime_there_is_one_and_the_usual_time_stays(
    ann, first, let_pass, clock, down, opens
):
    assert len(await let_pass(down)) == 1
    now = await ann(tournaments.standings)
    assert (now.tournament.is_open_at(clock.now), now.next_at) == (
        opens,
        first.opened_at + 4 * WEEK,
    )


async def test_it_stops_after_three_in_a_row_that_nobody_entered(
    ann, first, let_pass, database_url
):
    said = []
    for week in range(6):
        if week == 2:
            await ann(tournament.play)
        [result] = await let_pass(HOUR)
        said.append("stops repeating" in board_message(Reader(), result).content)
        await let_pass(WEEK - HOUR)
    assert (said, sql(database_url, "SELECT * FROM jobs")) == ([False] * 5 + [True], [])


async def test_it_stops_when_its_channel_takes_no_post(manager, first, let_pass):
    await let_pass(WEEK, posts=False)
    for seconds in (30, 60, 120, 240, 480, 960):
        assert (await manager(tournaments.standings)).next_at
        await let_pass(seconds, posts=False)
    assert (await manager(tournaments.standings)).next_at is None
    assert (await manager(managers.ledger)).entries[0].action is ManagerAction.LOST_CHANNEL


async def test_one_reminder_goes_to_those_with_hands_left_and_pings_on(
    ann, first, let_pass, sent, win
):
    finished, silent, resting, playing = (ann.but(id=n) for n in range(1, 5))
    await win(finished)
    for each in (silent, resting, playing):
        await win(each, 1)
    await silent(prefer, turn_pings=False)
    await resting.press(Action.BREAK, resting.id, 1)
    notices = []
    for seconds in (44 * 60, 60, 60):
        await let_pass(seconds)
        notices.append([each.notice.pinged for each in sent if getattr(each, "notice", None)])
    assert notices == [[], [(playing.id,)], [(playing.id,)]]


async def test_a_winner_with_pings_off_is_named_and_not_pinged(ann, first, let_pass, win):
    await win(ann)
    await ann(prefer, turn_pings=False)
    message = board_message(Reader(), *await let_pass(HOUR))
    assert ("wins 100 chips" in message.content, message.ping) == (True, None)


@pytest.mark.parametrize(
    ("label", "balance"), [("Confirm", 1000), ("Let this one be the last", 1100)]
)
async def test_cancel_asks_first_and_either_answer_ends_the_repeats(
    ann, manager, first, let_pass, win, label, balance
):
    await win(ann)
    question = cancel_question(Reader(), await manager(tournaments.ask_to_cancel))
    assert "1 player will count for nothing.\nIts prize, 100 chips, will not" in question.content
    [press] = [each.press for each in question.buttons if each.label == label]
    with pytest.raises(refusals.NotYourTournament):
        await ann.push(press)
    await manager.push(press)
    await let_pass(WEEK)
    with pytest.raises(refusals.TournamentOver):
        await ann(tournament.play)
    assert await ann.balance() == balance


async def test_between_two_it_keeps_its_channel_until_it_is_cancelled(
    ann, manager, first, let_pass
):
    await let_pass(HOUR)
    with pytest.raises(refusals.TournamentRepeats):
        await ann(tournaments.start)
    [confirm] = cancel_question(Reader(), await manager(tournaments.ask_to_cancel)).buttons
    await manager.push(confirm.press)
    await let_pass(WEEK)
    assert (await ann(tournaments.start)).tournament.starter_id == ann.id


async def test_a_confirm_that_comes_after_the_end_takes_no_prize(
    ann, manager, first, let_pass, clock, win
):
    await win(ann)
    clock.now += HOUR
    await manager.press(Action.CANCEL_TOURNAMENT, first.id)
    [result] = await let_pass(0)
    assert (await ann.balance(), result.next_at) == (1100, None)


async def test_a_daily_one_cannot_outlast_its_day(manager):
    with pytest.raises(refusals.LongerThanItsRepeat):
        await manager(tournaments.start, minutes=1441, repeat="daily")


async def test_its_channel_says_when_it_opens_though_another_has_ended_since(ann, first, let_pass):
    await ann.but(channel_id=7)(tournaments.start, minutes=90)
    await let_pass(2 * HOUR)
    with pytest.raises(refusals.TournamentOpensLater):
        await ann(tournament.play)


async def test_a_stop_until_just_before_the_next_opens_no_short_one(ann, first, let_pass, clock):
    await let_pass(HOUR)
    await let_pass(2 * WEEK - HOUR - 600)
    assert not (await ann(tournaments.standings)).tournament.is_open_at(clock.now)
    await let_pass(600)
    assert (await ann(tournament.play)).tournament.ends_at == first.ends_at + 2 * WEEK


async def test_pruning_after_a_long_stop_leaves_it(ann, first, let_pass, clock, transactions):
    await let_pass(HOUR)
    clock.now += 40 * DAY
    await transactions.run(retention.prune)
    await let_pass(0)
    assert (await ann(tournament.play)).tournament.id != first.id


async def test_its_standings_button_shows_nothing_in_another_server(ann, first):
    with pytest.raises(refusals.NoTournament):
        await ann.but(guild_id=5).press(Action.STANDINGS, first.id)


async def test_a_bet_between_two_does_not_go_to_another_channels(ann, bob, first, let_pass):
    await let_pass(HOUR)
    await bob.but(channel_id=7)(tournaments.start)
    with pytest.raises(refusals.TournamentOpensLater):
        await ann(tournament.play, 100)
