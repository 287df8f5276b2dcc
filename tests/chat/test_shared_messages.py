"""One live message for each round, and what it tells those who share it."""

import pytest

from bot.demo.markup import to_html
from tests.cards import FIRST_WINS, OPEN, TABLE_TIE, WIN
from tests.databases import sql
from tests.standin.member import CHANNEL, GUILD, MANAGE_SERVER
from tests.standin.payloads import MAY_USE_APPS
from tests.standin.records import Seen

LOW = "2C 3C 2D 3D 2H 3H 2S 3S"


@pytest.fixture
def now(client):
    """A message as it stands once all that was set off has been sent."""

    async def now(seen):
        await client.runtime.dispatcher.finish()
        await client.runtime.outbox.finish()
        return Seen.of(seen.live)

    return now


@pytest.fixture
def manager(ann):
    return ann.but(id=9, permissions=MANAGE_SERVER)


@pytest.fixture
def friends(ann, bob, client):
    chat = {"channel_id": 42, "installer_id": ann.id, "guild_id": 81, "permissions": MAY_USE_APPS}
    return ann.but(**chat), bob.but(**chat)


def assert_retired(copy, before):
    assert (copy.buttons, copy.blocks) == ({}, before.blocks)
    assert ("<t:" in copy.content, "your turn" in copy.content) == (False, False)


@pytest.mark.parametrize("options", [{}, {"scope": "channel"}])
async def test_each_typed_move_retires_the_copy_before(ann, deck, now, options):
    deck.stack(LOW)
    copies = [await ann.press(await ann.command("deal", **options), "Hit")]
    copies += [await ann.command("hit"), await ann.command("deal", **options)]
    copies.append(await ann.command("stand"))
    for copy in copies[:-1]:
        assert_retired(await now(copy), copy)
    assert "Play again" in (await now(copies[-1])).buttons


@pytest.mark.parametrize("options", [{}, {"hands": 2}])
async def test_a_duel_has_one_live_copy(ann, bob, deck, now, let_pass, options):
    deck.stack(LOW)
    dealt = await bob.press(await ann.command("duel", **options), "Accept")
    typed = await ann.command("hit")
    assert_retired(await now(dealt), dealt)
    await let_pass(121)
    timed_out = await now(typed)
    await bob.command("stand")
    assert_retired(await now(typed), timed_out)


async def test_a_move_by_button_takes_one_call(ann, deck, now, discord):
    deck.stack(LOW)
    dealt = await ann.command("deal")
    calls = discord.requests
    assert "Hit" in (await now(await ann.press(dealt, "Hit"))).buttons
    assert discord.requests == calls + 1


@pytest.mark.parametrize("refusal", [None, 50035])
async def test_an_older_copy_keeps_its_cards_with_no_upload(ann, deck, now, discord, refusal):
    deck.stack(LOW)
    discord.refuses_uploads = refusal
    dealt = await ann.command("blackjack")
    discord.refuses_uploads, uploads = None, discord.uploads
    await ann.command("hit")
    copy = await now(dealt)
    assert_retired(copy, dealt)
    assert (copy.attachments, discord.uploads) == (dealt.attachments, uploads + 1)
    assert ("2♣" in copy.content) == bool(refusal)


async def test_under_load_an_older_copy_is_left_and_still_works(ann, deck, now, monkeypatch):
    monkeypatch.setattr("bot.app.outbox.BUSY_ANSWERS", 0)
    deck.stack(LOW)
    dealt, typed = await ann.command("deal"), await ann.command("hit")
    assert (await now(dealt)).buttons == dealt.buttons
    assert (await ann.press(dealt, "Hit")).buttons == typed.buttons


async def test_a_copy_that_is_played_in_again_outlives_its_slow_retiring(ann, deck, now, discord):
    deck.stack(LOW)
    dealt, hold = await ann.command("deal"), discord.hold("edit_original")
    typed = await ann.command("hit")
    await hold.reached.wait()
    played = await ann.press(await ann.press(dealt, "Hit"), "Hit")
    hold.released.set()
    assert ((await now(dealt)).buttons, (await now(typed)).buttons) == (played.buttons, {})


@pytest.mark.parametrize("cancelled", [True, False])
async def test_tournament_results_lose_their_bets_at_the_close(
    ann, manager, deck, now, let_pass, database_url, cancelled
):
    await manager.command("tournament start", minutes=10)
    deck.stack(WIN, WIN)
    first = await ann.press(await ann.command("tournament play", bet="50"), "Stand")
    last = await ann.press(await ann.command("tournament play", bet="50"), "Stand")
    assert_retired(await now(first), first)
    if cancelled:
        await manager.press(await manager.command("tournament cancel"), "Confirm")
    await let_pass(0 if cancelled else 600)
    await let_pass(0)
    closed = await now(last)
    assert (list(closed.buttons), closed.attachments) == (["Review"], last.attachments)
    assert ("is over" in closed.content, "<t:" in closed.content) == (True, False)
    assert sql(database_url, "SELECT id FROM rounds WHERE token IS NOT NULL") == []


