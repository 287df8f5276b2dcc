"""/forget and erasing a server reach every table, and what they delete is shown nowhere."""

import pytest

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.settings import Layout
from bot.model.standings import Ranking
from bot.model.times import DAY
from bot.service import retention
from bot.service.chips import daily, standings
from bot.service.coach import counting, practice, puzzle
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import erasure, managers, results, tournaments
from bot.service.manage.audit import audit
from bot.service.member import prefer
from bot.service.play import unseen_deals
from bot.store import jobs
from bot.store.jobs import Job, JobKind
from bot.text.messages import managers as words
from bot.text.messages.standings import leaderboard_message
from bot.text.reader import Reader
from tests.cards import FIRST_WINS, LOSS, OPEN
from tests.databases import columns, contents, sql
from tests.service.scenes import duel_between, stand_on

MEMBER = 123456789123456789
A_ROLE = 77
# A column whose name ends in _id is taken for a member's unless it is here.
NOT_A_MEMBERS = {
    *("guild_id", "channel_id", "application_id", "shard_id", "message_id", "ping_message_id"),
    *("round_id", "last_round_id", "next_id", "previous_id", "series_id", "present_id"),
    "role_id",
    "tournament_id",
}
# The privacy page names these as staying after /forget.
KEPT = {("bans", "user_id"), ("audit_log", "manager_id")}
# These hold nothing of any server or member.
THE_BOTS_OWN = {"schema_versions", "receipts", "shards", "outages", "registrations", "login_turns"}
THE_BOTS_OWN |= {"origin", "cooldowns", "deletions", "processes"}


@pytest.fixture
def fill(ann, bob, cat, deck, transactions, do_jobs, database_url):
    """Puts one member into every column that can hold one, and gives that member."""

    async def fill(guild_id):
        place = {"guild_id": guild_id, "channel_id": guild_id + 1}
        member = ann.but(id=MEMBER, manages_server=True, role_ids=(A_ROLE,), **place)
        rival, leaver = bob.but(**place), cat.but(id=guild_id + 2, **place)
        await member.set(seasons="monthly", new_account_days=0, champion_role=A_ROLE)
        await member(prefer, layout=Layout.COMPACT)
        await duel_between(member, rival, deck, FIRST_WINS, bet=10)
        await member.tap(await rival(duel.challenge, User(MEMBER)), Action.DECLINE)
        sql(database_url, f"INSERT INTO chip_seasons VALUES ({guild_id}, 1)")
        await member.press(Action.END_SEASON, guild_id, 1)
        await do_jobs()
        await member(tournaments.start)
        deck.stack(OPEN)
        await member.tap(await member(tournament.play, 10), Move.STAND)
        unsent = Job(guild_id, JobKind.CLOSE_TOURNAMENT, 2e9)
        board = await member(tournaments.standings)
        unsent = results.tournament_job(unsent, board._replace(winners=board.top))
        await member(practice.begin)
        await member(counting.begin)
        await member.press(Action.PUZZLE, (await member(puzzle.today)).day)
        await member(table.sit, 10)
        await stand_on(leaver.but(channel_id=guild_id + 3), deck, LOSS)
        await leaver.forget()
        deck.stack(OPEN)
        unseen = await rival(solo.deal, bet=10)
        await transactions.run(lambda tx: unseen_deals.add(tx, unseen))
        for user_id in (*range(20, 27), MEMBER):
            await member(managers.give, User(user_id), 1)
        await member(managers.ban, User(MEMBER))
        await transactions.run(lambda tx: jobs.schedule(tx.db, unsent))
        sql(database_url, "DELETE FROM jobs WHERE kind = 'crown'")  # It would take their role.
        return member

    return fill


def places_of(member_id, url):
    return {
        (table, column)
        for table, rows in contents(url).items()
        for row in rows
        for column, value in row.items()
        if str(member_id) in str(value)
    }


async def test_forget_knows_every_column_that_can_hold_a_member(fill, database_url, do_jobs):
    member = await fill(700)
    may_hold_one = {
        (table, column)
        for table, names in columns(database_url).items()
        for column in names
        if column.endswith("_id") and column not in NOT_A_MEMBERS
    }
    may_hold_one |= {("jobs", "body"), ("jobs", "untold")}
    assert places_of(MEMBER, database_url) == may_hold_one, "make `fill` use the new column"
    await member.tap(await member(table.sit), Action.LEAVE)
    await member.forget()
    await do_jobs()
    assert places_of(MEMBER, database_url) == KEPT


