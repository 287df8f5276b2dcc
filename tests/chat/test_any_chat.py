"""A member's own install: a friend's DM, a group DM, and a server that does not have the bot."""

import os
import re

import pytest

from bot.store.backends.postgres import WRITERS_A_LOCK
from tests.cards import FIRST_WINS, OPEN, TABLE_TIE, WIN
from tests.databases import connect, contents, on_postgres, sql, until_waiting_for_a_lock
from tests.standin.member import GUILD, MANAGE_SERVER
from tests.standin.payloads import ATTACH_FILES, MAY_USE_APPS
from tests.standin.records import Seen

STRANGERS = 810000000000000000
CHATS = {
    "a friend's DM": {"guild_id": None},
    "a group DM": {"guild_id": None, "in_group": True},
    "a server": {"guild_id": STRANGERS, "permissions": MAY_USE_APPS | MANAGE_SERVER},
    "a thread": {"guild_id": STRANGERS, "permissions": MAY_USE_APPS, "in_thread": True},
}


@pytest.fixture
def meet(ann):
    def meet(*members, chat="a server", **changes):
        facts = {"channel_id": 42, "installer_id": ann.id, "nickname": "Nick"} | CHATS[chat]
        return [member.but(**facts | changes) for member in members]

    return meet


@pytest.mark.parametrize("chat", CHATS)
async def test_a_friend_with_no_install_duels_by_buttons_from_their_personal_wallet(
    ann, bob, deck, client, meet, database_url, chat
):
    host, friend = meet(ann, bob, chat=chat)
    deck.stack(FIRST_WINS)
    seen = await friend.press(await host.command("duel", bet="100"), "Accept")
    seen = await friend.press(await host.press(seen, "Stand"), "Stand")
    assert ("Ann wins 100 chips" in seen.content, seen.private) == (True, False)
    assert "900 chips" in (await bob.but(guild_id=None).command("balance")).content
    assert "1,000 chips" in (await bob.command("balance")).content
    assert "Review of round" in (await friend.press(seen, "Review")).content
    stored = str(contents(database_url))
    assert (str(STRANGERS) in stored, "Nick" in stored) == (False, False)


async def test_a_servers_rules_and_bans_stay_out_of_it(ann, client, meet, deck):
    manager = ann.but(id=9, permissions=MANAGE_SERVER)
    await manager.command("settings", betting=False)
    await manager.command("manage ban", member=ann)
    [host] = meet(ann, guild_id=GUILD)
    deck.stack(WIN)
    result = await host.press(await host.command("blackjack", bet="50"), "Stand")
    assert ("1,050" in result.content, "Leaderboard" in result.buttons) == (True, False)
    assert "Ann" not in (await manager.command("leaderboard")).content
    for button in ("bj:0:0:leaderboard", f"bj:{GUILD}:0:erase", "bj:1:0:enter"):
        assert "server that has added this bot" in (await host.press(result, button)).content


async def test_only_the_games_and_the_coach_are_offered_there(discord, client):
    commands = discord.commands[None]
    for_servers = {name for name, each in commands.items() if each["integration_types"] == [0]}
    assert for_servers == {"settings", "manage", "tournament", "leaderboard"}
    assert {name: each["contexts"] for name, each in commands.items()} == {
        name: [0] if name in for_servers else [0, 1, 2] for name in commands
    }


@pytest.mark.parametrize("allowed", [True, False])
async def test_it_is_offered_only_where_the_application_allows_it(
    ann, discord, connect, caplog, allowed
):
    if not allowed:
        discord.portal["integration_types_config"] = {"0": {}}
    caplog.set_level("INFO")
    await connect()
    assert discord.commands[None]["duel"]["integration_types"] == ([0, 1] if allowed else [0])
    advice = "integration_type=1" if allowed else "User Install"
    assert advice in (await ann.press(await ann.command("help"), "More")).content
    assert advice in caplog.text


@pytest.mark.parametrize("lacking", [1 << 50, 1 << 11])
@pytest.mark.parametrize("command", ["duel", "table"])
async def test_what_nobody_else_would_see_is_refused_before_any_stake(
    ann, client, meet, deck, database_url, command, lacking
):
    [host] = meet(ann, permissions=MAY_USE_APPS & ~lacking)
    assert "Only you would see this game" in (await host.command(command, bet="50")).content
    assert sql(database_url, "SELECT id FROM rounds UNION SELECT held FROM wallets") == []
    deck.stack(OPEN)
    assert "Hit" in (await host.command("blackjack", bet="50")).buttons


@pytest.mark.parametrize(("lacking", "is_refused"), [(1 << 38, True), (1 << 11, False)])
async def test_a_thread_has_a_permission_of_its_own(ann, client, meet, lacking, is_refused):
    [host] = meet(ann, chat="a thread", permissions=MAY_USE_APPS & ~lacking)
    assert ("Only you would see" in (await host.command("duel")).content) == is_refused


