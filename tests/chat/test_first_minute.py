"""What a newcomer meets, with no setting changed and nothing typed but the first command."""

import re
import sys

import pytest

from tests.cards import LOSS, OPEN, WIN
from tests.databases import on_sqlite
from tests.standin.member import MANAGE_SERVER

pytestmark = [pytest.mark.usefixtures("client"), on_sqlite]

LOW = "2C 3C 10C 2D 3D 7D"
HASH_OR_ID = re.compile(r"[0-9a-f]{64}|(?<![@#\d])\d{17,}")


def layout_of(seen):
    return "picture" if seen.live.attachments else "exact" if seen.blocks else "compact"


@pytest.fixture
def manager(cat):
    return cat.but(permissions=MANAGE_SERVER)


@pytest.fixture
def notices(client, discord):
    async def notices():
        await client.runtime.dispatcher.finish()
        await client.runtime.outbox.finish()
        return [seen for seen in discord.shown if "at the table" in seen.content]

    return notices


async def test_buttons_lead_from_a_free_round_to_a_bet_a_hint_the_days_chips_and_the_board(
    ann, deck
):
    deck.stack(WIN, WIN)
    seen = await ann.press(await ann.command("blackjack"), "Stand")
    assert layout_of(seen) == "picture"
    assert list(seen.buttons) == ["Play again", "Bet 10", "Bet 50", "Daily chips", "Review"]
    seen = await ann.press(seen, "Bet 50")
    assert "Stand" in (await ann.press(seen, "Hint")).content
    seen = await ann.press(await ann.press(seen, "Stand"), "Daily chips")
    assert ("1,250 chips" in seen.content, layout_of(seen)) == (True, "picture")
    board = await ann.press(seen, "Leaderboard")
    assert (board.private, "Your rank: **1**" in board.content) == (True, True)


async def test_help_the_welcome_and_a_refusal_each_lead_to_blackjack(ann, deck):
    deck.stack(*[WIN] * 4)
    ways = [
        (await ann.command("hit"), "Play for free"),
        (await ann.command("help"), "Play for free"),
        (await ann.press(await ann.command("deal"), "Stand"), "Try real blackjack"),
    ]
    for message, label in ways:
        seen = await ann.press(message, label)
        assert (layout_of(seen), seen.private) == ("picture", False)
        await ann.press(seen, "Stand")


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (None, ["exact", "picture", "exact", "picture", "picture"]),
        ("exact", ["exact"] * 5),
        ("compact", ["compact"] * 5),
    ],
)
async def test_each_game_has_its_layout_unless_one_is_chosen(
    ann, bob, manager, deck, chosen, expected
):
    deck.stack(*[LOW] * 5)
    if chosen:
        await manager.command("settings", layout=chosen)
    await manager.command("tournament start")
    first, second, third, fourth = (ann.but(channel_id=number) for number in range(1, 5))
    shown = [
        await first.command("deal"),
        await second.command("blackjack"),
        await bob.but(channel_id=3).press(await third.command("duel"), "Accept"),
        await fourth.press(await fourth.command("table"), "Start"),
        await ann.command("tournament play", bet="10"),
    ]
    assert list(map(layout_of, shown)) == expected


async def test_a_members_own_layout_stays(ann, deck):
    deck.stack(OPEN)
    await ann.command("preferences", layout="exact")
    assert layout_of(await ann.command("blackjack")) == "exact"


async def test_without_pillow_compact_stands_in_quietly(ann, deck, monkeypatch, caplog):
    deck.stack(OPEN)
    monkeypatch.setitem(sys.modules, "bot.text.pictures.table", None)
    assert layout_of(await ann.command("blackjack")) == "compact"
    assert "Could not draw" not in caplog.text


async def test_an_empty_wallet_is_led_to_the_days_chips_and_a_bet(ann, deck):
    deck.stack(LOSS, OPEN)
    await ann.press(await ann.command("blackjack", bet="all"), "Stand")
    refusal = await ann.command("blackjack", bet="all")
    assert refusal.content.startswith("The smallest bet here is 10, and you have 0 chips.")
    daily = await ann.press(refusal, "Daily chips")
    assert list(daily.buttons) == ["Bet 10", "Bet 50", "Leaderboard"]
    assert "Bet: 50 chips" in (await ann.press(daily, "Bet 50")).content


async def test_a_bet_on_the_days_chips_deals_once_and_is_not_used_up_by_another(ann, bob, deck):
    deck.stack(WIN, WIN)
    anns, bobs = await ann.command("daily"), await bob.command("daily")
    await ann.press(await ann.press(anns, "Bet 50"), "Stand")
    assert "already been used" in (await ann.press(anns, "Bet 50")).content
    deck.stack(WIN)
    await ann.press(bobs, "Bet 10")
    await bob.press(await bob.press(bobs, "Bet 50"), "Stand")
    assert "already been used" in (await bob.press(bobs, "Bet 50")).content


