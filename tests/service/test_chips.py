import random
from contextlib import suppress

import pytest

from bot.engine import GameName, Move
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.places import NO_SERVER
from bot.model.rounds import ShowReason, Status
from bot.model.times import DAY
from bot.service import retention
from bot.service.chips import bank, daily, standings
from bot.service.coach import stats
from bot.service.formats import duel, solo, table
from bot.service.manage.audit import audit
from bot.service.play import lookup, turns
from bot.service.play.format import plain_view, show
from tests.cards import LOSS, OPEN, TIE, WIN
from tests.databases import sql
from tests.service.scenes import stand_on


@pytest.mark.parametrize(("cards", "balance"), [(WIN, 1100), (LOSS, 900), (TIE, 1000)])
async def test_a_stake_leaves_at_the_deal_and_is_paid_at_the_end(ann, deck, cards, balance):
    deck.stack(cards)
    await ann(solo.deal, bet=100)
    assert (await ann(bank.balance))[1:3] == (900, 100)
    await ann(turns.by_command, Move.STAND)
    assert (await ann(bank.balance))[1:3] == (balance, 0)


async def test_a_round_decided_on_the_deal_is_paid_and_frees_the_channel(ann, deck):
    deck.stack("AS 9C KH 9D", OPEN)
    first, second = await ann(solo.deal, bet=100), await ann(solo.deal, bet=100)
    assert (first.status, first.seats[0].balance) == (Status.FINISHED, 1150)
    assert (second.reason, second.status) == (None, Status.PLAYING)


@pytest.mark.parametrize("bet", [0, -1, 9, 1001, 2**53 - 1])
async def test_a_bad_bet_is_refused_with_the_true_limits(ann, database_url, bet):
    with pytest.raises(refusals.BadBet) as refused:
        await ann(solo.deal, bet=bet)
    assert refused.value == refusals.BadBet(bet, 10, 10_000, 1000)
    assert sql(database_url, "SELECT id FROM rounds") == []
    assert await ann.balance() == 1000


async def test_staked_chips_cannot_be_staked_again(ann, deck):
    deck.stack(OPEN)
    await ann(solo.deal, bet=1000)
    with pytest.raises(refusals.BadBet):
        await ann.but(channel_id=2)(duel.challenge, bet=1000)


async def test_only_affordable_moves_are_offered_or_taken(ann, deck):
    deck.stack(OPEN)
    shown = await ann(solo.deal, bet=600)
    assert shown.actions == (Move.HIT, Move.STAND, Move.SURRENDER, Action.HINT)
    with pytest.raises(refusals.CannotAfford) as refused:
        await ann(turns.by_command, Move.SPLIT)
    assert refused.value == refusals.CannotAfford(Move.SPLIT, 600, 400)
    assert (await ann(solo.deal)).step == 0


async def test_wallets_are_per_server(ann, deck):
    await stand_on(ann, deck, WIN)
    elsewhere = [ann.but(guild_id=7, channel_id=7), ann.but(guild_id=NO_SERVER, channel_id=8)]
    assert [await each.balance() for each in (ann, *elsewhere)] == [1100, 1000, 1000]


async def test_daily_follows_the_utc_day(ann, clock):
    clock.now = 20_000 * DAY - 1
    assert (await ann(daily.collect))[:4] == (ann.id, 200, 1200, 20_000 * DAY)
    with pytest.raises(refusals.DailyClaimed):
        await ann(daily.collect)
    clock.now += 1
    assert (await ann(daily.collect)).balance == 1433


@pytest.mark.parametrize(
    ("cards", "balances"), [("KC QC 9H 9D", [1100, 900]), ("KC QC KH QD", [1000, 1000])]
)
async def test_a_duel_pays_its_winner_and_a_draw_returns_the_stakes(
    ann, bob, deck, cards, balances
):
    deck.stack(cards)
    await bob.press(Action.ACCEPT, (await ann(duel.challenge, User(bob.id), bet=100)).id)
    assert [await ann.balance(), await bob.balance()] == [900, 900]
    await ann(turns.by_command, Move.STAND)
    await bob(turns.by_command, Move.STAND)
    assert [await ann.balance(), await bob.balance()] == balances


