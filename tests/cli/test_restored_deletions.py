"""A member's deletion and break, and a server's erasure, outlast a restore."""

import asyncio
import itertools
from contextlib import aclosing, asynccontextmanager

import pytest

from bot.model.buttons import Action
from bot.model.options import User
from bot.model.times import DAY
from bot.model.wallets import Member
from bot.service import retention, scheduling
from bot.service.chips import breaks, daily
from bot.service.context import TimeLimits
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import erasure, managers, tournaments
from bot.service.member import prefer
from bot.service.outbox import RoundNews
from bot.service.play.deadlines import Shards
from bot.service.transactions import Transactions
from bot.store import cooldowns, deletions, forgotten, open_store, sqlite_path
from bot.store.backups.automatic import AutomaticBackups
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader
from tests.cards import FIRST_WINS, OPEN, TABLE_TIE
from tests.databases import (
    contents,
    fresh_database,
    lose,
    on_sqlite,
    sql,
)
from tests.released import GUILD, load_released
from tests.service.scenes import Player, duel_between
from tests.service.test_deletion import MEMBER, places_of

pytestmark = pytest.mark.slow  # Each makes, copies and restores real files.

KEPT, LOST = "that the database records still holds", "since that backup is lost"


@pytest.fixture
def playing(database_url, clock, deck):
    """The bot runs for an hour. It gives Ann, the member who is to be deleted, and Bob."""
    ids = itertools.count(1000)

    @asynccontextmanager
    async def playing(url=database_url, application=1):
        clock.now += 3600
        async with aclosing(open_store(url)) as store:
            row = f"({application}, 0, '', NULL)"
            sql(url, f"INSERT INTO registrations VALUES {row} ON CONFLICT DO NOTHING")
            ann = Player(Transactions(store, TimeLimits(120, 600), clock), ids, MEMBER)
            yield ann, ann.but(id=2)

    return playing


@pytest.fixture
def back_up(owner):
    async def back_up(name="copy.db"):
        assert (await asyncio.to_thread(owner, "backup", name))[0] == 0

    return back_up


@pytest.fixture
def restore(owner):
    """Returns what it printed before it changed anything."""

    async def restore(name="copy.db", **variables):
        status, log = await asyncio.to_thread(owner, "restore", name, "--yes", **variables)
        assert (status, "Audit clean" in log) == (0, True), log
        return log.partition("Restored.")[0]

    return restore


@pytest.fixture
def copy_daily(database_url, clock, owner):
    return lambda url=database_url: AutomaticBackups(url, 7, clock).keep_up()


@pytest.fixture
async def backed_up(playing, back_up):
    """Ann and Bob have 1,200 chips in the server, and Bob has as many in another."""
    async with playing() as (ann, bob):
        for player in (ann, bob, bob.but(guild_id=7, channel_id=7)):
            await player(daily.collect)
    await back_up()


def wallets(url):
    return sql(url, "SELECT guild_id, user_id FROM wallets ORDER BY 1, 2")


ALL, WITHOUT_ANN = [(7, 2), (900, 2), (900, MEMBER)], [(7, 2), (900, 2)]


async def take_a_break(player, days):
    return await player(breaks.confirm, player.id, days)


def break_of(user_id, url):
    return dict(sql(url, "SELECT * FROM cooldowns")).get(cooldowns.of_betting(user_id))


async def do_jobs(player):
    """Returns the text of each round's message that they changed."""
    transactions, sent = player.transactions, []
    transactions.deliver = sent.extend
    shards = Shards(frozenset([0]))
    for item in (await transactions.run(lambda tx: scheduling.look_at(tx, shards, 25))).due:
        if "server" in item.name:
            await transactions.run(item.act, item.locks)
    views = [each.update.view for each in sent if isinstance(each, RoundNews)]
    return [round_message(Reader(), view).content for view in views]


@pytest.mark.usefixtures("backed_up")
async def test_a_deletion_and_a_break_outlast_two_restores(
    playing, restore, database_url, clock, tmp_path
):
    async with playing() as (ann, bob):
        ends = [await take_a_break(ann, 7), await take_a_break(bob, 1)]
        await ann.forget()
    for _ in range(2):
        log = await restore()
        assert (KEPT in log, LOST in log, "release" in log) == (True, False, False)
        assert (places_of(MEMBER, database_url), wallets(database_url)) == (set(), WITHOUT_ANN)
        assert [break_of(each, database_url) for each in (MEMBER, 2)] == ends
        assert sql(database_url, "SELECT kept_until FROM forgotten") == [(clock.now + 7 * DAY,)]
        for aside in tmp_path.rglob("*-before-restore-*"):
            aside.unlink()


