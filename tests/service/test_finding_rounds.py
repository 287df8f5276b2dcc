"""Which round a request is about, and who may open or enter one."""

import pytest

from bot.engine import Aces, GameName, Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.places import NO_SERVER
from bot.model.rounds import ShowReason
from bot.service.formats import duel, solo, table
from bot.service.play import fairness, turns

LOW = "2C 3C 2D 3D 2H 3H 4C 4D"
CHANNEL = solo.Scope.CHANNEL


@pytest.fixture(autouse=True)
def _nothing_is_decided_on_the_deal(deck):
    deck.stack(*[LOW] * 4)


async def test_a_move_by_command_never_reaches_another_members_round(ann, bob):
    await ann(solo.deal)
    with pytest.raises(refusals.NoRound):
        await bob(turns.by_command, Move.STAND)


async def test_nobody_moves_before_the_deal(ann):
    await ann(duel.challenge)
    with pytest.raises(refusals.NotDealtYet):
        await ann(turns.by_command, Move.HIT)


@pytest.mark.parametrize(("channel_id", "offset"), [(499, 0), (501, 0), (500, 99)])
async def test_a_button_needs_a_round_of_its_own_channel(ann, channel_id, offset):
    view = await ann(solo.deal)
    with pytest.raises(refusals.UnknownButton):
        await ann.but(channel_id=channel_id).press(Move.STAND, view.id + offset)


@pytest.mark.parametrize("opening", [duel.challenge, table.sit])
async def test_a_member_has_one_round_in_a_channel(ann, opening):
    await ann(solo.deal)
    with pytest.raises(refusals.AlreadyPlaying):
        await ann(opening, bet=100)
    assert await ann.balance() == 1000


async def test_a_late_press_shows_the_round_that_its_own_message_holds(ann):
    first = await ann(solo.deal)
    result = await ann.tap(first, Move.STAND)
    second = await ann.tap(result, Action.PLAY_AGAIN)
    assert (await ann.tap(first, Move.HIT)).id == second.id
    for apart in (-1, 1):
        copy = ann.but(message_id=ann.message_id + apart)
        assert (await copy.tap(first, Move.HIT)).id == first.id
        with pytest.raises(refusals.AlreadyReopened):
            await copy.tap(result, Action.PLAY_AGAIN)


async def test_play_again_pressed_twice_shows_its_round_until_another_follows(ann):
    result = await ann.tap(await ann(solo.deal), Move.STAND)
    second = await ann.tap(result, Action.PLAY_AGAIN)
    assert (await ann.tap(result, Action.PLAY_AGAIN)).reason is ShowReason.LATE
    later = await ann.tap(second, Move.STAND)
    assert (await ann.tap(result, Action.PLAY_AGAIN)).reason is ShowReason.DEALT_BEFORE
    await ann.tap(later, Action.PLAY_AGAIN)
    with pytest.raises(refusals.AlreadyReopened):
        await ann.tap(result, Action.PLAY_AGAIN)


@pytest.mark.parametrize("typed", ["", "x", "\u00b2", "1", str(2**63), "9" * 5000])
async def test_what_names_no_round_is_refused(ann, typed):
    with pytest.raises(refusals.UnknownRound):
        await ann(fairness.prove, typed)


async def test_a_round_is_found_by_its_id_throughout_its_server_only(hash_of, ann, bob):
    view = await ann.but(interaction_ids=iter([2**63 - 1]))(solo.deal)
    proof = await bob.but(channel_id=7)(fairness.prove, f" `#{view.id}` ")
    assert proof.commitment.digest == hash_of(view)
    for guild_id in (899, 901):
        with pytest.raises(refusals.UnknownRound):
            await ann.but(guild_id=guild_id, channel_id=8)(fairness.prove, str(view.id))


async def test_a_round_in_direct_messages_is_found_there_only(hash_of, ann, bob):
    ann = ann.but(guild_id=NO_SERVER)
    view = await ann(solo.deal)
    assert (await ann(fairness.prove, str(view.id))).commitment.digest == hash_of(view)
    for channel_id in (499, 501):
        with pytest.raises(refusals.UnknownRound):
            await bob.but(guild_id=NO_SERVER, channel_id=channel_id)(fairness.prove, str(view.id))


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ({}, GameName.CASINO),
        ({"aces": Aces.ONE}, GameName.CLASSIC),
        ({"scope": CHANNEL}, GameName.CLASSIC),
    ],
)
async def test_an_option_of_the_classic_game_overrides_the_servers_default(ann, options, game):
    await ann.set(game=GameName.CASINO)
    assert (await ann(solo.deal, **options)).rules.game is game


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"game": GameName.CLASSIC}, refusals.NoBetsInClassic),
        ({"scope": CHANNEL}, refusals.SharedIsClassic),
        ({"aces": Aces.ONE}, refusals.CasinoAcesAreBest),
    ],
)
async def test_a_bet_goes_with_no_option_of_the_classic_game(ann, options, refusal):
    with pytest.raises(refusal):
        await ann(solo.deal, bet=100, **options)


async def test_only_the_first_classic_result_offers_the_casino(ann):
    offered = []
    for game in (GameName.CASINO, GameName.CLASSIC, GameName.CLASSIC):
        view = await ann(solo.deal, game=game)
        for shown in (await ann.tap(view, Move.STAND), await ann.tap(view, Move.STAND)):
            offered.append(Action.TRY_CASINO in shown.actions)
    assert offered == [False, False, True, True, False, False]


@pytest.mark.parametrize(
    ("opponent", "guild_id", "refusal"),
    [
        (User(1), 900, refusals.ChallengedSelf),
        (User(8, is_bot=True), 900, refusals.ChallengedBot),
        (User(2), 900, refusals.OpponentPlaying),
        (None, NO_SERVER, refusals.NoRivalHere),
    ],
)
async def test_a_challenge_needs_a_rival_who_can_accept(ann, bob, opponent, guild_id, refusal):
    await bob(solo.deal)
    ann = ann.but(guild_id=guild_id)
    with pytest.raises(refusal):
        await ann(duel.challenge, opponent, bet=100)
    assert await ann.balance() == 1000


async def test_play_again_opens_no_second_round_for_the_channel(ann, bob):
    result = await ann.tap(await ann(solo.deal, CHANNEL), Move.STAND)
    await bob(solo.deal, CHANNEL)
    with pytest.raises(refusals.SharedRoundOpen):
        await ann.tap(result, Action.PLAY_AGAIN)