@pytest.mark.parametrize("status", [Status.DECLINED, Status.WITHDRAWN, Status.LAPSED])
async def test_a_challenge_called_off_returns_the_stake(ann, bob, clock, expire, status):
    shown = await ann(duel.challenge, User(bob.id), bet=100)
    assert await ann.balance() == 900
    if status is Status.LAPSED:
        clock.now += 600
        shown = await expire(shown)
    else:
        shown = await (bob if status is Status.DECLINED else ann).press(Action.DECLINE, shown.id)
    assert (shown.status, await ann.balance()) == (status, 1000)


async def test_an_open_round_keeps_its_rules(ann, deck):
    deck.stack(OPEN, "AS 9C KH 9D")
    await ann(solo.deal, bet=100)
    await ann.set(surrender=False, betting=False, decks=1)
    assert (await ann(turns.by_command, Move.SURRENDER)).rules.decks == 6
    with pytest.raises(refusals.BettingOff):
        await ann(solo.deal, bet=100)
    await ann.set(betting=True, blackjack_pays="6:5")
    assert (await ann(solo.deal, bet=100)).scene.seats[0].result.net == 120


async def test_streaks_and_the_chart(ann, deck):
    for cards in (WIN, WIN, TIE, WIN, LOSS, WIN, LOSS, LOSS):
        await stand_on(ann, deck, cards)
    shown = await ann(stats.stats, User(ann.id))
    assert shown.records == (("casino", 4, 3, 1, -2, 3, 100),)
    balances = [balance for _, balance in shown.recent_balances]
    assert balances == [1000, 1100, 1200, 1200, 1300, 1200, 1300, 1200, 1100]


async def test_the_leaderboard_has_ten_and_ones_own_rank(ann, deck):
    for number in range(1, 13):
        await stand_on(ann.but(id=number), deck, WIN, bet=min(number, 11) * 10)
    await stand_on(ann.but(guild_id=7, channel_id=7, id=99), deck, WIN, bet=1000)
    board = await ann(standings.leaderboard, "chips")
    assert [each[:3] for each in board.top[:3]] == [(1, 11, 1110), (1, 12, 1110), (3, 10, 1100)]
    assert (len(board.top), board.own[:3]) == (10, (12, ann.id, 1010))
    await stand_on(ann, deck, WIN)
    board = await ann(standings.leaderboard, "wins")
    assert [each[:3] for each in board.top[:2]] == [(1, ann.id, 2), (2, 2, 1)]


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
async def test_the_audit_names_what_differs(
    ann, transactions, deck, database_url, tamper, repair, finding
):
    deck.stack(OPEN)
    await ann(solo.deal, bet=100)
    sql(database_url, tamper)
    [difference] = (await transactions.read(audit)).differences
    assert difference.startswith("member 1 in server 900")
    assert finding in difference
    sql(database_url, repair)


def random_request(chance, player, open_rounds):
    """Mostly one that makes sense just now, so that rounds get somewhere."""
    bet = {"bet": chance.randint(10, 120)}
    if not open_rounds or chance.random() < 0.2:
        openings = [(solo.deal, {}), (table.sit, {}), (duel.challenge, {})]
        use_case, options = chance.choice([*openings, (duel.challenge, {"hands": 2})])
        return player(use_case, **bet, **options)
    view = chance.choice(open_rounds)
    player = player.but(channel_id=view.place.channel_id)
    if view.mover and chance.random() < 0.8:
        legal = [each for each in view.actions if isinstance(each, Move)]
        move = chance.choice([*legal, chance.choice(list(Move))])
        return player.but(id=view.mover.user_id)(turns.by_command, move)
    return player.tap(view, chance.choice(view.actions))