@pytest.mark.usefixtures("backed_up")
@pytest.mark.parametrize("way", ["manager", "owner", "owner, cut off"])
async def test_an_erasure_outlasts_a_restore(
    playing, back_up, restore, database_url, monkeypatch, way
):
    async def cut_off(*_):
        raise TimeoutError

    monkeypatch.setattr(erasure, "MEMBERS_A_BATCH", 1)
    async with playing() as (ann, _):
        await ann(table.sit, 10)
        await back_up("open.db")
        if way == "manager":
            await ann.but(manages_server=True).press(Action.ERASE, ann.guild_id)
        elif way == "owner":
            monkeypatch.setattr(erasure, "WAIT_FOR_THE_BOT_SECONDS", 0)
            await erasure.erase(ann.transactions, [ann.guild_id])
        else:
            monkeypatch.setattr(erasure, "_leave_open_rounds_to_the_bot", cut_off)
            with pytest.raises(TimeoutError):
                await erasure.erase(ann.transactions, [ann.guild_id])
    await restore("open.db")
    rows = itertools.chain(*contents(database_url).values())
    assert {row["guild_id"] for row in rows if row.get("guild_id")} == {7}
    assert wallets(database_url) == [(7, 2)]


@pytest.mark.usefixtures("backed_up")
@pytest.mark.parametrize(("who", "clock_moves"), [("member", 0), ("server", -365 * DAY)])
async def test_who_came_back_before_the_backup_stays_until_they_are_deleted_again(
    playing, back_up, restore, database_url, clock, who, clock_moves
):
    async def delete(ann):
        if who == "member":
            await ann.forget()
        else:
            await ann.but(manages_server=True).press(Action.ERASE, ann.guild_id)

    async with playing() as (ann, _):
        await delete(ann)
        await ann.but(id=9, manages_server=True)(managers.give, User(MEMBER), 5)
    await back_up("later.db")
    for name, is_there in [("later.db", True), ("copy.db", False), ("later.db", True)]:
        await restore(name)
        assert ((900, MEMBER) in wallets(database_url)) == is_there
    clock.now += clock_moves - 3600
    async with playing() as (ann, _):
        await delete(ann)
    await restore("later.db")
    assert (900, MEMBER) not in wallets(database_url)


async def at_a_table(ann, bob, deck):
    await ann(table.sit, 100)
    return await bob(table.sit, 40)


async def in_a_tables_round(ann, bob, deck):
    deck.stack(TABLE_TIE)
    await bob.tap(await at_a_table(ann, bob, deck), Action.START)


async def waiting_for_a_tables_next_round(ann, bob, deck):
    deck.stack(TABLE_TIE)
    await bob.tap(await bob(table.sit), Action.START)
    await ann(table.sit)


async def challenging(ann, bob, deck):
    await ann(duel.challenge, User(bob.id), bet=100)


async def challenged(ann, bob, deck):
    await bob(duel.challenge, User(ann.id), bet=100)


async def in_a_free_duel(ann, bob, deck):
    deck.stack(FIRST_WINS)
    await bob.tap(await ann(duel.challenge), Action.ACCEPT)


async def between_a_matchs_hands(ann, bob, deck):
    deck.stack(FIRST_WINS)
    view = await bob.tap(await ann(duel.challenge, bet=100, hands=2), Action.ACCEPT)
    while view.mover:
        view = await ann.but(id=view.mover.user_id).tap(view, view.actions[1])


async def in_hands_of_her_own(ann, bob, deck):
    await ann.but(manages_server=True)(tournaments.start)
    deck.stack(OPEN, OPEN)
    await ann(tournament.play, 10)
    await ann.but(channel_id=501)(solo.deal, bet=10)
    await ann.but(channel_id=502)(solo.deal, scope=solo.Scope.CHANNEL)
    await duel_between(ann.but(channel_id=503), bob.but(channel_id=503), deck, FIRST_WINS, bet=None)


