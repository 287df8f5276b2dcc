"""Tables, matches and pings, as a channel sees them."""

import pytest

from bot.model.bets import Flaw
from tests.cards import TABLE_TIE
from tests.databases import on_sqlite, sql
from tests.standin.member import MANAGE_SERVER

pytestmark = on_sqlite


@pytest.fixture
def settled(client):
    """Waits for all that the interactions so far have set off."""

    async def settled():
        await client.runtime.dispatcher.finish()
        await client.runtime.outbox.finish()

    return settled


def in_the_channel(discord):
    live = {seen.id: seen.live for seen in discord.shown if not seen.private}
    return [message for message in live.values() if not message.deleted]


async def test_four_friends_play_twenty_rounds_in_one_message_with_one_tap_between(
    ann, deck, discord, settled
):
    deck.stack(*[TABLE_TIE] * 20)
    friends = [ann.but(id=number) for number in range(1, 5)]
    seen = await friends[0].command("table", bet="1k")
    for friend in friends[1:]:
        seen = await friend.press(seen, "Join for 1,000")
    for friend in friends:
        seen = await friend.press(seen, "Stay in")
    requests = discord.requests
    for number in range(20):
        seen = await friends[2].press(seen, "Next hand" if number else "Start")
        for friend in friends:
            seen = await friend.press(seen, "Stand")
        assert "4. Ann#4 ties" in seen.content
    await settled()
    assert (len(in_the_channel(discord)), discord.requests - requests) == (1, 20 * 5)


@pytest.mark.usefixtures("in_code_blocks")
async def test_between_rounds_the_result_stays_with_who_is_in_and_the_hash_is_at_hand(
    ann, bob, cat, deck, client
):
    deck.stack("10S 10C 9C KS 7H 9D")
    seen = await ann.press(await ann.command("table", bet="50"), "Stay in")
    seen = await ann.press(await bob.press(seen, "Join for 50"), "Start")
    assert "Next deal: Cat\u00a050" in (await cat.press(seen, "Join for 50")).content
    seen = await bob.press(await ann.press(seen, "Stand"), "Stand")
    assert "Seat 2 chips    : -50                 (950)" in seen.blocks[0]
    seats = [
        "🟢 Ann **+50** · bets 50\u00a0↻",
        "⏳ Bob **-50** · bets 50",
        "🟢 Cat **0** · bets 50",
    ]
    assert "\n".join(seats) in seen.content
    assert ", ".join(seen.buttons) == "Next hand, Stay in, Deal now, Join for 50, Leave, Review"
    promised = (await bob.command("verify")).blocks[1]
    dealt = await bob.press(seen, "Next hand")
    assert (await bob.command("verify", round=dealt.round_id)).blocks[0] == promised


async def test_table_brings_it_down_and_join_on_the_old_message_still_seats(
    ann, bob, discord, settled
):
    old = await ann.command("table", bet="50")
    new = await ann.command("table")
    await settled()
    assert (old.live.components, "has moved" in old.live.content) == ([], True)
    answer = await bob.press(old, "Join for 50")
    await settled()
    assert (answer.id, answer.buttons, "Bob" in answer.content) == (old.id, {}, True)
    assert "Seat 2: Bob, 50 chips" in new.live.content
    assert len(in_the_channel(discord)) == 2


@pytest.mark.usefixtures("in_code_blocks")
async def test_the_old_message_is_not_retired_when_the_new_one_fails(ann, deck, discord, settled):
    deck.stack(TABLE_TIE)
    old = await ann.command("table", bet="50")
    discord.fail_once("callback", 404, 10062)
    lost = await ann.start_command("table")
    await discord.until(lambda: lost.calls)
    await settled()
    assert old.live.content == old.content
    assert "Seat 1 moves" in (await ann.press(old, "Start")).content


async def test_join_at_too_high_a_bet_offers_one_that_fits(ann, bob, settled):
    await ann.command("daily")
    lobby = await ann.command("table", bet="1200")
    refusal = await bob.press(lobby, "Join for 1,200")
    assert (refusal.private, "Join for 1,000" in refusal.buttons) == (True, True)
    seen = await bob.press(refusal, "Join for 1,000")
    assert (seen.private, "Seat 2: Bob, 1,000 chips" in seen.content) == (False, True)


