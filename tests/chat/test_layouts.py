"""Headlines, names, and the three layouts."""

import asyncio
import re
import threading

import pytest

from bot.app.display import Painter
from bot.text.message import Message, Picture
from tests.cards import LOSS, TIE, WIN
from tests.databases import on_sqlite, sql
from tests.standin.answers import Refused
from tests.standin.member import MANAGE_SERVER
from tests.standin.payloads import HOSTILE_NAME

pytestmark = [pytest.mark.usefixtures("client"), on_sqlite]


def lines(seen):
    return seen.content.replace("\ufe0e", "").splitlines()


@pytest.mark.parametrize("style", ["exact", "compact", "picture"])
@pytest.mark.parametrize(
    ("cards", "options", "headline"),
    [
        (WIN, {"bet": "1000"}, "**✅ Ann wins 1,000 chips**"),
        (LOSS, {"bet": "50"}, "**❌ Ann loses 50 chips**"),
        (TIE, {"bet": "50"}, "**🤝 Ann ties with the dealer**"),
        (LOSS, {"rules": "casino"}, "**❌ Ann loses to the dealer**"),
        ("10C 8D 10S 10H", {"scope": "channel"}, "**✅ The channel wins**"),
    ],
)
async def test_a_finished_round_is_headed_by_its_result(ann, deck, style, cards, options, headline):
    await ann.command("preferences", layout=style)
    deck.stack(cards)
    assert lines(await ann.press(await ann.command("deal", **options), "Stand"))[0] == headline


@pytest.mark.usefixtures("in_code_blocks")
async def test_a_table_has_a_headline_for_each_seat(ann, bob, deck):
    deck.stack("10S 10C 9C KS 7H 9D")
    lobby = await ann.command("table", bet="50")
    await bob.press(lobby, "Join for 50")
    seen = await ann.press(await ann.press(lobby, "Start"), "Stand")
    assert lines(await bob.press(seen, "Stand"))[:3] == [
        "**✅ 1. Ann wins 50 chips**",
        "**❌ 2. Bob loses 50 chips**",
        "```",
    ]


async def test_compact_from_the_deal_to_the_result(ann, deck):
    await ann.command("preferences", layout="compact")
    deck.stack("8S 10C 8D 7H AH 3C KD")
    seen = await ann.press(await ann.command("deal", bet="50"), "Split")
    assert lines(seen)[:5] == [
        "🎩 Dealer `10♣ ??` **10**",
        "▫️ Ann",
        "\u2003👉 `8♠ A♥` soft **19**",
        "\u2003▫️ `8♦ 3♣` **11**",
        "Bet: 100 chips",
    ]
    seen = await ann.press(await ann.press(seen, "Stand"), "Double")
    assert lines(seen)[:6] == [
        "**✅ Ann wins 150 chips**",
        "🎩 Dealer `10♣ 7♥` **17**",
        "✅ Ann",
        "\u2003✅ `8♠ A♥` soft **19**",
        "\u2003✅ `8♦ 3♣ K♦` **21** \u00d72",
        "Balance: 1,150 chips",
    ]


async def test_ones_own_layout_travels_and_a_shared_message_has_the_servers(ann, bob):
    def layout_of(seen):
        return "picture" if seen.attachments else "exact" if seen.blocks else "compact"

    await ann.command("preferences", layout="picture")
    await bob.but(permissions=MANAGE_SERVER).command("settings", layout="compact")
    shown = [
        await ann.command("deal"),
        await ann.but(guild_id=7, channel_id=7).command("deal"),
        await bob.command("deal"),
        await ann.but(channel_id=2).command("deal", scope="channel"),
        await bob.but(guild_id=7, channel_id=7).command("deal"),
    ]
    assert list(map(layout_of, shown)) == ["picture", "picture", "compact", "compact", "exact"]


