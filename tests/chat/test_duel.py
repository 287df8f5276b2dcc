import pytest

from tests.transcripts import TRANSCRIPTS

pytestmark = [
    pytest.mark.usefixtures("client"),
    pytest.mark.parametrize("database_url", ["sqlite"], indirect=True),
]
DUELS = [each for each in TRANSCRIPTS if each.command == "duel"]
MOVES = {"y": "hit", "n": "stand"}


def on_turn(seen, *players):
    return next(each for each in players if f"<@{each.id}>, it is your turn" in seen.content)


@pytest.mark.parametrize("transcript", DUELS, ids=str)
async def test_buttons_edit_the_message_into_the_transcript(ann, bob, deck, transcript):
    deck.stack(transcript.deck)
    seen = await bob.press(await ann.command("duel", aces=transcript.aces), "Accept")
    for answer in transcript.answers:
        seen = await on_turn(seen, ann, bob).press(seen, MOVES[answer].capitalize())
    assert seen.blocks[0] + "\n" == transcript.text


@pytest.mark.parametrize("transcript", DUELS, ids=str)
async def test_commands_post_the_transcript_frame_by_frame(ann, bob, deck, transcript):
    deck.stack(transcript.deck)
    seen = await bob.press(await ann.command("duel", opponent=bob, aces=transcript.aces), "Accept")
    text = seen.blocks[0]
    for answer in transcript.answers:
        seen = await on_turn(seen, ann, bob).command(MOVES[answer])
        text += f" {answer}\n{seen.blocks[0]}"
    assert text + "\n" == transcript.text


async def test_only_the_challenged_and_the_one_whose_turn_has_come_are_pinged(ann, bob, deck):
    deck.stack("7C 9S 3C KS JH")
    challenge = await ann.command("duel", opponent=bob, bet="50")
    seen = [
        challenge,
        await bob.press(challenge, "Accept"),
        await ann.command("hit"),
        await ann.command("stand"),
        await bob.command("stand"),
    ]
    assert [each.pings for each in seen] == [[bob.id], [ann.id], [], [bob.id], []]
    assert seen[-1].content.startswith("**🏆 Bob wins 50 chips**\n")
    assert seen[-1].blocks[1] == (
        "Player 1 cards  : 7C 9S 3C            (19)\nPlayer 2 cards  : KS JH               (20)"
    )


@pytest.mark.parametrize("asker", [0, 1])
@pytest.mark.parametrize("answer", ["Accept", "Rematch"])
async def test_a_rematch_swaps_the_seats(ann, bob, cat, deck, asker, answer):
    deck.stack("AD AS AH AC", "2C 3C")
    over = await bob.press(await ann.command("duel"), "Accept")
    first, second = (ann, bob) if asker == 0 else (bob, ann)
    assert "not your hand" in (await cat.press(over, "Rematch")).content
    challenge = await first.press(over, "Rematch")
    assert challenge.pings == [second.id]
    assert "already been used" in (await first.press(over, "Rematch")).content
    seen = await second.press(challenge if answer == "Accept" else over, answer)
    assert f"Player 1: <@{bob.id}> · Player 2: <@{ann.id}>" in seen.content


async def test_a_challenge_is_declined_or_withdrawn(ann, bob):
    declined = await bob.press(await ann.command("duel", opponent=bob), "Decline")
    challenge = await ann.command("duel")
    withdrawn = await ann.press(challenge, "Decline")
    assert ("declined" in declined.content, declined.buttons) == (True, {})
    assert "withdrew" in withdrawn.content
    assert (await bob.press(challenge, "Accept")).content == withdrawn.content


async def test_odd_challenges_get_different_refusals_and_hold_no_chips(ann, bob, cat, deck):
    deck.stack("KD 3S 2D 2S", "2C 3C")
    await cat.command("deal")
    refusals = [
        (await ann.command("duel", opponent=ann, bet="50"), "cannot challenge yourself"),
        (await ann.command("duel", opponent=bob.but(bot=True), bet="50"), "Other bots do not duel"),
        (await ann.command("duel", opponent=cat, bet="50"), "already playing in this channel"),
        (await cat.command("duel", bet="50"), "You are already in a round"),
        (await ann.but(guild_id=None).command("duel"), "nobody else in this chat"),
    ]
    assert "has 1,000 chips." in (await ann.command("balance")).content
    challenge = await ann.command("duel", opponent=bob)
    refusals += [
        (await cat.press(challenge, "Accept"), f"This challenge is for <@{bob.id}>"),
        (await cat.press(challenge, "Decline"), f"This challenge is for <@{bob.id}>"),
        (await ann.press(challenge, "Accept"), "your own challenge"),
        (await ann.command("hit"), "No cards have been dealt yet"),
    ]
    seen = await bob.press(challenge, "Accept")
    refusals += [
        (await bob.press(seen, "Hit"), f"not your turn. The round is waiting for <@{ann.id}>"),
        (await bob.command("stand"), "not your turn"),
        (await cat.press(seen, "Hit"), "not your hand"),
        (await cat.press(challenge, "Accept"), "already accepted"),
    ]
    for refusal, words in refusals:
        assert (refusal.private, refusal.pings) == (True, [])
        assert words in refusal.content
