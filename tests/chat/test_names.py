"""A display name, on its way from Discord to a board."""

import pytest

from tests.databases import on_sqlite

pytestmark = [on_sqlite, pytest.mark.usefixtures("client")]


@pytest.mark.parametrize(
    ("nickname", "shown"),
    [
        ("👩\u200d🚀 Kim", "👩\u200d🚀 Kim"),
        ("نیک\u200cپی", "\u2068نیک\u200cپی\u2069"),
        ("\u3164", "Ann"),
    ],
)
async def test_a_nickname_on_the_leaderboard(ann, deck, nickname, shown):
    ann = ann.but(nickname=nickname)
    deck.stack("KC QC 9H 8D")
    await ann.press(await ann.command("deal", bet="50"), "Stand")
    assert f"**1.** {shown} · " in (await ann.command("leaderboard")).content
