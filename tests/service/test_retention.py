import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.times import DAY
from bot.service import retention
from bot.service.chips import bank, daily
from bot.service.coach import stats
from bot.service.formats import duel, solo
from bot.service.formats.solo import Scope
from bot.service.play import fairness, turns
from tests.cards import LOSS, OPEN, WIN
from tests.databases import sql
from tests.service.scenes import stand_on

TABLES = ("rounds", "seats", "players", "records", "wallets", "ledger", "forgotten", "receipts")


def everything(url):
    return repr([sql(url, f"SELECT * FROM {table}") for table in TABLES])


async def prune(transactions):
    while await transactions.run(retention.prune):
        pass


async def test_pruning_keeps_30_days_open_rounds_and_totals(
    ann, bob, transactions, deck, clock, database_url, monkeypatch
):
    monkeypatch.setattr(retention, "PRUNE_BATCH", 2)
    for _ in range(5):
        await stand_on(ann, deck, WIN)
    deck.stack(OPEN)
    still_open = await bob(solo.deal, bet=100)
    clock.now += 30 * DAY
    await prune(transactions)
    assert len(sql(database_url, "SELECT id FROM rounds")) == 6
    clock.now += 1
    await prune(transactions)
    assert sql(database_url, "SELECT round_id FROM seats") == [(still_open.id,)]
    assert sql(database_url, "SELECT entry FROM ledger UNION SELECT id FROM receipts") == []
    shown = await ann(stats.stats, User(ann.id))
    assert (shown.balance.free, shown.records[0].wins) == (1500, 5)
    await bob(turns.by_command, Move.SURRENDER)
    assert await bob.balance() == 950


async def test_forget_leaves_no_trace_and_spares_the_rival(ann, bob, cat, deck, database_url):
    ann = ann.but(id=123456789123456789)
    await stand_on(ann.but(guild_id=7, channel_id=7), deck, WIN)
    deck.stack("9H 9D KC QC")
    dealt = await bob.press(Action.ACCEPT, (await ann(duel.challenge, User(bob.id), bet=100)).id)
    await ann(turns.by_command, Move.STAND)
    await bob(turns.by_command, Move.STAND)
    await ann(solo.deal, scope=Scope.CHANNEL)
    pending = await cat(duel.challenge, User(ann.id))
    assert str(ann.id) in everything(database_url)

    await ann.forget()

    assert (await bob(turns.by_command, Move.STAND)).status == "finished"
    assert str(ann.id) not in everything(database_url)
    shown = await bob(stats.stats, User(bob.id))
    assert (shown.balance.free, shown.records[0].wins) == (1100, 1)
    assert (await bob(fairness.prove)).round_id == dealt.id
    with pytest.raises(refusals.OpponentForgotten):
        await bob.press(Action.REMATCH, dealt.id)
    with pytest.raises(refusals.NotYourChallenge):
        await bob.press(Action.ACCEPT, pending.id)


async def test_forget_dodges_no_hand(ann, deck):
    deck.stack(LOSS)
    await ann(solo.deal, bet=100)
    with pytest.raises(refusals.FinishFirst) as refused:
        await ann.but(guild_id=7, channel_id=7).forget()
    assert refused.value.channel_ids == [ann.channel_id]


async def test_forget_mints_no_chips_until_its_mark_expires(
    ann, bob, transactions, deck, clock, database_url
):
    await ann(daily.collect)
    await stand_on(ann, deck, LOSS, bet=1150)
    for _ in range(2):
        await ann.forget()
        assert await ann.balance() == 50
        assert (await bob(bank.balance, User(ann.id))).free == 1000  # As for any stranger.
        with pytest.raises(refusals.DailyClaimed):
            await ann(daily.collect)
        await stand_on(ann, deck, "10S 10C 8H 8D", bet=10)
    await ann.forget()
    clock.now += 7 * DAY + 1
    await prune(transactions)
    assert sql(database_url, "SELECT mark FROM forgotten") == []
    assert await ann.balance() == 1000