@pytest.mark.parametrize(
    "scene",
    [
        *(at_a_table, in_a_tables_round, waiting_for_a_tables_next_round, challenging, challenged),
        *(in_a_free_duel, between_a_matchs_hands, in_hands_of_her_own),
    ],
)
async def test_a_member_who_was_playing_is_deleted_and_the_others_get_their_chips_back(
    playing, back_up, restore, database_url, deck, clock, scene
):
    async with playing() as (ann, bob):
        await ann.set(new_account_days=0)
        await scene(ann, bob, deck)
        await back_up()
        mark = deletions.of_member(MEMBER)
        await ann.transactions.run(lambda tx: deletions.note(tx.db, mark, tx.now))
    await restore()
    assert places_of(MEMBER, database_url) <= {("audit_log", "manager_id")}
    assert sql(database_url, "SELECT 1 FROM wallets WHERE held > 0") == []
    async with playing() as (_, bob):
        assert await bob.balance() == 1000
        told = await do_jobs(bob)
    assert len(told) == (scene is not in_hands_of_her_own)
    assert all("restored from a backup" in each and str(MEMBER) not in each for each in told)


async def test_a_member_with_nothing_but_a_preference_is_deleted(
    playing, back_up, restore, database_url
):
    async with playing() as (ann, _):
        await ann(prefer, turn_pings=False)
        await back_up()
        await ann.forget()
    await restore()
    assert places_of(MEMBER, database_url) == set()


async def test_a_longer_break_never_gets_shorter(playing, back_up, restore, database_url):
    async with playing() as (ann, bob):
        await take_a_break(bob, 1)
        ends = [await take_a_break(ann, 30)]
        await back_up()
        ends.append(await take_a_break(bob, 7))
    sql(database_url, f"UPDATE cooldowns SET ends_at = 5 WHERE ends_at = {ends[0]}")
    await restore()
    assert [break_of(each, database_url) for each in (MEMBER, 2)] == ends


async def test_a_stake_that_waits_in_the_backup_goes_back_to_a_member_on_a_break(
    playing, back_up, restore, database_url
):
    async with playing() as (ann, _):
        await ann(table.sit, 100)
        await back_up()
        await take_a_break(ann, 1)
    await restore()
    async with playing() as (ann, _):
        await do_jobs(ann)
        assert await ann.balance() == 1000


@pytest.mark.usefixtures("backed_up")
@pytest.mark.parametrize("is_started_afresh", [False, True])
async def test_a_newer_copy_stands_in_for_a_lost_database(
    playing, restore, copy_daily, database_url, is_started_afresh
):
    async with playing() as (ann, bob):
        await ann.forget()
        end = await take_a_break(bob, 7)
    copy_daily()
    lose(database_url)
    if is_started_afresh:
        open_store(database_url).close()
    log = await restore()
    assert ("up to 2027-01-15 10:00 UTC" in log, "lost" in log) == (True, False)
    assert (wallets(database_url), break_of(2, database_url)) == (WITHOUT_ANN, end)


async def test_with_no_newer_copy_the_owner_is_told_before_being_asked(
    playing, back_up, owner, copy_daily, database_url
):
    async with playing() as (ann, _):
        await ann(daily.collect)
    copy_daily()
    await back_up()
    lose(database_url)
    status, log = await asyncio.to_thread(owner, "restore", "copy.db")
    assert (status, LOST in log.partition("Type yes")[0]) == (1, True)


@pytest.mark.usefixtures("backed_up")
async def test_a_deletion_while_the_owner_thinks_holds_too(
    playing, owner, database_url, monkeypatch
):
    async def forget():
        async with playing() as (ann, _):
            await ann.forget()
        return True

    loop = asyncio.get_running_loop()
    monkeypatch.setattr(
        "bot.cli.setup.confirmed", lambda: asyncio.run_coroutine_threadsafe(forget(), loop).result()
    )
    assert (await asyncio.to_thread(owner, "restore", "copy.db"))[0] == 0
    assert wallets(database_url) == WITHOUT_ANN


@pytest.mark.usefixtures("backed_up")
@pytest.mark.slow
async def test_an_empty_postgres_at_a_new_address_is_served_by_the_old_copies(
    playing, restore, copy_daily, tmp_path
):
    async with playing() as (ann, _):
        await ann.forget()
    copy_daily()
    with fresh_database("postgres", tmp_path) as url:
        assert "up to" in await restore(DATABASE_URL=url)
        assert wallets(url) == WITHOUT_ANN


@pytest.mark.usefixtures("backed_up")
@pytest.mark.parametrize("under_our_name", [False, True])
async def test_another_bots_copies_in_the_folder_delete_nobody(
    playing, restore, copy_daily, database_url, tmp_path, under_our_name
):
    copy_daily()
    [ours] = tmp_path.glob("backups/*")
    with fresh_database("sqlite" if sqlite_path(database_url) else "postgres", tmp_path) as url:
        async with playing(url, application=2) as (ann, _):
            await take_a_break(ann, 7)
            await ann.forget()
        copy_daily(url)
    [theirs] = {*tmp_path.glob("backups/*")} - {ours}
    if under_our_name:
        theirs.replace(ours)
    lose(database_url)
    assert LOST in await restore()
    assert (wallets(database_url), break_of(MEMBER, database_url)) == (ALL, None)