async def test_an_erasure_knows_every_table_and_spares_another_server(
    fill, database_url, transactions, do_jobs, monkeypatch
):
    def stored():
        # A member's preferences are for all servers.
        shared = THE_BOTS_OWN | {"preferences"}
        return {
            table: rows for table, rows in contents(database_url).items() if table not in shared
        }

    monkeypatch.setattr(erasure, "MEMBERS_A_BATCH", 2)
    await fill(700)
    before = stored()
    assert [table for table, rows in before.items() if not rows] == [], "make `fill` use it"
    manager = await fill(800)
    with pytest.raises(refusals.UnknownButton):
        await manager.press(Action.ERASE, 700)
    assert await manager.press(Action.ERASE, 800) is False
    for _ in range(20):
        assert (await transactions.read(audit)).differences == []
        await do_jobs(passes=1)
    assert stored() == before


async def test_nothing_can_be_played_until_an_erasure_is_over(
    ann, bob, manager, do_jobs, monkeypatch
):
    monkeypatch.setattr(erasure, "MEMBERS_A_BATCH", 2)
    for user_id in range(20, 23):
        await manager(managers.give, User(user_id), 1)
    await manager.press(Action.ERASE, ann.guild_id)
    for use_case in (solo.deal, daily.collect, table.sit):
        with pytest.raises(refusals.BeingErased):
            await ann(use_case)
    assert (await bob.but(guild_id=7, channel_id=7)(daily.collect)).balance == 1200
    await do_jobs()
    assert (await ann(daily.collect)).balance == 1200


@pytest.fixture
async def forgotten_with_637(ann, deck):
    await stand_on(ann, deck, LOSS, bet=363)
    await ann.forget()


@pytest.mark.usefixtures("forgotten_with_637")
@pytest.mark.parametrize(
    ("acts", "comes_back_with"),
    [([1], 638), ([-100], 537), ([-5000], 0), ([-5000, 300], 300), ([-700, 300], 300)],
)
async def test_a_manager_finds_a_forgotten_member_as_any_stranger_and_mints_nothing(
    ann, bob, manager, acts, comes_back_with
):
    async def seen_of(user_id):
        answers = []
        for amount in acts:
            done = await manager(
                managers.give if amount > 0 else managers.take, User(user_id), abs(amount)
            )
            answers.append((done.entry.chips, done.balance))
        ledger = await manager(managers.ledger, User(user_id))
        assert user_id not in [row.user_id for row in await manager(managers.export)]
        assert {balance for _, balance in answers} == {None}
        return answers, ledger.balance[1:], ledger.changes

    assert await seen_of(ann.id) == await seen_of(bob.id)
    assert [await ann.balance() for _ in range(2)] == [comes_back_with] * 2


@pytest.mark.usefixtures("forgotten_with_637")
async def test_a_gift_to_a_forgotten_member_outlasts_their_mark(ann, manager, transactions, clock):
    await manager(managers.give, User(ann.id), 1)
    clock.now += 7 * DAY + 1
    await transactions.run(retention.prune)
    assert await ann.balance() == 1001


async def test_old_boards_and_managers_acts_do_not_tell_a_forgotten_balance(
    ann, bob, manager, deck, database_url
):
    sql(database_url, "INSERT INTO chip_seasons VALUES (900, 1)")

    async def shown():
        board = await bob(standings.leaderboard, Ranking.CHIPS, 1)
        acts = await manager(managers.ledger)
        return (
            leaderboard_message(Reader(), board).content
            + words.ledger_message(Reader(), acts).content
        )

    await stand_on(ann, deck, LOSS, bet=363)
    await manager.press(Action.END_SEASON, ann.guild_id, 1)
    await stand_on(ann, deck, LOSS, bet=363)
    await manager(managers.take, User(ann.id), 5000)
    assert (await shown()).count("637") == 2
    await ann.forget()
    text = await shown()
    assert ("637" in text, "took chips from Deleted player" in text) == (False, True)


@pytest.mark.usefixtures("forgotten_with_637")
async def test_a_second_forget_from_elsewhere_mints_nothing(ann, manager):
    await manager(managers.give, User(ann.id), 1)
    await ann.but(guild_id=7, channel_id=7).forget()
    assert await ann.balance() == 638


async def test_the_owners_erasure_stops_once_the_bot_has_finished_it(
    ann, transactions, do_jobs, monkeypatch
):
    async def finish_and_play_again(*_):
        await do_jobs()
        await ann(daily.collect)

    await ann(daily.collect)
    monkeypatch.setattr(erasure, "_leave_open_rounds_to_the_bot", finish_and_play_again)
    await erasure.erase(transactions, [ann.guild_id])
    assert await ann.balance() == 1200


async def test_a_recent_round_counts_as_use(ann, transactions, database_url):
    await ann(solo.deal)
    sql(database_url, "DELETE FROM server_use")
    assert not await transactions.read(lambda tx: erasure.has_left(tx, ann.guild_id, 1, 30))
