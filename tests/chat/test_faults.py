"""Deadlines, failed replies, a slow database, and too much at once."""

import logging

import pytest

from bot.app.admission import RateLimiter
from bot.config import Config
from bot.model import refusals
from bot.store.base import Unavailable
from tests.databases import locked
from tests.standin.answers import Refused

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
LOW = "KD 9S 2D 2S 2H 3H"


@pytest.fixture(autouse=True)
def _running(client, caplog):
    caplog.set_level(logging.WARNING)


def warnings(caplog):
    return [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_a_timeout_edits_the_latest_message_by_its_token(ann, deck, discord, let_pass):
    deck.stack(LOW)
    await ann.command("deal")
    latest = await ann.command("hit")
    await let_pass(600)
    seen = discord.shown[-1]
    assert (seen.id, "Play again" in seen.buttons) == (latest.id, True)
    assert "Dealer wins!\n```\nTime ran out, so the hand stood." in seen.content


async def test_an_idle_rival_stands_and_the_other_is_told(ann, bob, deck, discord, let_pass):
    deck.stack("7C 9S KS JH")
    await bob.press(await ann.command("duel"), "Accept")
    await let_pass(120)
    edit, notice = discord.shown[-2:]
    assert "Time ran out for Ann" in edit.content
    assert (notice.edited, notice.pings) == (False, [bob.id])
    assert "Player 2 wins" in (await bob.press(edit, "Stand")).content


@pytest.mark.parametrize("why", ["the token expired", "the message was deleted"])
async def test_without_a_token_a_timeout_is_posted(ann, deck, discord, let_pass, why):
    deck.stack("10S 10C 10H 9D")
    first = await ann.command("deal", bet="100")
    first.live.deleted = why == "the message was deleted"
    await let_pass(600 if first.live.deleted else 900)
    seen = discord.shown[-1]
    assert (seen.id != first.id, seen.channel_id) == (True, ann.channel_id)
    assert "(1100)" in seen.content


async def test_without_permission_the_next_press_shows_the_timeout(
    ann, bob, discord, let_pass, caplog
):
    challenge = await ann.command("duel")
    discord.fail_once("post", 403, 50013)
    await let_pass(900)
    assert len(warnings(caplog)) == 1
    assert "expired" in (await bob.press(challenge, "Accept")).content


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10062), (400, 40060), (404, 10008), (403, 50013)]
)
async def test_a_failed_reply_costs_one_line_and_no_move(
    ann, deck, discord, client, caplog, status, code
):
    deck.stack("8S 9C 3D 5H")
    discord.fail_once("callback", status, code)
    lost = await ann.start_command("deal", bet="100")
    await discord.until(lambda: lost.calls)
    await client.runtime.dispatcher.finish()
    [line] = warnings(caplog)
    assert (str(code) in line.getMessage(), line.exc_info, discord.shown) == (True, None, [])
    assert (await ann.command("deal", bet="100")).round_id == str(lost.id)
    assert "900 chips" in (await ann.command("balance")).content


@pytest.mark.parametrize("status", [429, 503])
async def test_a_retried_reply_repeats_no_move(ann, deck, discord, status):
    deck.stack(LOW)
    await ann.command("deal")
    discord.fail_once("callback", status)
    assert "2D 2S 2H  " in (await ann.command("hit")).content


async def test_a_doubled_event_moves_once_and_is_answered_once(ann, deck, discord):
    deck.stack(LOW)
    await ann.command("deal")
    hit = await ann.start_command("hit")
    await discord.gateway.deliver(hit.payload)
    await hit
    assert "2D 2S 2H  " in (await ann.command("deal")).content
    assert hit.calls == 1


@pytest.fixture
def _acknowledges_soon(monkeypatch):
    monkeypatch.setattr("bot.app.dispatcher.ACKNOWLEDGE_AFTER_SECONDS", 0.2)


async def test_a_slow_database_is_acknowledged_in_time_and_finished_later(
    ann, bob, cat, deck, discord, database_url
):
    deck.stack(LOW)
    seen = await ann.command("deal")
    with locked(database_url):
        exchanges = [
            await ann.start_press(seen, "Hit"),
            await bob.start_press(seen, "Hit"),
            await bob.start_command("balance"),
            await cat.start_command("hit"),
            await cat.start_command("verify"),
        ]
        await discord.until(lambda: all(each.acknowledged_after for each in exchanges))
    hit, intruder, balance, no_round, proof = answers = [await each for each in exchanges]
    assert [each.private for each in answers] == [False, True, False, True, True]
    assert (hit.id, "2D 2S 2H" in seen.live.content) == (seen.id, True)
    assert "not your hand" in intruder.content
    assert "1,000 chips" in balance.content
    assert ("no round" in no_round.content, exchanges[3].original.deleted) == (True, True)
    assert "The hash" in proof.content


@pytest.mark.usefixtures("_acknowledges_soon")
async def test_a_move_is_shown_even_if_another_process_acknowledged_it(ann, discord, database_url):
    with locked(database_url):
        deal = await ann.start_command("deal")
        deal.acknowledged_after, deal.thinking = 0.1, True
        deal.original = discord.blank_message(ann.channel_id).live
        await discord.until(lambda: deal.calls)
    assert "Hit or stand" in (await deal).content


async def answered_by_a_twin(discord, member, name, *, private, **options):
    """A command that another process answers before this one can."""
    exchange = await member.start_command(name, **options)
    exchange.acknowledged_after = 0.01
    exchange.original = discord.blank_message(member.channel_id).live
    exchange.original.private, exchange.original.content = private, "The twin's answer"
    return exchange