async def duel_result(first, second, deck, **options):
    deck.stack(FIRST_WINS, OPEN)
    dealt = await second.press(await first.command("duel", **options), "Accept")
    return await second.press(await first.press(dealt, "Stand"), "Stand")


async def test_when_both_press_rematch_the_challenge_is_retired(ann, bob, deck, now):
    result = await duel_result(ann, bob, deck)
    challenge = await ann.press(result, "Rematch")
    assert "Hit" in (await bob.press(result, "Rematch")).buttons
    assert_retired(await now(challenge), challenge)


@pytest.mark.parametrize("ending", ["lapsed", "declined", "withdrawn"])
async def test_rematch_works_again_after_one_that_was_not_played(ann, bob, deck, let_pass, ending):
    result = await duel_result(ann, bob, deck)
    challenge = await ann.press(result, "Rematch")
    if ending == "lapsed":
        await let_pass(601)
    else:
        await (bob if ending == "declined" else ann).press(challenge, "Decline")
    assert "Accept" in (await bob.press(result, "Rematch")).buttons
    assert "Hit" in (await ann.press(result, "Rematch")).buttons


async def test_a_challenge_to_a_challenger_leads_to_theirs(ann, bob, cat, now):
    first = await ann.command("duel", opponent=bob, bet="100")
    assert "already playing" in (await cat.command("duel", opponent=ann)).content
    again = await bob.command("duel", opponent=ann, bet="5")
    assert (again.buttons, "100 chips each" in again.content) == (first.buttons, True)
    assert_retired(await now(first), first)
    assert await bob.balance() == "1,000"


@pytest.mark.parametrize("second_moves", [True, False])
async def test_everybody_who_timed_out_is_named(ann, bob, deck, now, let_pass, second_moves):
    deck.stack(FIRST_WINS)
    duel = await bob.press(await ann.command("duel"), "Accept")
    await let_pass(121)
    await (bob.press(await now(duel), "Stand") if second_moves else let_pass(121))
    content = (await now(duel)).content
    assert ("out for Ann" in content, "out for Bob" in content) == (True, not second_moves)


@pytest.mark.parametrize("turn_ends_by", ["press", "command", "timeout"])
async def test_a_turn_ping_links_the_live_message(ann, bob, deck, discord, let_pass, turn_ends_by):
    deck.stack(FIRST_WINS)
    live = await bob.press(await ann.command("duel"), "Accept")
    if turn_ends_by == "press":
        await ann.press(live, "Stand")
    elif turn_ends_by == "command":
        live = await ann.command("stand")
    await let_pass(121 if turn_ends_by == "timeout" else 16)
    ping = await discord.message_with(f"<@{bob.id}>, it is your turn. https")
    assert ping.content.endswith(f"https://discord.com/channels/{GUILD}/{CHANNEL}/{live.id}")
    assert f'href="#post-{live.id}"' in to_html(ping.content)


async def test_a_friend_sees_their_chips_and_can_get_more(friends, deck):
    host, friend = friends
    result = await duel_result(host, friend, deck, bet="1000")
    assert "Balance: Ann\u00a02,000 · Bob\u00a00" in result.content
    assert "chips" in (await friend.press(result, "Daily chips")).content


async def test_a_friend_sees_their_chips_after_a_match_and_can_ask_for_another(
    friends, deck, now, let_pass
):
    host, friend = friends
    between = await duel_result(host, friend, deck, bet="100", hands=2)
    assert "Balance" not in between.content
    await let_pass(601)
    ended = await now(between)
    assert "Balance: Bob\u00a0900 · Ann\u00a01,100" in ended.content
    assert "match of 2 hands" in (await friend.press(ended, "Rematch")).content


async def test_a_friend_sees_their_chips_at_a_table(friends, deck):
    host, friend = friends
    deck.stack(TABLE_TIE)
    table = await friend.press(await host.command("table", bet="50"), "Join for 50")
    table = await host.press(await host.press(table, "Start"), "Stand")
    assert (
        "Balance: Ann\u00a01,000 · Bob\u00a01,000" in (await friend.press(table, "Stand")).content
    )


async def test_a_friend_whose_new_message_would_be_hidden_has_a_rematch_in_place(friends, deck):
    host, friend = friends[0], friends[1].but(permissions=0)
    result = await duel_result(host, friend, deck)
    challenge = await friend.press(result, "Rematch")
    assert (challenge.id, challenge.private) == (result.id, False)
    assert "Hit" in (await host.press(challenge, "Accept")).buttons


async def test_a_matchs_challenge_that_is_shown_again_loses_its_buttons(ann, client):
    first = await ann.command("duel", hands=2)
    again = await ann.command("deal")
    await client.runtime.dispatcher.finish()
    await client.runtime.outbox.finish()
    assert ("Accept" in again.buttons, first.live.components) == (True, [])