async def test_a_picture_travels_in_the_moves_one_call_and_names_its_cards(ann, deck, let_pass):
    await ann.command("preferences", layout="picture")
    deck.stack("AS KC 5H 9D 2C")
    dealt = await ann.command("deal", bet="50")
    hit = await ann.start_press(dealt, "Hit")
    [before], [after] = dealt.attachments, (await hit).attachments
    assert (hit.calls, after["file"][:4], after["file"] != before["file"]) == (1, b"\x89PNG", True)
    assert after["description"] == (
        "Dealer: king of clubs, one card face down (10). "
        "Player: ace of spades, 5 of hearts, 2 of clubs (soft 18, in play)."
    )
    await let_pass(600)
    assert "9 of diamonds" in dealt.live.attachments[0]["description"]
    await ann.command("preferences", layout="exact")
    assert (await ann.press(dealt, "Hit")).attachments == []


@pytest.mark.parametrize("trouble", ["raises", "is slow", "is refused", "stalls"])
async def test_a_picture_that_fails_gives_way_to_the_compact_text(
    ann, deck, discord, monkeypatch, trouble
):
    await ann.command("preferences", layout="picture")
    deck.stack("AS KC 5H 9D 2C")
    dealt = await ann.command("deal", bet="50")
    answered = threading.Event()
    if trouble == "raises":
        monkeypatch.setattr("bot.text.pictures.table.draw_table", lambda *_, **__: 1 / 0)
    elif trouble == "is slow":
        monkeypatch.setattr("bot.text.pictures.table.draw_table", lambda *_, **__: answered.wait())
        monkeypatch.setattr("bot.app.display.PICTURE_SECONDS", 0.01)
    elif trouble == "stalls":
        monkeypatch.setattr("bot.app.dispatcher.ACKNOWLEDGE_AFTER_SECONDS", 0.8)
        discord.hold("callback", uploads_only=True)
    discord.refuses_uploads = 40005 if trouble == "is refused" else None
    seen = await ann.press(dealt, "Hit")
    answered.set()
    assert (lines(seen)[1], seen.attachments) == ("👉 Ann `A♠ 5♥ 2♣` soft **18**", [])


async def test_a_picture_is_whole_when_discord_needs_a_second_try(ann, deck, discord, monkeypatch):
    monkeypatch.setattr("bot.app.dispatcher.ACKNOWLEDGE_AFTER_SECONDS", 3)
    await ann.command("preferences", layout="picture")
    deck.stack("AS KC 5H 9D 2C")
    dealt = await ann.command("deal", bet="50")
    discord.fail_once("callback", 502)
    [picture] = (await ann.press(dealt, "Hit")).attachments
    assert picture["file"][:4] == b"\x89PNG"


async def test_one_slow_picture_holds_up_no_other():
    painter, other_is_drawn = Painter(), threading.Event()

    def slowly():
        return b"slow" if other_is_drawn.wait(10) else b"first"

    def quickly():
        other_is_drawn.set()
        return b"quick"

    messages = [Message("", picture=Picture(draw, "", "")) for draw in (slowly, quickly)]
    drawn = await asyncio.gather(*map(painter.finish, messages))
    assert [each.picture.png for each in drawn] == [b"slow", b"quick"]


async def test_a_server_that_refuses_uploads_is_sent_text_for_a_while(ann, bob, deck, discord):
    deck.stack(*["2S 9C 2D 9H 2H 2C"] * 2)
    discord.refuses_uploads = 400001
    await ann.press(await ann.press(await ann.command("blackjack"), "Hit"), "Hit")
    assert discord.uploads == 1
    discord.refuses_uploads = None
    assert (await bob.but(guild_id=5, channel_id=6).command("blackjack")).attachments


async def test_an_edit_is_tried_again_while_a_given_up_upload_lands(ann, discord):
    refusals = [Refused(400, 40060), Refused(404, 10015)]

    def fault(route):
        if route != "edit_original" and len(refusals) < 2:
            return
        if route == "edit_original":
            exchange.original, exchange.acknowledged_after = dealt.live, 0
        if refusals:
            raise refusals.pop(0)

    dealt = await ann.command("deal")
    discord.fault = fault
    exchange = await ann.start_press(dealt, "Stand")
    assert ("Play again" in (await exchange).buttons, refusals) == (True, [])