async def test_such_a_member_can_still_play_by_a_tables_buttons(ann, bob, client, meet, deck):
    [host], [friend] = meet(ann), meet(bob, permissions=0)
    deck.stack(TABLE_TIE)
    seen = await friend.press(await friend.press(await host.command("table"), "Join"), "Start")
    assert ("Hit" in seen.buttons, seen.private) == (True, False)


@pytest.mark.parametrize("up_card", ["9S", "AS"])
async def test_a_full_table_that_all_walk_away_from_is_shown_to_its_end_by_one_token(
    ann, discord, meet, deck, clock, let_pass, up_card
):
    host, *friends = meet(*(ann.but(id=ann.id + n) for n in range(7)))
    deck.stack(f"2C 2D 2H 2S 3C 3D 3H {up_card} 4C 4D 4H 4S 5C 5D 5H 8S")
    seen = await host.command("table", bet="10")
    for friend in friends:
        seen = await friend.press(seen, "Join for 10")
    seen, pressed_at = await host.press(seen, "Start"), clock.now
    while deadline := re.search(r"(?:runs out|Expires) <t:(\d+)", seen.live.content):
        await let_pass(16)
        await let_pass(int(deadline[1]) + 1 - clock.now)
        assert clock.now - pressed_at < 14 * 60
    assert "Review" in str(seen.live.components)
    assert len({each.id for each in discord.shown if each.pings} - {seen.id}) == 4


async def test_a_long_idle_limit_is_cut_to_the_tokens_life(
    ann, meet, deck, transactions, let_pass, monkeypatch
):
    monkeypatch.setattr(transactions, "_limits", type(transactions._limits)(3600, 3600))
    [host] = meet(ann)
    deck.stack(WIN)
    seen = await host.command("blackjack", bet="10")
    await let_pass(13.5 * 60)
    assert "Time ran out" in seen.live.content


async def test_a_timeout_that_no_token_can_show_is_posted_nowhere(
    ann, discord, meet, deck, let_pass
):
    [host] = meet(ann)
    deck.stack(WIN)
    seen = await host.command("deal", bet="10")
    await let_pass(3600)
    assert (len(discord.shown), "wins 10 chips" in (await host.press(seen, "Hit")).content) == (
        1,
        True,
    )


async def test_history_reviews_ones_own_rounds_from_any_such_chat_and_no_others(
    ann, bob, client, meet, deck
):
    [host], [elsewhere] = meet(ann), meet(ann, channel_id=43)
    deck.stack(WIN)
    result = await host.press(await host.command("blackjack"), "Stand")
    review = await elsewhere.press(await elsewhere.command("history"), "Review 1")
    assert "Review of round" in review.content
    for nosy in (bob.but(guild_id=None), ann):
        assert "no round" in (await nosy.command("verify", round=result.round_id)).content


async def test_a_round_keeps_its_wallets_when_the_server_adds_the_bot(ann, bob, client, meet, deck):
    [host] = meet(ann)
    since_then = [each.but(guild_id=STRANGERS, channel_id=42) for each in (ann, bob)]
    deck.stack(FIRST_WINS)
    seen = await since_then[1].press(await host.command("duel", bet="100"), "Accept")
    await since_then[0].command("stand")
    await since_then[1].command("stand")
    assert "900 chips" in (await bob.but(guild_id=None).command("balance")).content
    await since_then[1].press(seen, f"bj:{seen.round_id}:2:rematch")
    assert "800 chips, and has bet" in (await bob.but(guild_id=None).command("balance")).content
    assert "has 1,000 chips." in (await since_then[1].command("balance")).content


async def test_a_guest_finishes_a_servers_round_and_begins_no_other_with_its_chips(
    ann, client, meet, deck
):
    deck.stack(WIN)
    seen = await ann.but(channel_id=42).command("deal", bet="100")
    [guest] = meet(ann, guild_id=GUILD)
    result = await guest.press(seen, "Stand")
    assert "no longer works" in (await guest.press(result, "Play again")).content
    assert "has 1,100 chips." in (await ann.command("balance")).content


async def test_a_server_can_open_a_table_beside_a_guests(ann, bob, client, meet):
    [host] = meet(ann)
    await host.command("table")
    own = await bob.but(guild_id=STRANGERS, channel_id=42).command("table")
    assert "1 of 7 seats" in own.content


async def test_a_friend_with_no_commands_can_reach_help_and_delete_their_data(
    ann, bob, client, meet, deck, database_url
):
    host, friend = meet(ann, bob)
    deck.stack(FIRST_WINS)
    seen = await host.press(await friend.press(await host.command("duel"), "Accept"), "Stand")
    for label in ("Stand", "Review", "Help", "Privacy", "Delete my data", "Confirm"):
        seen = await friend.press(seen, label)
    assert sql(database_url, "SELECT user_id FROM players") == [(ann.id,)]


