from functools import partial

from bot.store import sqlite_path


async def test_a_restore_ends_no_break(blackjack, launch, ann, database_url):
    blackjack = partial(blackjack, DATABASE_URL=database_url)
    launch = partial(launch, DATABASE_URL=database_url)
    bot = await (await launch()).ready()
    assert ("Made a new, empty database" in bot.log) == bool(sqlite_path(database_url))
    assert (await blackjack("backup", "copy.db"))[0] == 0
    await ann.press(await ann.command("break", days=1), "Confirm")
    await bot.kill()
    status, log = await blackjack("restore", "copy.db", "--yes")
    assert (status, "is lost" in log) == (0, False)
    bot = await (await launch()).ready()
    assert "taking a break" in (await ann.command("deal", bet="10")).content
    assert "Made a new" not in bot.log
