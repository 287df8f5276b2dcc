"""A format needs nothing outside its own module, even one with a series and chips of its own."""

from collections import Counter

import pytest

from bot.engine import Move, Rules
from bot.model.settings import Settings
from bot.service.formats import FORMATS
from bot.service.rounds import lifecycle, moves
from bot.service.rounds.format import Format
from bot.service.rounds.lifecycle import SeatRequest
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader


class Series:
    def __init__(self):
        self.stacks = Counter()
        self.settlements = []

    def place_bet(self, tx, owner, round_id, bet, house):
        return self.stake(tx, owner, round_id, bet)

    def stake(self, tx, owner, round_id, amount):
        return self.release(tx, owner, round_id, -amount, None)

    def release(self, tx, owner, round_id, staked, net):
        self.stacks[owner.user_id] += staked + (net or 0)
        return self.stacks[owner.user_id]

    def follow(self, tx, round_, settlement):
        self.settlements.append(settlement)


@pytest.fixture
def series(monkeypatch):
    series = Series()
    format_ = Format("series", multiplayer=True, bank=series, follow=series.follow)
    monkeypatch.setitem(FORMATS, format_.name, format_)
    return series


def deal_to_others(tx, caller):
    house, format_ = Settings(), tx.formats["series"]
    round_ = lifecycle.new_round(caller.interaction_id, caller, format_, Rules.casino(), house, 0)
    entrants = [SeatRequest(1, 30, 0), SeatRequest(2, 50, 1)]
    return lifecycle.open_round(tx, round_, entrants, house, None, salt=7).view()


async def test_a_round_is_dealt_to_seats_played_timed_out_and_passed_on(
    series, ann, bob, cat, deck, clock, expire
):
    deck.stack("10S 10C 9C KS 7H 9D")
    view = await cat(deal_to_others)
    assert "Seat 2 has cards: 10C 7H" in round_message(Reader(), view).content
    await ann(moves.by_command, Move.STAND)
    clock.now += 120
    await expire(view)
    [settlement] = series.settlements
    assert [(owner.user_id, result.net) for owner, result in settlement.seats] == [
        (1, 30),
        (2, -50),
    ]
    assert series.stacks == {1: 30, 2: -50}
    assert [await ann.balance(), await bob.balance()] == [1000, 1000]
