"""What follows a commit reaches Discord in the right order, and a result is not lost."""

import pytest

from tests.databases import on_sqlite, sql
from tests.standin.member import MANAGE_SERVER

pytestmark = [pytest.mark.usefixtures("client"), on_sqlite]


@pytest.fixture
def manager(cat):
    return cat.but(permissions=MANAGE_SERVER)


def count(discord, text):
    return sum(text in seen.content for seen in discord.shown)


async def test_an_edit_waits_for_its_messages_first_reply(ann, manager, discord, client):
    slow = discord.hold("callback")
    opening = await ann.start_command("table")
    await slow.reached.wait()
    await manager.command("manage close")
    await client.runtime.outbox.finish()
    slow.released.set()
    table = await opening
    await client.runtime.dispatcher.finish()
    await client.runtime.outbox.finish()
    assert table.live.components == []
    assert [seen.id for seen in discord.shown if not seen.private] == [table.id] * 2


async def test_a_timeout_that_had_to_be_posted_becomes_the_tables_message(
    ann, bob, deck, discord, let_pass
):
    deck.stack("2C 3C 10C 2D 3D 7D")
    await ann.command("table")
    await bob.press(await bob.command("table"), "Start")
    discord.fail_once("edit_original", 404, 10015)
    await let_pass(120)
    posted = discord.shown[-1]
    assert not posted.edited
    joined = await bob.but(id=77).press(posted, "Join")
    assert "Stand" in joined.buttons


async def test_a_result_whose_post_is_refused_is_posted_later_and_once(
    manager, discord, let_pass, database_url
):
    await manager.command("tournament start", minutes=1)
    discord.fail_once("post", 400)
    await let_pass(60)
    assert count(discord, "The tournament is over") == 1  # It is the board itself.
    for _ in range(2):
        await let_pass(60)
        assert count(discord, "The tournament is over") == 2
    assert sql(database_url, "SELECT * FROM jobs") == []


@pytest.mark.parametrize("is_answered", [True, False])
async def test_a_seasons_result_is_shown_once_whatever_becomes_of_the_answer(
    manager, discord, client, let_pass, is_answered
):
    question = await manager.command("manage season")
    if not is_answered:
        discord.fail_once("callback", 403, 50013)
    confirming = await manager.start_press(question, "Confirm")
    await discord.until(lambda: confirming.calls)
    await client.runtime.dispatcher.finish()
    await client.runtime.outbox.finish()
    await let_pass(3600)
    assert len([seen for seen in discord.shown if not seen.private]) == 1


async def test_the_manager_of_a_large_season_is_told_at_once_and_the_channel_later(
    ann, manager, deck, discord, let_pass
):
    deck.stack(*["KD 9S 2D 2S"] * 6)
    for number in range(1, 7):
        await ann.but(id=number).command("deal")
    answer = await manager.press(await manager.command("manage season"), "Confirm")
    assert answer.content == "The season is ending. Its result will be posted here."
    await let_pass(0)
    assert (count(discord, "The round was ended early."), count(discord, "Season 1")) == (6, 1)