@on_sqlite
@pytest.mark.usefixtures("backed_up")
async def test_another_file_that_runs_with_the_same_token_deletes_nobody(
    playing, restore, copy_daily, database_url
):
    async with playing("sqlite:///trial.db") as (ann, _):
        await ann.forget()
    copy_daily("sqlite:///trial.db")
    await restore()
    assert wallets(database_url) == ALL


@on_sqlite
@pytest.mark.usefixtures("backed_up")
@pytest.mark.parametrize("damage", ["a table", "its end", "its marks", "all of it"])
async def test_a_damaged_database_gives_what_it_still_has(playing, restore, database_url, damage):
    async with playing() as (ann, _):
        await ann.forget()
    path = sqlite_path(database_url)
    table = "deletions" if damage == "its marks" else "ledger"
    [(page,)] = sql(database_url, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    sql(database_url, "INSERT INTO settings VALUES (1, zeroblob(500000))")
    data = bytearray(path.read_bytes())
    if damage == "its end":
        del data[-100_000:]
    else:
        start = 0 if damage == "all of it" else (page - 1) * 4096
        data[start : start + 4096] = b"\xff" * 4096
    path.write_bytes(data)
    log = await restore()
    assert (KEPT if damage in ("a table", "its end") else LOST) in log
    assert wallets(database_url) == (ALL if damage == "all of it" else WITHOUT_ANN)


def forget_as_earlier_releases_did(url, user_id, moment):
    mark = forgotten.mark_of(Member(user_id, GUILD))
    sql(
        url,
        f"INSERT INTO forgotten (mark, balance, daily_day, at) VALUES ('{mark}', 5, 0, {moment})",
    )


@pytest.mark.parametrize(
    ("version", "source"), [(1, "database"), (3, "copy"), (6, "database"), (6, "upgraded database")]
)
async def test_what_an_earlier_release_recorded_holds(
    back_up, restore, copy_daily, database_url, clock, version, source
):
    load_released(database_url, version)
    await back_up()
    clock.now += DAY
    forget_as_earlier_releases_did(database_url, 1, clock.now)
    if version == 6:
        sql(database_url, f"INSERT INTO cooldowns VALUES ('{cooldowns.of_betting(2)}', 2e9)")
    if source == "upgraded database":
        open_store(database_url).close()
        sql(database_url, "DELETE FROM forgotten")
    elif source == "copy":
        sql(database_url, f"INSERT INTO shards VALUES (9, {clock.now})")
        copy_daily()
        lose(database_url)
    assert (GUILD, 1) in wallets("sqlite:///copy.db")
    assert "recorded no erasure" in await restore()
    assert wallets(database_url) == [each for each in wallets("sqlite:///copy.db") if each[1] != 1]
    assert break_of(2, database_url) == (2e9 if version == 6 else None)


async def test_an_earlier_releases_mark_that_had_expired_before_the_backup_deletes_nobody(
    back_up, restore, copy_daily, database_url, clock
):
    load_released(database_url, 6)
    forget_as_earlier_releases_did(database_url, 1, clock.now)
    copy_daily()
    sql(database_url, "DELETE FROM forgotten")
    sql(database_url, f"INSERT INTO shards VALUES (9, {clock.now + 10 * DAY})")
    await back_up()
    await restore()
    assert (GUILD, 1) in wallets(database_url)


@pytest.mark.usefixtures("backed_up")
async def test_a_deletion_is_remembered_for_a_backup_of_any_age(
    playing, restore, database_url, clock
):
    async with playing() as (ann, _):
        await ann.forget()
        clock.now += 1000 * DAY
        await ann.transactions.run(retention.prune)
    await restore()
    assert wallets(database_url) == WITHOUT_ANN


async def test_a_database_that_began_afresh_does_not_vouch_for_a_lost_one(
    backed_up, playing, restore, database_url
):
    lose(database_url)
    async with playing() as (_, bob):
        await bob(daily.collect)
    assert LOST in await restore()


async def test_a_restore_dates_nothing_by_the_hosts_clock(
    playing, back_up, restore, deck, clock, database_url
):
    async with playing() as (ann, _):
        deck.stack(OPEN)
        await ann(solo.deal, bet=10)
    await back_up()
    await restore()
    assert sql(database_url, "SELECT ended_at FROM rounds UNION SELECT due_at FROM jobs") == [
        (clock.now,)
    ]