async def test_a_pictures_description_tells_split_hands_apart(ann, deck):
    deck.stack("5S 9C 5D 9H 6S AD 9D")
    seen = await ann.press(await ann.command("blackjack", bet="10"), "Split")
    seen = await ann.press(seen, "Double")
    described = seen.attachments[0]["description"]
    assert "(20, doubled); 5 of diamonds, ace of diamonds (soft 16, in play)" in described
    described = (await ann.press(seen, "Stand")).attachments[0]["description"]
    assert ("(20, doubled, Won)" in described, "(soft 16, Lost)" in described) == (True, True)


async def test_a_timeout_that_must_be_posted_is_text(ann, discord, let_pass):
    await ann.command("preferences", layout="picture")
    await ann.command("deal")
    await let_pass(900)
    assert (discord.shown[-1].attachments, "🎩" in discord.shown[-1].content) == ([], True)


@pytest.mark.parametrize("style", ["compact", "picture"])
async def test_no_other_message_has_a_code_line_too_long_for_a_phone(ann, bob, deck, style):
    ann = ann.but(permissions=MANAGE_SERVER)
    await ann.command("preferences", layout=style)
    await ann.command("settings", starting_chips=10**9, max_bet=10**9, min_bet=10**8)
    deck.stack("KD 9S 2D 2S", "KC QC 9H 9D", "AS 10C AH 9D 2C 2D 2H 2S 3C 3D")
    await ann.press(await ann.command("deal"), "Stand")
    await bob.press(
        await ann.press(await bob.press(await ann.command("duel"), "Accept"), "Stand"), "Stand"
    )
    await ann.command("deal", bet=str(10**8))
    shown = [await ann.command("hint")]
    for move in ("hit",) * 5 + ("stand",):
        await ann.command(move)
    others = (
        "review",
        "verify",
        "stats",
        "preferences",
        "settings",
        "leaderboard",
        "help",
        "balance",
    )
    shown += [await ann.command(name) for name in others]
    code = [line for seen in shown for block in seen.blocks for line in block.splitlines()]
    code += [span for seen in shown for span in re.findall(r"(?<!`)`([^`\n]+)`", seen.content)]
    assert len(code) > 20
    assert [line for line in code if len(re.sub("[0-9a-f]{64}", "", line)) > 28] == []


async def test_a_name_is_kept_current_escaped_and_forgotten(ann, bob, deck, database_url):
    def names():
        return sql(database_url, "SELECT name FROM players")

    await bob.command("balance")
    deck.stack("10S 10C 10H 9D")
    await ann.press(await ann.command("deal", bet="200"), "Stand")
    assert names() == [("Ann",)]
    await ann.but(name=f"{HOSTILE_NAME}\n*<@1>\u202e").command("balance")
    board = await bob.command("leaderboard")
    assert "**1.** \\`\\`\\`@\u200beveryone\\*\\<@\u200b1\\> · 1,200 chips" in board.content
    await ann.command("preferences", layout="compact")
    await ann.press(await ann.command("forget"), "Confirm")
    assert names() + sql(database_url, "SELECT * FROM preferences") == []


async def test_only_a_first_classic_round_offers_real_blackjack_and_names_its_command(ann, deck):
    deck.stack("KD 9S 2D 2S", "8S 9C 3D 5H")
    dealt = await ann.command("deal")
    first = await ann.press(dealt, "Stand")
    assert "`/blackjack`" in first.content
    assert (await ann.press(dealt, "Stand")).buttons == first.buttons
    casino = await ann.press(first, "Try real blackjack")
    assert (casino.id != first.id, "Casino" in casino.content) == (True, True)
    elsewhere = ann.but(guild_id=7, channel_id=7)
    second = await elsewhere.press(await elsewhere.command("deal"), "Stand")
    assert (list(second.buttons), "/blackjack" in second.content) == (
        ["Play again", "Review"],
        False,
    )


@pytest.mark.parametrize(("name", "shown"), [("# Big", "\\# Big"), ("1. x", "1\\. x")])
async def test_a_name_that_begins_a_line_is_no_heading_or_list(ann, name, shown):
    await ann.command("preferences", layout="picture")
    assert (await ann.but(name=name).command("deal")).content.startswith(f"{shown}'s round")