async def test_a_member_who_is_playing_already_is_shown_that_round(ann, deck):
    deck.stack(OPEN)
    first = await ann.command("blackjack", bet="50")
    again = await ann.press(await ann.command("table"), "Show my round")
    assert (again.round_id, (await ann.command("blackjack")).round_id) == (first.round_id,) * 2


@pytest.mark.parametrize(("command", "deal"), [("table", "Start"), ("duel", "Accept")])
async def test_a_lobby_and_a_result_show_no_hash_or_id_and_the_proof_holds(ann, bob, command, deal):
    seen = lobby = await ann.command(command)
    if command == "table":
        seen = await bob.press(lobby, "Join")
    promised = (await bob.press(lobby, "Verify")).blocks[0]
    assert promised in (await ann.command("verify")).blocks
    seen = await bob.press(seen, deal)
    while "Review" not in seen.buttons:
        mover = ann if f"<@{ann.id}>, it is" in seen.content else bob
        seen = await mover.press(seen, "Stand" if "Stand" in seen.buttons else "No insurance")
    assert not HASH_OR_ID.search(lobby.content + seen.content)
    assert f"Hash:\n{promised}" in (await bob.command("verify")).blocks[0]


async def test_an_onlooker_verifies_the_result_that_a_table_shows(ann, cat, deck, clock):
    deck.stack(WIN, WIN)
    seen = await ann.press(await ann.press(await ann.command("table"), "Start"), "Stand")
    proof = await cat.command("verify")
    assert (proof.round_id, "at this channel's table" in proof.content) == (seen.round_id, True)
    clock.now += 1
    own = await cat.press(await cat.command("blackjack"), "Stand")
    assert (await cat.command("verify")).round_id == own.round_id


async def test_next_hand_repeats_a_members_own_bet(ann, bob, deck):
    deck.stack(LOW, LOW)
    await ann.command("table", bet="100")
    seen = await ann.press(await bob.command("table", bet="20"), "Start")
    seen = await bob.press(await ann.press(seen, "Stand"), "Stand")
    await bob.press(seen, "Next hand")
    assert "has bet another 20" in (await bob.command("balance")).content


async def test_a_next_hand_that_comes_just_after_the_deal_stakes_nothing(ann, bob, deck):
    deck.stack(LOW, WIN)
    await ann.command("table", bet="500")
    seen = await ann.press(await bob.command("table", bet="10"), "Start")
    between = await bob.press(await ann.press(seen, "Stand"), "Stand")
    seen = await ann.press(await ann.press(between, "Next hand"), "Deal now")
    await bob.press(between, "Next hand")
    await ann.press(seen, "Stand")
    assert "has bet" not in (await bob.command("balance")).content


async def test_a_member_whose_time_runs_out_is_told_and_can_come_back(ann, deck, let_pass, notices):
    deck.stack(LOW)
    await ann.press(await ann.command("table", bet="50"), "Start")
    await let_pass(120)
    [notice] = await notices()
    assert ("your time ran out" in notice.content, notice.live.pings) == (True, [ann.id])
    assert "Seat 1: Ann, 50 chips" in (await ann.press(notice, "Join for 50")).content


async def test_a_member_who_sits_out_twice_is_told(ann, bob, deck, notices):
    deck.stack(LOW, WIN, WIN)
    seen = await ann.press(await bob.press(await ann.command("table"), "Join"), "Start")
    seen = await bob.press(await ann.press(seen, "Stand"), "Stand")
    for _ in range(2):
        assert await notices() == []
        seen = await ann.press(
            await ann.press(await ann.press(seen, "Next hand"), "Deal now"), "Stand"
        )
    [notice] = await notices()
    assert notice.content.startswith(f"<@{bob.id}>, you sat out two rounds")


async def test_a_member_who_stays_in_until_their_chips_run_out_is_told(ann, manager, deck, notices):
    deck.stack(LOSS)
    seen = await ann.press(await ann.command("table", bet="all"), "Stay in")
    await ann.press(await ann.press(seen, "Start"), "Stand")
    [notice] = await notices()
    assert "you have 0 chips" in (await ann.press(notice, "Join for 1,000")).content
    await manager.command("manage give", member=ann, chips=1000)
    deck.stack(OPEN)
    assert "Stand" in (await ann.press(notice, "Join for 1,000")).buttons


async def test_nobody_is_told_of_a_lost_seat_when_a_manager_closes_the_table(
    ann, manager, deck, notices
):
    deck.stack(LOW)
    await ann.press(await ann.command("table"), "Start")
    await manager.command("manage close")
    assert await notices() == []
