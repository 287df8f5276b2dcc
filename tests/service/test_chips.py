import random
from contextlib import suppress

import pytest

from bot.engine import GameName, Move
from bot.service import chips, dealing, duels, moves, refusals, retention, standings, tables
from bot.service.audit import audit
from bot.service.chips import DAY
from bot.service.context import DIRECT_MESSAGES
from bot.service.round import Note, Status
from tests.databases import sql

WIN, LOSS, TIE, OPEN = "10S 10C 10H 9D", "10S 10C 8H 9D", "10S 10C 8H 8D", "8S 9C 8D 9H"


async def stand_on(player, deck, cards, bet=100):
    deck.stack(cards)
    await player(dealing.deal, bet=bet)
    return await player(moves.by_command, Move.STAND)


@pytest.mark.parametrize(("cards", "balance"), [(WIN, 1100), (LOSS, 900), (TIE, 1000)])
async def test_a_stake_leaves_at_the_deal_and_is_paid_at_the_end(ann, deck, cards, balance):
    deck.stack(cards)
    await ann(dealing.deal, bet=100)
    assert (await ann(chips.balance, ann.id))[:2] == (900, 100)
    await ann(moves.by_command, Move.STAND)
    assert (await ann(chips.balance, ann.id))[:2] == (balance, 0)


async def test_a_round_decided_on_the_deal_is_paid_and_frees_the_channel(ann, deck):
    deck.stack("AS 9C KH 9D", OPEN)
    first, second = await ann(dealing.deal, bet=100), await ann(dealing.deal, bet=100)
    assert (first.round.status, first.round.seats[0].balance) == (Status.FINISHED, 1150)
    assert (second.note, second.round.status) == (None, Status.PLAYING)


@pytest.mark.parametrize("bet", [0, -1, 9, 1001, 2**53 - 1])
async def test_a_bad_bet_is_refused_with_the_true_limits(ann, database_url, bet):
    with pytest.raises(refusals.BadBet) as refused:
        await ann(dealing.deal, bet=bet)
    assert refused.value == refusals.BadBet(bet, 10, 10_000, 1000)
    assert sql(database_url, "SELECT id FROM rounds") == []
    assert await ann.balance() == 1000


async def test_staked_chips_cannot_be_staked_again(ann, deck):
    deck.stack(OPEN)
    await ann(dealing.deal, bet=1000)
    with pytest.raises(refusals.BadBet):
        await ann.but(channel_id=2)(duels.challenge, bet=1000)


async def test_only_affordable_moves_are_offered_or_taken(ann, deck):
    deck.stack(OPEN)
    shown = await ann(dealing.deal, bet=600)
    assert shown.round.offered == (Move.HIT, Move.STAND, Move.SURRENDER)
    with pytest.raises(refusals.CannotAfford) as refused:
        await ann(moves.by_command, Move.SPLIT)
    assert refused.value == refusals.CannotAfford(Move.SPLIT, 600, 400)
    assert (await ann(dealing.deal)).round.position == 0


async def test_wallets_are_per_server(ann, deck):
    await stand_on(ann, deck, WIN)
    elsewhere = [ann.but(guild_id=7, channel_id=7), ann.but(guild_id=DIRECT_MESSAGES, channel_id=8)]
    assert [await each.balance() for each in (ann, *elsewhere)] == [1100, 1000, 1000]


async def test_daily_follows_the_utc_day(ann, clock):
    clock.now = 20_000 * DAY - 1
    assert await ann(chips.daily) == (200, 1200, 20_000 * DAY)
    with pytest.raises(refusals.DailyClaimed):
        await ann(chips.daily)
    clock.now += 1
    assert (await ann(chips.daily)).balance == 1400


@pytest.mark.parametrize(
    ("cards", "balances"), [("KC QC 9H 9D", [1100, 900]), ("KC QC KH QD", [1000, 1000])]
)
async def test_a_duel_pays_its_winner_and_a_draw_returns_the_stakes(
    ann, bob, deck, cards, balances
):
    deck.stack(cards)
    await bob(duels.accept, (await ann(duels.challenge, bob.id, bet=100)).round.id)
    assert [await ann.balance(), await bob.balance()] == [900, 900]
    await ann(moves.by_command, Move.STAND)
    await bob(moves.by_command, Move.STAND)
    assert [await ann.balance(), await bob.balance()] == balances


@pytest.mark.parametrize("status", [Status.DECLINED, Status.WITHDRAWN, Status.LAPSED])
async def test_a_challenge_called_off_returns_the_stake(ann, bob, clock, expire, status):
    shown = await ann(duels.challenge, bob.id, bet=100)
    assert await ann.balance() == 900
    if status is Status.LAPSED:
        clock.now += 600
        shown = (await expire(shown)).shown
    else:
        shown = await (bob if status is Status.DECLINED else ann)(duels.decline, shown.round.id)
    assert (shown.round.status, await ann.balance()) == (status, 1000)


