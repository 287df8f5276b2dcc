"""One tournament in each channel, members' own, and finishing one early."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.service.formats import tournament
from bot.service.manage import managers, tournaments
from bot.text.messages.refusals import refusal_message
from bot.text.messages.rounds import round_message
from bot.text.messages.tournaments import board_message
from bot.text.reader import Reader
from tests.cards import LOSS, OPEN, WIN
from tests.databases import sql
from tests.service.scenes import race


@pytest.fixture
def play(deck):
    async def play(player, *hands):
        for cards in hands:
            deck.stack(cards)
            view = await player.tap(await player(tournament.play, 100), Move.STAND)
        return view

    return play


def finish(player, board):
    return player.press(Action.FINISH_TOURNAMENT, board.tournament.id)


async def test_two_channels_keep_their_stacks_and_ends_apart(
    ann, manager, deck, play, clock, do_jobs
):
    there = ann.but(channel_id=7)
    await manager(tournaments.start, hands=5, minutes=1, prize=50)
    await there(tournaments.start, hands=5)
    deck.stack(OPEN)
    hand = await there(tournament.play, 200)
    await play(ann, *[WIN] * 5)
    clock.now += 60
    [result] = await do_jobs()
    assert (result.subject.top[0].stack, await ann.balance()) == (1500, 1050)
    assert (await there.tap(hand, Move.STAND)).entrant.entry[1:3] == (800, 1)


async def test_another_channel_leads_to_the_only_one_or_asks_which(ann, bob, cat):
    first = await ann.but(channel_id=7)(tournaments.start)
    assert (await cat(tournament.play)).tournament.id == first.tournament.id
    second = await bob.but(channel_id=8)(tournaments.start, minutes=90)
    with pytest.raises(refusals.WhichTournament) as asked:
        await cat(tournament.play)
    message = refusal_message(Reader(), asked.value)
    assert message.content.endswith("**1.** <#7>\n**2.** <#8>")
    assert (await cat.push(message.buttons[1].press)).tournament.id == second.tournament.id
    with pytest.raises(refusals.TournamentOver):
        await cat.but(guild_id=5).push(message.buttons[1].press)


@pytest.mark.parametrize("terms", [{"prize": 1}, {"repeat": "daily"}, {"minutes": 1441}])
async def test_what_needs_a_manager(ann, terms):
    with pytest.raises(refusals.TournamentNeedsAManager):
        await ann(tournaments.start, **terms)


async def test_a_member_has_one_at_a_time_and_a_server_five(ann, manager):
    _, failed = await race(*(ann.but(channel_id=n)(tournaments.start) for n in (1, 2)))
    assert failed == [refusals.HasATournament]
    _, failed = await race(*(ann.but(id=n, channel_id=n)(tournaments.start) for n in range(10, 16)))
    assert failed == [refusals.TooManyTournaments] * 2
    assert (await manager(tournaments.start)).tournament.is_official


async def test_a_manager_can_stop_a_member_or_all_of_them(ann, bob, manager):
    await manager(managers.ban, User(ann.id))
    with pytest.raises(refusals.Banned):
        await ann(tournaments.start)
    await manager.set(member_tournaments=False)
    with pytest.raises(refusals.MemberTournamentsOff):
        await bob(tournaments.start)


async def test_its_starter_finishes_it_once_all_have_and_it_gives_no_title(ann, bob, play, do_jobs):
    async def offered():
        buttons = board_message(Reader(), await bob(tournaments.standings)).buttons
        return "Finish now" in [each.label for each in buttons]

    board = await ann(tournaments.start, hands=5)
    assert not await offered()
    await play(ann, *[WIN] * 5)
    assert await offered()
    await play(bob, *[LOSS] * 4)
    with pytest.raises(refusals.StillPlaying):
        await finish(ann, board)
    await play(bob, LOSS)
    with pytest.raises(refusals.NotYourTournament):
        await finish(bob, board)
    assert (await race(finish(ann, board), finish(ann, board)))[1] == [refusals.TournamentOver]
    [result] = await do_jobs()
    assert ([each.user_id for each in result.subject.winners], result.subject.first_wins) == (
        [1],
        (),
    )


@pytest.mark.parametrize("forgets", [False, True])
async def test_no_entrant_can_shut_others_out_of_a_prize(ann, manager, play, do_jobs, forgets):
    board = await manager(tournaments.start, hands=5, prize=70)
    await play(ann, *[WIN] * 5)
    await play(manager, *[LOSS] * 5)
    if forgets:
        await manager.forget()
    with pytest.raises(refusals.EntrantCannotFinish):
        await finish(manager, board)
    await finish(manager.but(id=8), board)
    await do_jobs()
    assert await ann.balance() == 1070


async def test_a_manager_who_is_one_no_longer_cannot_cancel_theirs(manager):
    await manager(tournaments.start, prize=70)
    with pytest.raises(refusals.NotYourTournament):
        await manager.but(manages_server=False).cancel_the_tournament()


async def test_a_result_shows_the_place_and_the_last_one_when_the_result_comes(ann, bob, cat, play):
    def said(view):
        return round_message(Reader(), view).content

    await ann(tournaments.start, hands=5)
    assert "You are in the lead." in said(await play(ann, WIN, WIN))
    assert "place **2**. The leader has 1,200." in said(await play(bob, WIN))
    last = said(await play(cat, *[LOSS] * 5))
    assert "in the lead.\nThe result is posted in <#500> <t:" in last
    assert "place **3**. The leader has 500." in said(await play(bob, LOSS))


async def test_forget_takes_the_starters_id_off_it(ann, database_url):
    await ann(tournaments.start)
    await ann.forget()
    assert sql(database_url, "SELECT user_id FROM tournaments") == [(0,)]


async def test_forget_gives_a_member_no_second_tournament(ann, bob, cat, clock):
    await bob.forget()
    clock.now += 1
    await ann(tournaments.start)
    await ann.forget()
    with pytest.raises(refusals.HasATournament):
        await ann.but(channel_id=7)(tournaments.start)
    await bob.but(channel_id=7)(tournaments.start)
    await cat.but(channel_id=8)(tournaments.start)


async def test_an_entrant_who_is_out_is_not_told_that_they_lead(ann, deck):
    await ann(tournaments.start, hands=5)
    for _ in range(2):
        deck.stack(LOSS)
        view = await ann.tap(await ann(tournament.play, 500), Move.STAND)
    said = round_message(Reader(), view).content
    assert "too few chips left for another hand.\nThe result is posted" in said