@pytest.mark.parametrize("command", ["table", "duel"])
async def test_a_silent_player_is_pinged_once_and_the_ping_is_cleared(
    ann, bob, deck, discord, let_pass, settled, command
):
    def pings():
        return [each.pings for each in in_the_channel(discord) if not each.components]

    deck.stack("2C 3C 4C 5C 2D 3D 2H 2S")
    seen = await bob.press(await ann.command(command), "Join" if command == "table" else "Accept")
    seen = await ann.press(seen, "Start") if command == "table" else seen
    await let_pass(14)
    assert pings() == []
    await let_pass(1)
    await let_pass(30)
    assert pings() == [[ann.id]]
    seen = await ann.press(seen, "Hit")
    await settled()
    await let_pass(30)
    assert pings() == []
    await ann.press(seen, "Stand")
    await let_pass(15)
    assert pings() == [[bob.id]]
    await let_pass(105)
    assert pings() == []


async def test_a_ping_that_is_overtaken_by_the_move_is_cleared_too(
    ann, bob, deck, discord, client, clock, settled, let_pass
):
    deck.stack("2C 3C 4C 5C")
    seen = await bob.press(await ann.command("duel"), "Accept")
    slow = discord.hold("follow_up")
    clock.now += 15
    await client.runtime.scheduler.sweep()
    await slow.reached.wait()
    await ann.press(seen, "Stand")
    slow.released.set()
    await settled()
    assert (discord.shown[-1].pings, discord.shown[-1].live.deleted) == ([ann.id], True)


async def test_a_match_is_one_message_with_its_score(ann, bob, deck, discord, settled):
    deck.stack("KC QC 9H 9D", "9H 9D KC QC")
    seen = await ann.command("duel", hands=2, bet="100")
    assert "match of 2 hands" in seen.content
    first = await ann.press(await bob.press(seen, "Accept"), "Stand")
    seen = await bob.press(first, "Stand")
    assert seen.content.startswith("Match: Ann **1** : **0** Bob\n-# Hand 1 of 2 · 100 chips each")
    assert ("Player 1 wins" in seen.content, list(seen.buttons)) == (True, ["Next hand", "Review"])
    seen = await ann.press(seen, "Next hand")
    assert (await bob.press(first, "Stand")).content == seen.content  # A second tap, very late.
    seen = await ann.press(await bob.press(seen, "Stand"), "Stand")
    assert seen.content.startswith("**🏆 Ann wins 2 : 0**\n**Ann takes 100 chips**")
    assert len(in_the_channel(discord)) == 1
    assert "2 won, 0 lost, 0 tied" in (await ann.command("stats", member=bob)).content


async def test_a_challenge_says_who_goes_first(ann, client):
    assert "The challenger is Player 1" in (await ann.command("duel")).content
    staked = await ann.but(channel_id=2).command("duel", bet="10")
    assert "Who goes first is drawn by lot" in staked.content


async def test_this_bot_duels_in_a_direct_message(ann, this_bot, deck, let_pass, discord):
    deck.stack("KC 9C 2H 3H 9H KH")
    ann, this_bot = ann.but(guild_id=None), this_bot.but(guild_id=None)
    await ann.command("duel", opponent=this_bot)
    await let_pass(599)
    seen = await ann.command("stand")
    assert seen.content.startswith("**🏆 Ann wins**")
    assert "Card #4 is a King of Hearts" in seen.blocks[0]
    assert len(discord.shown) == 2


async def test_bets_are_suggested_as_they_are_typed(ann, client):
    await ann.but(permissions=MANAGE_SERVER).command("settings", min_bet=60, max_bet=800)
    assert list((await ann.suggestions("deal", bet="")).items()) == [
        ("60", "60"),
        ("100", "100"),
        ("250", "250"),
        ("500", "500"),
        ("500 (half)", "500"),
        ("800 (all)", "800"),
    ]
    assert await ann.suggestions("table", bet="0.7k") == {"700": "700"}
    assert await ann.suggestions("duel", bet="Al") == {"800 (all)": "800"}
    assert await ann.suggestions("duel", bet="2k") == {}
    refusal = await ann.command("deal", bet="1.000")
    assert (refusal.private, Flaw.SEPARATOR.value in refusal.content) == (True, True)


async def test_after_an_upgrade_a_dead_lobby_does_not_capture_the_table(
    ann, bob, database_url, settled
):
    dead = await ann.command("table")
    await ann.press(dead, "Leave")
    table = await ann.command("table")
    sql(database_url, "UPDATE rounds SET message_id = NULL, posted_after = NULL")
    assert "has moved" in (await bob.press(dead, "Join")).content
    await settled()
    assert "Seat 2: Bob" in table.live.content
