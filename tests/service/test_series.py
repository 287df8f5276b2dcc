"""Tables, matches and tournament entries are stored, so their age costs nothing."""

import pytest

from bot.engine import Move
from bot.model.buttons import Action, RoundPress
from bot.model.options import User
from bot.model.rounds import BOT, ShowReason
from bot.service.formats import duel, table, tournament
from bot.service.manage import tournaments
from bot.service.play import turns
from tests.cards import TIE
from tests.service.scenes import statements_in


@pytest.fixture
def series(ann, manager, deck):
    """Returns a way to open each kind of series, and the button that deals its next round."""

    async def at_a_table():
        deck.stack(*[TIE] * 9)
        return await ann.tap(await ann(table.sit), Action.START), Action.JOIN_NEXT

    async def in_a_match():
        deck.stack(*["KC QC KH QD"] * 9)
        return await ann(duel.challenge, User(BOT), hands=10), Action.NEXT_HAND

    async def in_a_tournament():
        deck.stack("2C 10C 2D 10D", *[TIE] * 9)
        await manager(tournaments.start)
        await ann.tap(await ann(tournament.play, 500), Move.STAND)  # All in is then on offer.
        return await ann(tournament.play, 10), Action.HAND_FOR_ALL

    return {"table": at_a_table, "match": in_a_match, "tournament": in_a_tournament}


@pytest.mark.parametrize("kind", ["table", "match", "tournament"])
async def test_the_oldest_button_costs_the_same_however_many_rounds_follow(
    ann, transactions, series, kind
):
    view, deal_again = await series[kind]()
    oldest, costs = RoundPress(Move.HIT, view.id, 0), set()
    for _ in range(8):
        view = await ann.tap(await ann.tap(view, Move.STAND), deal_again)
        caller = ann.caller(ann.message_id)
        cost, late = await transactions.run(
            statements_in(lambda tx, caller=caller: turns.press(tx, caller, oldest))
        )
        assert (late.id, late.reason) == (view.id, ShowReason.LATE)
        costs.add(cost)
    assert len(costs) == 1