async def test_a_friend_can_open_a_table_that_has_expired(ann, bob, meet, let_pass):
    host, friend = meet(ann, bob)
    seen = await host.command("table", bet="10")
    await let_pass(600)
    assert "Bob, 10 chips" in (await friend.press(Seen.of(seen.live), "Join for 10")).content


async def test_follow_ups_are_counted_for_each_token_across_rounds(
    ann, discord, meet, deck, transactions, let_pass, monkeypatch
):
    monkeypatch.setattr(transactions, "_limits", type(transactions._limits)(3600, 3600))
    host, *friends, late = meet(*(ann.but(id=ann.id + n) for n in range(4)))
    deck.stack(TABLE_TIE, TABLE_TIE)
    seen = await host.command("table")
    for friend in friends:
        seen = await friend.press(seen, "Join")
    seen = await host.press(seen, "Start")
    await let_pass(16)
    await late.press(seen, "Join")
    before = len({each.id for each in discord.shown})
    for _ in range(3):
        await let_pass(205)
    assert "Expires" in seen.live.content  # There is time left for the next lobby.
    assert len({each.id for each in discord.shown}) - before == 4


async def test_a_guests_old_button_beside_a_round_of_the_servers_is_refused(
    ann, client, meet, deck, database_url
):
    [host] = meet(ann)
    deck.stack("KD 9S QD 2S", OPEN)
    result = await host.press(await host.command("deal"), "Stand")
    since_then = host.but(installer_id=None)
    await since_then.command("blackjack")
    assert "already in a round" in (await since_then.press(result, "Try real blackjack")).content
    await since_then.press(result, f"bj:{result.round_id}:0:hit")
    assert sql(database_url, "SELECT name FROM players WHERE guild_id = 0") == [("Ann",)]


async def test_a_table_is_text_where_only_a_file_would_hide_it(ann, deck, client, meet):
    [host] = meet(ann, permissions=MAY_USE_APPS - ATTACH_FILES)
    deck.stack(TABLE_TIE)
    await host.press(await host.command("table"), "Start")
    again = await host.command("table")
    assert (again.private, again.attachments, "🎩" in again.content) == (False, [], True)


@pytest.mark.parametrize("command", ["duel", "table"])
async def test_a_lobby_that_discord_hides_is_called_off_and_its_opener_told(
    ann, client, discord, meet, command
):
    [host] = meet(ann, is_slowed=True)
    hidden = await host.command(command, bet="100")
    told = await discord.message_with("showed it only to you")
    assert (told.id, told.buttons, await host.balance()) == (hidden.id, {}, "1,000")


async def test_a_table_stays_in_its_message_when_discord_hides_a_newer(ann, bob, client, meet):
    host, friend = meet(ann, bob)
    table = await host.command("table")
    await host.but(is_slowed=True).command("table")
    await client.runtime.dispatcher.finish()
    await client.runtime.outbox.finish()
    assert "Start" in Seen.of(table.live).buttons
    assert "Seat 2: Bob" in (await friend.press(table, "Join")).content


async def test_a_hidden_move_or_deal_is_shown_in_the_message_that_the_rival_sees(
    ann, bob, deck, client, discord, meet
):
    host, friend = meet(ann, bob)
    deck.stack(FIRST_WINS, "2C 3C 4C 5C")
    duel = await friend.press(await host.command("duel", bet="500"), "Accept")
    await host.but(is_slowed=True).command("stand")
    await discord.until(lambda: f"<@{bob.id}>, it is your turn" in duel.live.content)
    rematch = await host.press(result := await friend.press(Seen.of(duel.live), "Stand"), "Rematch")
    await friend.but(is_slowed=True).press(result, "Rematch")
    await discord.until(lambda: "Hit" in Seen.of(rematch.live).buttons)


@on_postgres
async def test_chats_outside_servers_do_not_wait_for_each_other(
    ann, bob, client, meet, database_url
):
    """More of them are stuck than one server's queue would let through to the database."""
    lock = os.getpid() << 8  # Tests that run side by side share the server's locks.
    direct = ann.but(id=lock, guild_id=None, channel_id=lock + 1)
    guests = [
        meet(ann, id=lock, installer_id=lock, channel_id=lock + 2 + n)[0]
        for n in range(WRITERS_A_LOCK)
    ]
    with connect(database_url) as holder:
        holder.execute(f"SELECT pg_advisory_lock({lock})")
        stuck = [await each.start_command("balance") for each in (direct, *guests)]
        await until_waiting_for_a_lock(database_url, len(stuck))
        for bystander in (bob.but(guild_id=None), *meet(bob, installer_id=bob.id)):
            assert "1,000 chips" in (await bystander.command("balance")).content
        assert not any(each.answer.done() for each in stuck)
    for each in stuck:
        await each
