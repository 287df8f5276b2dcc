import itertools
from functools import partial
from hashlib import sha256

import pytest

from bot.engine import Move
from bot.model.buttons import Action
from bot.model.champions import RoleReport
from bot.model.options import User
from bot.model.rounds import BOT
from bot.service import locks, scheduling
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import champions, managers, results, tournaments
from bot.service.outbox import Result, RoleChanges
from bot.service.play import deadlines, lookup
from bot.service.play.deadlines import Shards
from bot.service.play.format import plain_view
from tests.cards import TABLE_TIE
from tests.databases import sql
from tests.service.button_table import CARDS, DUEL_CARDS
from tests.service.scenes import Player


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, emptied_database):
    return emptied_database(request.param)


@pytest.fixture
def ann(transactions):
    return Player(transactions, itertools.count(1000), 1)


@pytest.fixture
def bob(ann):
    return ann.but(id=2)


@pytest.fixture
def cat(ann):
    return ann.but(id=3)


@pytest.fixture
def expire(transactions):
    async def expire(view):
        """What the round's message is to show, or None if its time has not run out."""

        def act(tx):
            return tx.outbox[-1].update.view if deadlines.expire(tx, view.id) else None

        return await transactions.run(act, locks.of_place(view.place))

    return expire


@pytest.fixture
def sent(transactions):
    """What the committed transactions have left in the outbox."""
    sent = []
    transactions.deliver = sent.extend
    return sent


@pytest.fixture
def manager(ann):
    return ann.but(id=9, manages_server=True)


@pytest.fixture
def do_jobs(transactions):
    """Takes steps of servers' jobs until none is due. Returns the results that were posted."""

    def look(tx):
        due = scheduling.look_at(tx, Shards(frozenset([0])), 25).due
        return [item for item in due if "server" in item.name]

    def act(tx, item):
        item.act(tx)
        posted = [each for each in tx.outbox if isinstance(each, Result)]
        for result in posted:
            results.note_sent(tx, result)
        for changes in (each for each in tx.outbox if isinstance(each, RoleChanges)):
            all_made = RoleReport(dict.fromkeys(changes.take), dict.fromkeys(changes.give))
            champions.note_report(tx, changes, all_made)
        return posted

    async def do_jobs(passes=1000):
        posted = []
        while (passes := passes - 1) >= 0 and (due := await transactions.run(look)):
            for item in due:
                posted += await transactions.run(partial(act, item=item), item.locks)
        return posted

    return do_jobs


@pytest.fixture
def stand(ann):
    async def stand(view):
        while view.mover:
            view = await ann.but(id=view.mover.user_id).tap(view, Move.STAND)
        return view

    return stand


@pytest.fixture
def hash_of(database_url):
    def hash_of(view):
        [(seed,)] = sql(database_url, f"SELECT seed FROM rounds WHERE id = {view.id}")
        return sha256(bytes.fromhex(seed)).hexdigest()

    return hash_of


@pytest.fixture
async def both_stay_in(ann, bob, deck, stand):
    """Between two rounds, with Ann's 100 and Bob's 40 held for the next."""
    deck.stack(TABLE_TIE, TABLE_TIE)
    await ann(table.sit, 100)
    view = await ann.tap(await bob.tap(await bob(table.sit, 40), Action.STAY_IN), Action.STAY_IN)
    return await stand(await bob.tap(view, Action.START))


@pytest.fixture
def arrange(ann, bob, manager, deck, clock, expire, transactions, stand):
    """Opens a round of any format, and brings it to any status."""

    async def opened(name, status):
        if name in ("solo", "shared"):
            options = {"bet": 100} if name == "solo" else {"scope": solo.Scope.CHANNEL}
            return await ann(solo.deal, **options)
        if name == "blackjack":
            return await ann(solo.blackjack, bet=100)
        if name == "tournament":
            await manager(tournaments.start)
            return await ann(tournament.play, 100)
        if name == "table":
            await ann(table.sit, 100)
            return await bob(table.sit, 40)
        if name == "bot":
            if status in ("playing", "finished"):
                return await ann(duel.challenge, User(BOT))
            return await stand(await ann(duel.challenge, User(BOT), hands=2))
        terms = {"duel": {}, "drawn-duel": {"bet": 100}}.get(name, {"bet": 100, "hands": 2})
        view = await ann(duel.challenge, User(bob.id), **terms)
        if name == "later-hand":
            return await stand(await bob.tap(view, Action.ACCEPT))
        return view

    async def arrange(name, status):
        deck.stack(*[CARDS.get(name, DUEL_CARDS)] * 20)
        view = await opened(name, status)
        round_id = view.id
        if status == "lapsed":
            clock.now += 600
            await expire(view)
        elif status == "closed":
            await manager(managers.close)
        elif name == "table" and status == "withdrawn":
            await bob.tap(await ann.tap(view, Action.LEAVE), Action.LEAVE)
        elif status in ("declined", "withdrawn"):
            await (bob if status == "declined" else ann).tap(view, Action.DECLINE)
        elif status != "waiting":
            for deal in {Action.ACCEPT, Action.START, Action.NEXT_HAND}.intersection(view.actions):
                view = await bob.tap(view, deal)
            if status != "playing":
                view = await stand(view)
        if status == "between rounds":
            round_id, status = (await bob.tap(view, Action.JOIN_NEXT)).id, "waiting"
        view = await transactions.run(lambda tx: plain_view(tx, lookup.by_id(tx, round_id)))
        assert (view.kind, view.status) == (name, status)
        return view

    return arrange
