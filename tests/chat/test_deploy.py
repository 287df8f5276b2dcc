"""While two processes edit one message, an old state is put right at once, and seldom sent."""

import asyncio

import pytest

from bot.service.transactions import Repeated
from tests.databases import locked

LOW = "2S 9S 2D 2C 2H 3H 3D 3C"


@pytest.fixture
def press_elsewhere(client, transactions, monkeypatch):
    """Another process makes the move and shows it. This one hears so once `told` is set."""
    perform, waiting = transactions.perform, []

    async def lose(*arguments, **options):
        if not waiting:
            return await perform(*arguments, **options)
        made, told = waiting.pop()
        made.set_result(await perform(*arguments, **options))
        await told.wait()
        raise Repeated

    async def press_elsewhere(member, seen, step):
        made, told = asyncio.get_running_loop().create_future(), asyncio.Event()
        waiting.append((made, told))
        await member.start_press(seen, f"bj:{seen.round_id}:{step}:hit")
        await made
        return told

    monkeypatch.setattr(transactions, "perform", lose)
    monkeypatch.setattr("bot.app.dispatcher.ACKNOWLEDGE_AFTER_SECONDS", 30)
    return press_elsewhere


async def test_an_old_state_is_put_right_while_every_write_waits(
    ann, deck, discord, client, database_url, press_elsewhere
):
    deck.stack(LOW)
    first = await ann.command("deal")
    client.runtime.dispatcher._display.note_another_process()
    slow = discord.hold("callback")
    await ann.start_press(first, "Hit")
    await slow.reached.wait()
    told = await press_elsewhere(ann, first, 1)
    with locked(database_url):
        for _ in range(3):  # These take all of the server's connections.
            await ann.start_command("balance")
        await ann.command("help")  # It writes nothing, and is handled after them.
        slow.released.set()
        try:
            await discord.message_with("2D 2C 2H 3H", seconds=3)
        finally:
            told.set()
    assert "2D 2C 2H 3H" in first.live.content


async def test_a_lost_receipt_is_no_reason_to_edit_what_was_found_up_to_date(
    ann, deck, discord, client, transactions, press_elsewhere, monkeypatch
):
    """Such an edit would race with the other process's next one."""
    deck.stack(LOW)
    first = await ann.command("deal")
    await client.runtime.dispatcher.finish()
    display = client.runtime.dispatcher._display
    display.note_another_process()
    checked, check = asyncio.Event(), display.check

    async def check_and_tell(*arguments):
        await check(*arguments)
        checked.set()

    monkeypatch.setattr(display, "check", check_and_tell)
    with display.screens.watch(first.id):  # In a crowd, some press of it is always in hand.
        own = await ann.start_press(first, "Hit")
        await checked.wait()
        (await press_elsewhere(ann, first, 1)).set()
        await client.runtime.dispatcher.finish()
    assert own.calls == 1


async def test_an_edit_is_checked_once_the_other_process_is_first_noticed(
    ann, deck, discord, client, press_elsewhere
):
    deck.stack(LOW)
    first = await ann.command("deal")
    slow = discord.hold("callback")
    own = await ann.start_press(first, "Hit")
    await slow.reached.wait()
    told = await press_elsewhere(ann, first, 1)
    slow.released.set()
    await own
    told.set()
    await client.runtime.dispatcher.finish()
    assert "2D 2C 2H 3H" in first.live.content