async def test_a_move_replaces_the_refusal_of_a_twin(ann, deck, discord):
    deck.stack("8S 9C 3D 5H")
    deal = await answered_by_a_twin(discord, ann, "deal", private=True, bet="100")
    assert "Bet: 100 chips" in (await deal).content


@pytest.mark.parametrize("config", [Config(rate_limit=1)])
async def test_a_process_that_did_not_decide_leaves_its_twins_answer(
    ann, bob, cat, discord, client, store, monkeypatch
):
    async def away(*_):
        raise Unavailable("no route")

    await ann.command("help")
    monkeypatch.setattr(store, "run", away)
    monkeypatch.setattr("bot.app.dispatcher.ACKNOWLEDGE_AFTER_SECONDS", 0)
    exchanges = [
        await answered_by_a_twin(discord, member, name, private=False)
        for member, name in [(ann, "deal"), (bob, "deal"), (cat, "help")]
    ]
    await discord.until(lambda: all(each.calls for each in exchanges))
    await client.runtime.dispatcher.finish()
    left = {(each.original.content, each.original.deleted) for each in exchanges}
    assert left == {("The twin's answer", False)}


async def test_a_database_that_is_away_means_try_again(ann, store, monkeypatch, caplog):
    async def away(*_):
        raise Unavailable("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(store, "run", away)
        patch.setattr(store, "read", away)
        refusal = await ann.command("deal")
        assert "An ace counts 1" in (await ann.command("help")).content
    assert (refusal.private, "try again" in refusal.content) == (True, True)
    assert not any(record.exc_info for record in caplog.records)
    assert "Hit or stand" in (await ann.command("deal")).content


async def test_a_full_backlog_is_refused_at_once(ann, bob, database_url, monkeypatch):
    monkeypatch.setattr("bot.app.admission.MAX_BACKLOG", 3)
    with locked(database_url):
        waiting = [await ann.but(channel_id=n).start_command("deal") for n in (1, 2, 3)]
        assert "very busy" in (await bob.command("deal")).content
    assert not any(seen.private for seen in [await each for each in waiting])


@pytest.mark.parametrize("config", [Config(rate_limit=3)])
async def test_the_rate_limit_is_per_member_and_minute(ann, bob, clock, discord):
    for _ in range(3):
        exchange = await ann.start_command("balance")
        await discord.gateway.deliver(exchange.payload)  # A twin does not count.
        assert not (await exchange).private
    assert "limit is 3 commands" in (await ann.command("balance")).content
    assert not (await bob.command("balance")).private
    clock.now += 60
    assert not (await ann.command("balance")).private


@pytest.mark.parametrize("config", [Config(rate_limit=1)])
async def test_a_rate_limit_does_not_outlast_a_clock_that_was_fast(ann, clock):
    clock.now += 3600
    await ann.command("balance")
    clock.now -= 3600
    assert not (await ann.command("balance")).private


async def test_the_rate_limiter_forgets_members_who_have_gone_quiet(clock):
    limiter = RateLimiter(1, clock)
    for user_id in range(1000):
        limiter.count(user_id)
    with pytest.raises(refusals.TooFast):
        limiter.count(0)
    clock.now += 60
    limiter.count(0)
    assert len(limiter._used) == 1


async def test_the_rate_limiter_stays_small_in_a_crowd_and_still_limits(clock):
    limiter = RateLimiter(1, clock)
    for user_id in range(25_000):
        limiter.count(user_id)
    assert len(limiter._used) <= 10_000
    with pytest.raises(refusals.TooFast):
        limiter.count(24_999)


async def test_presses_during_a_dropped_gateway_arrive_on_resume(ann, deck, discord):
    deck.stack(LOW)
    seen = await ann.command("deal")
    await discord.gateway.drop()
    assert "2D 2S 2H" in (await ann.press(seen, "Hit")).content
    assert (discord.gateway.resumes, len(discord.gateway.identifies)) == (1, 1)


@pytest.mark.parametrize(("status", "code"), [(401, 0), (404, 10015), (401, 50027)])
async def test_a_token_that_discord_has_refused_is_not_tried_again(
    ann, bob, deck, discord, client, let_pass, status, code
):
    def refuse_tokens(route):
        if route in ("callback", "edit_original", "follow_up"):
            raise Refused(status, code)

    await ann.but(permissions=1 << 5).command("settings", layout="picture")
    deck.stack("KC QC 9H 9D")
    challenge = await ann.command("duel")
    discord.fault = refuse_tokens
    accepting = await bob.start_press(challenge, "Accept")
    await discord.until(lambda: accepting.calls)
    await client.runtime.dispatcher.finish()
    for seconds in (15, 105, 120):  # These bring a ping and two timeouts.
        await let_pass(seconds)
    assert accepting.calls == 1
    assert "Ann wins" in discord.shown[-1].content


@pytest.mark.parametrize("kind", [0, 1, 2, 3, 5, 11, 12, 13, 15, 99])
async def test_a_channel_with_only_an_id_and_a_type_is_played_in(ann, client, monkeypatch, kind):
    monkeypatch.setattr(
        "tests.standin.payloads._channel",
        lambda member: {"id": str(member.channel_id), "type": kind},
    )
    member = ann.but(guild_id=None) if kind in (1, 3) else ann
    assert "Play again" in (await member.press(await member.command("deal"), "Stand")).buttons
