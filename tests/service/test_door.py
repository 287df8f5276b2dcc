"""Every seat and every stake goes through `seats.admit`."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import bot
from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import Status
from bot.service.formats import duel, table, tournament
from bot.service.manage import managers, tournaments
from bot.service.play import seats
from bot.service.play.format import FORMATS
from bot.service.play.seats import Purpose
from bot.store import jobs
from bot.store.jobs import Job, JobKind
from tests.cards import OPEN, WIN
from tests.databases import sql
from tests.service.scenes import account_made_at, bets, stand_on


@pytest.mark.parametrize("name", FORMATS)
async def test_each_format_seats_and_stakes_only_what_was_admitted(
    arrange,
    ann,
    database_url,
    monkeypatch,
    name,
):
    seated, staked, admit = set(), Counter(), seats.admit

    def watch(tx, round_, request, purpose):
        if purpose is Purpose.SIT:
            seated.add((round_.id, request.user_id))
        if purpose in (Purpose.SIT, Purpose.RAISE):
            staked[request.user_id] += request.bet or 0
        return admit(tx, round_, request, purpose)

    monkeypatch.setattr(seats, "admit", watch)
    view = await arrange(name, "playing")
    if Move.SPLIT in view.actions:
        await ann.tap(view, Move.SPLIT)
    assert set(sql(database_url, "SELECT round_id, user_id FROM seats")) == seated
    held = "SELECT user_id, held FROM wallets UNION ALL SELECT user_id, staked FROM entries"
    assert Counter(dict(sql(database_url, held))) == staked


def test_no_other_module_adds_a_seat_or_holds_a_stake():
    def calls(file):
        found = (node for node in ast.walk(ast.parse(file.read_text("utf-8"))))
        return {ast.unparse(node.func) for node in found if isinstance(node, ast.Call)}

    ways_in = ("add_seat", "seats.append", "place_bet", "bank.stake")
    files = Path(bot.__file__).parent.rglob("*.py")
    users = [file.name for file in files if any(each.endswith(ways_in) for each in calls(file))]
    assert users == ["seats.py"]


async def test_a_ban_between_rounds_keeps_a_member_out_of_the_next(ann, bob, manager, both_stay_in):
    await manager(managers.ban, User(ann.id))
    with pytest.raises(refusals.Banned):
        await ann.start(both_stay_in)
    view = await bob.start(both_stay_in)
    assert (view.status, bets(view), await ann.balance()) == (Status.PLAYING, {bob.id: 40}, 1000)


@pytest.mark.parametrize(
    ("change", "refusal"), [({"betting": False}, "BettingOff"), ({"max_bet": 20}, "BadBet")]
)
async def test_a_bet_that_the_server_no_longer_takes_is_not_dealt(
    ann, bob, both_stay_in, change, refusal
):
    await ann.set(**change)
    with pytest.raises(getattr(refusals, refusal)) as refused:
        await bob.tap(both_stay_in, Action.JOIN_NEXT)
    for_nothing = refused.value.offers[-1]
    view = await bob.push(for_nothing)
    assert (view.status, bets(view)) == (Status.PLAYING, {bob.id: 0})
    assert [await ann.balance(), await bob.balance()] == [1000, 1000]


@pytest.mark.parametrize("hands", [None, 2])
async def test_a_challenger_who_has_since_been_banned_is_not_dealt(ann, bob, manager, hands):
    lobby = await ann(duel.challenge, bet=100, hands=hands)
    await manager(managers.ban, User(ann.id))
    with pytest.raises(refusals.OpponentBanned):
        await bob.tap(lobby, Action.ACCEPT)
    assert await bob.balance() == 1000


async def test_a_member_who_was_turned_away_is_not_seated_again_unasked(
    ann, bob, manager, both_stay_in, stand
):
    await manager(managers.ban, User(ann.id))
    view = await bob.start(both_stay_in)
    await manager(managers.unban, User(ann.id))
    assert (bets(await stand(view)), await ann.balance()) == ({bob.id: 40}, 1000)


async def test_a_ban_keeps_out_one_member_in_one_server(ann, bob, manager):
    await manager(managers.ban, User(ann.id))
    for player in (bob, ann.but(guild_id=7, channel_id=7)):
        assert bets(await player(table.sit, 10)) == {player.id: 10}


async def test_only_a_members_own_open_rounds_count_towards_the_limit(ann, bob, deck, monkeypatch):
    monkeypatch.setattr(seats, "MAX_OPEN_ROUNDS", 1)
    await bob.but(channel_id=2)(table.sit)
    await stand_on(ann, deck, WIN)
    await ann(table.sit)
    with pytest.raises(refusals.TooManyRounds):
        await ann.but(channel_id=3)(table.sit)


async def test_a_seasons_end_stops_only_its_own_servers_wallets(ann, manager, deck, transactions):
    await manager(tournaments.start)
    ending = Job(ann.guild_id, JobKind.FINISH_SEASON, 0)
    await transactions.run(lambda tx: jobs.schedule(tx.db, ending))
    with pytest.raises(refusals.SeasonIsEnding):
        await ann(table.sit, 10)
    assert bets(await ann.but(guild_id=7, channel_id=7)(table.sit, 10)) == {ann.id: 10}
    deck.stack(OPEN)
    assert (await ann(tournament.play, 10)).status is Status.PLAYING


async def test_a_new_account_may_bet_against_the_dealer(ann, clock):
    new = ann.but(id=account_made_at(clock.now - 1))
    assert bets(await new(table.sit, 10)) == {new.id: 10}


async def test_with_no_least_age_an_account_ahead_of_the_clock_may_duel(ann, clock):
    await ann.set(new_account_days=0)
    new = ann.but(id=account_made_at(clock.now + 1))
    assert (await new(duel.challenge, bet=10)).bet == 10


async def test_a_seat_in_the_channel_does_not_bar_a_tournament_hand(ann, manager, deck):
    await manager(tournaments.start)
    await ann(table.sit)
    deck.stack(OPEN)
    assert (await ann(tournament.play, 10)).status is Status.PLAYING


async def test_sitting_down_enrols_a_member_in_each_server(ann, database_url):
    for guild_id in (7, 8):
        await ann.but(guild_id=guild_id, channel_id=guild_id)(table.sit)
    assert sorted(sql(database_url, "SELECT guild_id FROM players")) == [(7,), (8,)]