async def test_an_open_round_keeps_its_rules(ann, deck):
    deck.stack(OPEN, "AS 9C KH 9D")
    await ann(dealing.deal, bet=100)
    await ann.set(surrender=False, betting=False, decks=1)
    assert (await ann(moves.by_command, Move.SURRENDER)).round.rules.decks == 6
    with pytest.raises(refusals.BettingOff):
        await ann(dealing.deal, bet=100)
    await ann.set(betting=True, blackjack_pays="6:5")
    assert (await ann(dealing.deal, bet=100)).round.game.result(0).net == 120


async def test_streaks_and_the_chart(ann, deck):
    for cards in (WIN, WIN, TIE, WIN, LOSS, WIN, LOSS, LOSS):
        await stand_on(ann, deck, cards)
    stats = await ann(standings.stats, ann.id)
    assert stats.records == [("casino", 4, 3, 1, -2, 3, 100)]
    assert stats.recent_balances == [1000, 1100, 1200, 1200, 1300, 1200, 1300, 1200, 1100]


async def test_the_leaderboard_has_ten_and_ones_own_rank(ann, deck):
    for number in range(1, 13):
        await stand_on(ann.but(id=number), deck, WIN, bet=min(number, 11) * 10)
    await stand_on(ann.but(guild_id=7, channel_id=7, id=99), deck, WIN, bet=1000)
    board = await ann(standings.leaderboard, "chips")
    assert board.top[:3] == [(1, 11, 1110), (1, 12, 1110), (3, 10, 1100)]
    assert (len(board.top), board.own) == (10, (12, ann.id, 1010))
    await stand_on(ann, deck, WIN)
    assert (await ann(standings.leaderboard, "wins")).top[:2] == [(1, ann.id, 2), (2, 2, 1)]


@pytest.mark.parametrize(
    ("tamper", "repair", "finding"),
    [
        ("UPDATE wallets SET balance = 905", "UPDATE wallets SET balance = 900", "balance is 905"),
        ("UPDATE wallets SET held = 0", "UPDATE wallets SET held = 100", "open rounds stake 100"),
        (
            "UPDATE ledger SET amount = amount + 1",
            "UPDATE ledger SET amount = amount - 1",
            "to 902",
        ),
    ],
)
async def test_the_audit_names_what_differs(ann, desk, deck, database_url, tamper, repair, finding):
    deck.stack(OPEN)
    await ann(dealing.deal, bet=100)
    sql(database_url, tamper)
    [difference] = (await desk.read(audit)).differences
    assert difference.startswith("member 1 in server 900")
    assert finding in difference
    sql(database_url, repair)


def random_request(chance, player, open_rounds):
    """Mostly one that makes sense just now, so that rounds get somewhere."""
    bet = {"bet": chance.randint(10, 120)}
    if not open_rounds or chance.random() < 0.3:
        return player(chance.choice([dealing.deal, duels.challenge, tables.sit]), **bet)
    round_ = chance.choice(open_rounds).round
    player = player.but(channel_id=round_.row.channel_id)
    if round_.status is Status.PLAYING:
        move = chance.choice([*round_.game.legal_moves, chance.choice(list(Move))])
        return player.but(id=round_.mover.user_id)(moves.by_command, move)
    presses = [duels.accept, duels.decline, tables.join, tables.leave, tables.start]
    return player(chance.choice(presses), round_.id)


@pytest.mark.parametrize("seed", range(3))
async def test_chips_are_conserved_under_random_rules_and_requests(
    ann, desk, clock, expire, seed, monkeypatch
):
    chance = random.Random(seed)
    monkeypatch.setattr("bot.service.seeds.fresh", lambda: chance.randbytes(32).hex())
    players = [ann.but(id=number) for number in range(1, 5)]
    latest = {}
    for _ in range(400):
        player = chance.choice(players).but(channel_id=chance.randint(100, 101))
        open_rounds = [each for each in latest.values() if each.round.row.ended_at is None]
        with suppress(refusals.Refusal):
            shown = await random_request(chance, player, open_rounds)
            latest[shown.round.id] = shown
        if chance.random() < 0.05:
            await ann.set(decks=chance.randint(1, 8), surrender=chance.random() < 0.5)
    while open_rounds := [each for each in latest.values() if each.round.row.ended_at is None]:
        clock.now += 600
        for each in open_rounds:
            latest[each.round.id] = (await expire(each)).shown

    finished = [each.round for each in latest.values() if each.round.status is Status.FINISHED]
    from_the_house = sum(
        round_.game.result(seat).net
        for round_ in finished
        for seat in range(len(round_.seats))
        if round_.rules.game is GameName.CASINO
    )
    assert len(finished) > 10
    assert sum([await player.balance() for player in players]) == 4000 + from_the_house
    clock.now += 31 * DAY
    while await desk.transact(retention.prune):
        pass
    assert (await desk.read(audit)).held == 0


async def test_a_late_press_shows_the_balance_that_the_round_left(ann, deck):
    first = await stand_on(ann, deck, WIN)
    await stand_on(ann, deck, WIN)
    late = await ann(moves.by_button, first.round.id, 0, Move.HIT)
    assert (late.note, late.round.seats[0].balance) == (Note.LATE, 1100)
