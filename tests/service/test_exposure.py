"""After a long stop, no card that somebody may know is played for chips."""

import pytest

from bot.engine import Move
from bot.model.buttons import Action
from bot.model.rounds import Status
from bot.service import scheduling
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import exposure, tournaments
from bot.service.play import deadlines, fairness
from bot.service.play.deadlines import Shards
from tests.cards import FIRST_WINS, OPEN, WIN
from tests.databases import sql

SHARDS = Shards(frozenset([0]))
LONG = 15 * 60 + 1


@pytest.fixture
def restart(transactions, clock):
    async def restart(after):
        await transactions.run(lambda tx: deadlines.report_in(tx, SHARDS))
        clock.now += after
        return await exposure.renew_seeds(transactions)

    return restart


@pytest.mark.parametrize("seconds", [0, LONG - 1, -86400])
async def test_an_ordinary_restart_changes_nothing(ann, deck, restart, seconds):
    deck.stack(WIN)
    view = await ann(solo.deal, bet=100)
    promised = (await ann(fairness.prove)).next_commitment
    assert await restart(after=seconds) is None
    assert (await ann(fairness.prove)).next_commitment == promised
    await ann.tap(view, Move.STAND)
    assert await ann.balance() == 1100


async def test_every_promised_seed_is_replaced_and_verify_says_so(
    ann, restart, clock, deck, monkeypatch
):
    monkeypatch.setattr(exposure, "PLAYERS_A_BATCH", 2)
    members = [ann.but(id=1 + number % 3, guild_id=900 + number // 3) for number in range(9)]
    before = {(await each(fairness.prove)).next_commitment.digest for each in members}
    await restart(after=LONG)
    after = [(await each(fairness.prove)).next_commitment for each in members]
    assert before & {each.digest for each in after} == set()
    assert {each.replaced_at for each in after} == {clock.now}

    deck.stack(WIN)
    await ann.tap(await ann(solo.deal, bet=100), Move.STAND)
    proof = await ann(fairness.prove)
    assert (proof.commitment, proof.next_commitment.replaced_at) == (after[0], None)


async def test_a_lobby_gets_a_new_seed_and_a_free_round_goes_on(
    hash_of, ann, bob, cat, deck, restart, clock
):
    deck.stack(WIN, OPEN)
    free = await cat(solo.deal)
    lobby = await ann(duel.challenge, bet=100)
    promised = hash_of(lobby)
    assert await restart(after=LONG) == 0
    dealt = await bob.tap(lobby, Action.ACCEPT)
    assert (dealt.status, hash_of(dealt) == promised) == (Status.PLAYING, False)
    assert (await bob(fairness.prove, str(dealt.id))).commitment.replaced_at == clock.now
    assert (await cat.tap(free, Move.STAND)).status is Status.FINISHED


async def test_a_split_and_doubled_hand_gets_all_its_stakes_back(ann, deck, restart):
    deck.stack("8S 9C 8D 9H 2C 5D 3H")
    view = await ann.tap(await ann(solo.deal, bet=100), Move.SPLIT)
    view = await ann.tap(view, Move.DOUBLE)
    assert await ann.balance() == 700
    assert await restart(after=LONG) == 1
    assert (await ann.tap(view, Move.STAND)).status is Status.EXPOSED
    assert await ann.balance() == 1000
    assert (await ann(fairness.prove, str(view.id))).revealed is None


async def test_a_table_with_one_bet_is_called_off_and_can_open_again(ann, bob, deck, restart):
    deck.stack("8S 8H 9C 8D 8C 9H")
    await ann(table.sit)
    view = await bob.tap(await bob(table.sit, 100), Action.START)
    assert await restart(after=LONG) == 1
    assert (await bob.balance(), (await ann.tap(view, Move.HIT)).status) == (1000, Status.EXPOSED)
    assert [seat.user_id for seat in (await ann(table.sit)).seats] == [ann.id]


async def test_a_match_is_refunded_whoever_leads(ann, bob, deck, restart, stand):
    deck.stack(FIRST_WINS, FIRST_WINS)
    lobby = await stand(await bob.tap(await ann(duel.challenge, bet=100, hands=2), Action.ACCEPT))
    await bob.tap(lobby, Action.NEXT_HAND)
    assert await restart(after=LONG) == 1
    assert (await ann.balance(), await bob.balance()) == (1000, 1000)


async def test_a_tournament_hand_is_played_again(ann, manager, deck, restart):
    await manager(tournaments.start, hands=5)
    deck.stack(OPEN)
    await ann(tournament.play, 100)
    assert await restart(after=LONG) == 1
    entry = (await ann(tournament.play)).entry
    assert (entry.stack, entry.played) == (1000, 0)


async def test_the_players_are_told_once_even_after_two_long_stops(
    ann, bob, deck, restart, transactions
):
    def news(tx):
        for due in scheduling.look_at(tx, SHARDS, 25).due:
            due.act(tx)
        return {each.update.view.id for each in tx.outbox}

    dealt = set()
    for player in (ann, bob):
        deck.stack(OPEN)
        dealt.add((await player(solo.deal, bet=100)).id)
        await restart(after=LONG)
    assert [await transactions.run(news) for _ in range(2)] == [dealt, set()]


async def test_a_start_that_another_has_overtaken_does_no_more(
    ann, deck, restart, transactions, monkeypatch, database_url
):
    def overtaken(tx, after):
        deadlines.report_in(tx, SHARDS)
        return withdraw(tx, after)

    withdraw = exposure._withdraw_promises
    monkeypatch.setattr(exposure, "_withdraw_promises", overtaken)
    deck.stack(OPEN)
    await ann(solo.deal, bet=100)
    assert await restart(after=LONG) == 0
    assert sql(database_url, "SELECT seed_replaced_at FROM players") == [(None,)]


async def test_every_staked_round_is_called_off_however_many_there_are(ann, deck, restart):
    deck.stack(*[OPEN] * 26)
    for number in range(1, 27):
        await ann.but(id=number)(solo.deal, bet=10)
    assert await restart(after=LONG) == 26


async def test_a_shard_that_is_retired_does_not_count(clock, restart, database_url):
    sql(database_url, f"INSERT INTO shards VALUES (0, {clock.now}), (1, {clock.now - LONG})")
    assert await restart(0) is None


async def test_a_table_goes_on_if_only_its_buttons_offer_a_bet(ann, bob, deck, restart):
    deck.stack(OPEN)
    await ann(table.sit, 100)
    lobby = await ann.tap(await bob(table.sit), Action.LEAVE)
    await bob.tap(lobby, Action.START)
    assert await restart(after=LONG) == 0


async def test_a_finished_round_keeps_its_seed(ann, deck, restart, hash_of):
    deck.stack(WIN)
    finished = await ann.tap(await ann(solo.deal, bet=100), Move.STAND)
    promised = hash_of(finished)
    await ann(duel.challenge)
    await restart(after=LONG)
    assert hash_of(finished) == promised


async def test_a_lobby_with_no_bet_yet_gets_a_new_seed_too(ann, restart, hash_of):
    lobby = await ann(table.sit)
    promised = hash_of(lobby)
    await restart(after=LONG)
    assert hash_of(lobby) != promised
