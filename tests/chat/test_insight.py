"""/hint, /review and /verify."""

import hashlib
import re
import shlex

import pytest

from bot.cli import main
from bot.engine import Move, Rules
from bot.engine.game import Position
from tests.databases import sql

pytestmark = [
    pytest.mark.usefixtures("in_code_blocks"),
    pytest.mark.parametrize("database_url", ["sqlite"], indirect=True),
]


def hashes(seen):
    return re.findall(r"\b[0-9a-f]{64}\b", seen.content)


def facts(seen):
    return {
        name.strip(): value
        for name, value in (line.split(": ") for line in seen.blocks[0].splitlines())
    }


async def test_a_hint_has_the_published_odds_whatever_the_hole_card(ann, bob, deck):
    deck.stack("10H KD 6S 9C", "10H KD 6S 2C")
    seen = await ann.command("deal", rules="casino")
    await bob.command("deal", rules="casino")
    hint = await ann.press(seen, "Hint")
    assert hint.private
    assert hint.content == (await bob.command("hint")).content
    assert hint.content.startswith("**Surrender hard 16")
    assert hint.blocks[0].splitlines()[3:7] == [
        "Surrender    -50.00%  best",
        "Hit          -53.47%",
        "Stand        -54.10%",
        "Double      -106.94%",
    ]
    assert "Chance to bust" in hint.content


async def test_hints_in_a_duel_and_on_insurance(ann, bob, cat, deck):
    deck.stack("KC 9C 10H 8H", "10S AC 6H 9D")
    await bob.press(await ann.command("duel"), "Accept")
    assert "not your turn" in (await bob.command("hint")).content
    assert "Stand is best" in (await ann.command("hint")).content
    await ann.command("stand")
    assert "Stand       -100.00%" in (await bob.command("hint")).content
    await cat.command("deal", bet="10")
    assert "No insurance is best" in (await cat.command("hint")).content


async def test_a_review_tells_bad_luck_from_bad_play(ann, deck):
    assert "not finished a round" in (await ann.command("review")).content
    deck.stack("10H KD QS KC", "10H KD 6S 9C", "6H 6D 5S KC 9C 5D", "AS 9C KH 9D")
    await ann.command("deal", bet="100")
    drawn = await ann.command("stand")
    await ann.command("deal", bet="100")
    await ann.command("stand")
    review = await ann.command("review")
    assert review.blocks == ["1. 16 against 10: Stand\n   Best: Surrender. Cost: 4.1% of the bet"]
    assert "You lost, and on average your mistakes cost" in review.content
    assert "4.1 chips (4.1% of the bet)" in review.content
    assert "best move every time" in (await ann.command("review", round=drawn.round_id)).content

    await ann.command("deal", bet="600")  # Too poor to double, which is not held against her.
    await ann.command("hit")
    await ann.command("stand")
    assert "You made no mistake" in (await ann.command("review")).content
    await ann.command("deal", bet="10")
    assert "no decision to make" in (await ann.command("review")).content


async def test_a_shared_rounds_review_blames_no_member(ann, bob, deck):
    deck.stack("KD 8S 10H 9C KC")
    shared = await ann.command("deal", scope="channel")
    await bob.command("hit")
    assert "these mistakes cost" in (await ann.command("review")).content
    assert "press **Review**" in (await bob.command("review")).content
    assert "19 against 18: Hit" in (await bob.command("review", round=shared.round_id)).content


async def test_the_commitment_comes_first_and_the_seed_deals_the_same_cards(ann, capsys):
    [promised] = hashes(await ann.command("verify"))
    dealing = await ann.start_command("deal")
    dealt = await dealing
    await ann.command("stand")
    proof = await ann.command("verify")
    shown = facts(proof)
    assert shown["Hash"] == promised == hashlib.sha256(bytes.fromhex(shown["Seed"])).hexdigest()
    assert shown["Salt"] == str(dealing.id)
    assert shown["Cards"].split()[:4] == re.findall(r"\b\w{1,2}[CHDS]\b", dealt.blocks[0])
    assert proof.blocks[-1] != promised

    assert main(shlex.split(re.search(r"`blackjack (.*)`", proof.content)[1])) == 0
    assert f"Cards     : {shown['Cards']}\n" in capsys.readouterr().out


@pytest.mark.parametrize(("command", "deal"), [("duel", "Accept"), ("table", "Start")])
async def test_a_lobby_commits_before_the_press_that_salts_it(ann, bob, let_pass, command, deal):
    lobby = await ann.command(command)
    promised = hashes(await bob.press(lobby, "Verify"))[0]
    press = await (bob if command == "duel" else ann).start_press(lobby, deal)
    await press
    await let_pass(120)
    await let_pass(120)
    shown = facts(await ann.command("verify"))
    assert (shown["Hash"], shown["Salt"]) == (promised, str(press.id))


async def test_no_open_or_future_seed_and_no_other_servers_round_is_shown(
    ann, bob, discord, database_url
):
    dm = ann.but(guild_id=None, channel_id=9)
    await dm.command("deal")
    private_round = (await dm.command("stand")).round_id
    await ann.command("deal")
    finished = (await ann.command("stand")).round_id
    still_open = (await ann.command("deal")).round_id
    assert "still secret" in (await ann.command("verify", round=still_open)).content
    assert "has not finished yet" in (await ann.command("review", round=still_open)).content
    for asker, round_id in [
        (ann.but(guild_id=7, channel_id=7), finished),
        (bob.but(guild_id=None, channel_id=8), private_round),
        *((ann, typed) for typed in ("```@everyone", "9" * 19, "9" * 5000, "²", "")),
    ]:
        for command in ("verify", "review"):
            assert "no round with that id" in (await asker.command(command, round=round_id)).content
    secret = "SELECT seed FROM rounds WHERE ended_at IS NULL UNION SELECT next_seed FROM players"
    said = "".join(seen.content for seen in discord.shown)
    assert [seed for (seed,) in sql(database_url, secret) if seed in said] == []


@pytest.mark.parametrize("odds_in_this_process", [None])
async def test_an_evaluator_that_raises_fails_one_hint_and_keeps_its_worker(ann, deck, client):
    deck.stack("KD 3S 2D 2S")
    odds = client.runtime.odds
    five_aces = Position(Rules.classic(), (Move.HIT, Move.STAND), (1,) * 5, (10, 10))
    with pytest.raises(ValueError, match="more cards of one value"):
        await odds.advise(five_aces)
    worker = odds.quick.pid
    await ann.command("deal")
    assert "4 against 13" in (await ann.command("hint")).content
    assert odds.quick.pid == worker is not None