@pytest.mark.parametrize("seed", range(3))
async def test_chips_are_conserved_under_random_rules_and_requests(
    ann, transactions, clock, expire, seed, monkeypatch
):
    async def stored(condition, view=plain_view):
        def load(tx):
            ids = tx.db.query(f"SELECT id FROM rounds WHERE {condition} ORDER BY id")
            return [view(tx, lookup.by_id(tx, round_id)) for (round_id,) in ids]

        return await transactions.run(load)

    async def open_rounds():
        return await stored("ended_at IS NULL", show)

    chance = random.Random(seed)
    monkeypatch.setattr("bot.service.play.fairness.fresh_seed", lambda: chance.randbytes(32).hex())
    players = [ann.but(id=number) for number in range(1, 5)]
    for _ in range(300):
        player = chance.choice(players).but(channel_id=chance.randint(100, 101))
        with suppress(refusals.Refusal):
            await random_request(chance, player, await open_rounds())
        if chance.random() < 0.05:
            await ann.set(decks=chance.randint(1, 8), surrender=chance.random() < 0.5)
            assert (await transactions.read(audit)).differences == []
    while still_open := await open_rounds():
        clock.now += 600
        for each in still_open:
            await expire(each)

    finished = await stored("status = 'finished'")
    from_the_house = sum(
        seat.result.net
        for view in finished
        for seat in view.scene.seats
        if view.rules.game is GameName.CASINO
    )
    assert len(finished) > 10
    assert sum([await player.balance() for player in players]) == 4000 + from_the_house
    clock.now += 31 * DAY
    while await transactions.run(retention.prune):
        pass
    assert (await transactions.read(audit)).held == 0


async def test_a_late_press_shows_the_balance_that_the_round_left(ann, deck):
    first = await stand_on(ann, deck, WIN)
    await stand_on(ann, deck, WIN)
    late = await ann.press(Move.HIT, first.id)
    assert (late.reason, late.seats[0].balance) == (ShowReason.LATE, 1100)


@pytest.mark.parametrize(("bet", "allowed"), [(49, False), (50, True), (200, True), (201, False)])
@pytest.mark.parametrize("opening", [solo.deal, duel.challenge, table.sit])
async def test_both_limits_hold_and_are_bets_themselves(ann, deck, opening, bet, allowed):
    deck.stack(OPEN)
    await ann.set(min_bet=50, max_bet=200)
    await ann(daily.collect)  # A wallet that exists takes another path than a new one.
    with suppress(refusals.BadBet):
        await ann(opening, bet=bet)
    assert await ann.balance() == 1200 - bet * allowed


@pytest.mark.parametrize("action", [Action.ACCEPT, Action.SIT_FOR])
async def test_a_limit_that_was_lowered_holds_for_the_next_to_sit(ann, bob, action):
    lobby = await ann(duel.challenge if action is Action.ACCEPT else table.sit, bet=500)
    await ann.set(max_bet=499)
    with pytest.raises(refusals.BadBet):
        await bob.tap(lobby, action)
    assert await bob.balance() == 1000


async def test_a_daily_claimed_on_a_wrong_clock_bars_no_more_than_its_own_day(ann, clock):
    clock.now += 30 * DAY
    await ann(daily.collect)
    clock.now -= DAY
    with pytest.raises(refusals.DailyClaimed):
        await ann(daily.collect)
    clock.now -= 29 * DAY
    assert (await ann(daily.collect)).balance == 1400


async def test_staked_chips_count_in_the_standings(ann, bob, deck):
    await stand_on(bob, deck, WIN, bet=200)
    await stand_on(ann, deck, WIN, bet=500)
    deck.stack(OPEN)
    await ann(solo.deal, bet=1500)
    board = await ann(standings.leaderboard, "chips")
    assert [each[:3] for each in (*board.top, board.own)] == [
        (1, 1, 1500),
        (2, 2, 1200),
        (1, 1, 1500),
    ]
