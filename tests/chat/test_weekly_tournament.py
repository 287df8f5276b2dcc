"""A tournament that repeats, as Discord sees it."""

from bot.model.times import DAY
from tests.cards import WIN
from tests.standin.member import MANAGE_SERVER


def posts(discord, words):
    return list({seen.id: seen for seen in discord.shown if words in seen.content}.values())


async def test_it_reminds_pings_its_winner_and_posts_the_next(
    ann, bob, cat, deck, discord, let_pass
):
    manager = cat.but(permissions=MANAGE_SERVER)
    board = await manager.command("tournament start", hands=5, prize=100, repeat="daily")
    assert "The next one opens here" in board.content
    await bob.press(board, "Enter")
    deck.stack(*[WIN] * 5)
    seen = await ann.press(board, "Enter")
    for _ in range(5):
        seen = await ann.press(await ann.press(seen, next(iter(seen.buttons))), "Stand")
    await let_pass(45 * 60)
    [reminder] = posts(discord, "hands that you have left")
    await let_pass(15 * 60)
    [result] = posts(discord, "Well played")
    assert (reminder.pings, result.pings) == ([bob.id], [ann.id])
    await let_pass(DAY - 3600)
    await let_pass(1)
    await let_pass(30)
    first, second = posts(discord, "Entry is free")
    assert first.id == board.id
    assert "0 of 5 hands" in (await bob.press(second, "Enter")).content
