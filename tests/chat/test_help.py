"""/help and other advice are true here and now."""

import re

import pytest

from tests.databases import on_sqlite
from tests.standin.member import MANAGE_SERVER

pytestmark = [pytest.mark.usefixtures("client"), on_sqlite]


async def all_pages(member):
    first = await member.command("help")
    topics = [label for label, id_ in first.buttons.items() if id_.endswith(":help")]
    pages = [first, *[await member.press(first, label) for label in topics]]
    assert {(page.id, page.private) for page in pages} == {(first.id, True)}
    return [page.content for page in pages]


def linked(pages):
    return dict(re.findall(r"</(\w+)[ \w]*:(\d+)>", "".join(pages)))


async def test_a_short_first_screen_leads_to_a_link_for_every_command(ann, discord):
    pages = await all_pages(ann.but(permissions=MANAGE_SERVER))
    assert (len(pages[0]) < 400, "An ace counts 1" in pages[0]) == (True, True)
    ids = {name: str(number) for number, name in enumerate(discord.commands[None], start=1)}
    assert linked(pages) | {"help": ids["help"]} == ids


async def test_commands_are_linked_after_a_start_that_registers_none(ann, discord, connect, client):
    await client.finish()
    await connect()
    assert (discord.registrations, "deal" in linked(await all_pages(ann))) == (1, True)


async def test_nothing_is_offered_that_the_server_has_turned_off(ann):
    off = {"betting": False, "hints": False, "surrender": False, "daily_chips": 0}
    await ann.but(permissions=MANAGE_SERVER).command("settings", game="casino", **off)
    pages = await all_pages(ann)
    assert "real blackjack" in pages[0]
    assert "`/deal rules:classic`" in pages[1]
    assert linked(pages).keys() & {"hint", "surrender", "daily", "settings"} == set()
    assert "`bet`" not in "".join(pages)
    assert "/daily" not in (await ann.command("leaderboard")).content
    assert "Betting is off" in (await ann.command("deal", rules="classic", bet="10")).content
    assert "bet:" not in (await ann.command("table")).content


async def test_a_direct_message_is_not_told_of_what_needs_a_server(ann):
    assert (
        linked(await all_pages(ann.but(guild_id=None))).keys() & {"leaderboard", "settings"}
        == set()
    )


async def test_daily_is_offered_only_while_it_pays(ann):
    await ann.but(permissions=MANAGE_SERVER).command("settings", starting_chips=0, min_bet=500)
    assert "Daily chips" in (await ann.command("deal", bet="500")).buttons
    await ann.command("daily")
    assert "gets 200 chips to get back in" in (await ann.command("daily")).content
    assert "Daily chips" not in (await ann.command("deal", bet="5000")).buttons
