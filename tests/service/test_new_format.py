"""A format needs nothing outside its own module, even one with chips of its own."""

from collections import Counter

import pytest

from bot.engine import Move, Rules
from bot.model import refusals
from bot.model.options import User
from bot.service.manage import managers
from bot.service.play import lifecycle, turns
from bot.service.play.format import FORMATS, Format, Players, show
from bot.service.play.seats import SeatRequest
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader


class Stacks(Counter):
    def place_bet(self, tx, member, round_id, bet):
        return self.stake(tx, member, round_id, bet)

    def stake(self, tx, member, round_id, amount):
        return self.release(tx, member, round_id, -amount, None)

    def release(self, tx, member, round_id, staked, net):
        self[member.user_id] += staked + (net or 0)
        return self[member.user_id]


class League(Format):
    name = "league"
    players = Players.SEVERAL

    def __init__(self):
        self.bank, self.results = Stacks(), []

    def after(self, tx, round_):
        self.results += [(seat.user_id, round_.result_of(seat).net) for seat in round_.seats]


@pytest.fixture
def league(monkeypatch):
    monkeypatch.setitem(FORMATS, League.name, League())
    return FORMATS[League.name]


def deal_to_others(tx, caller, league):
    round_ = lifecycle.new_round(tx, caller.interaction_id, caller, league, Rules.casino(), 0)
    lifecycle.open_round(tx, round_, [SeatRequest(1, 30, 0), SeatRequest(2, 50, 1)], salt=7)
    return show(tx, round_)


async def test_a_round_is_dealt_to_seats_played_timed_out_and_passed_on(
    league, ann, bob, cat, deck, clock, expire
):
    deck.stack("10S 10C 9C KS 7H 9D")
    view = await cat(deal_to_others, league)
    assert "Seat 2 has cards: 10C 7H" in round_message(Reader(), view).content
    await ann(turns.by_command, Move.STAND)
    clock.now += 120
    await expire(view)
    assert league.results == [(1, 30), (2, -50)]
    assert league.bank == {1: 30, 2: -50}
    assert [await ann.balance(), await bob.balance()] == [1000, 1000]


async def test_a_new_format_keeps_out_a_banned_member_unasked(league, bob, cat, manager):
    await manager(managers.ban, User(bob.id))
    with pytest.raises(refusals.Banned):
        await cat(deal_to_others, league)
