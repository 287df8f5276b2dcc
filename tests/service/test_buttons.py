"""Every button, pressed on a round of every format. `button_table.py` has what to expect."""

import re

import pytest

from bot.engine import Move
from bot.model.buttons import Action, Press, RoundPress
from bot.model.rounds import ShowReason
from bot.service.play.format import FORMATS
from tests.service.button_table import EXPECTED, outcome_of, presses_of


@pytest.mark.parametrize(("name", "status"), EXPECTED)
async def test_each_button_for_each_member(arrange, ann, bob, cat, name, status):
    view = await arrange(name, status)
    lines = EXPECTED[name, status].strip().splitlines()
    rows = {first: cells for first, *cells in (re.split("  +", line.strip()) for line in lines)}
    expected, actual = {}, {}
    rows |= {Action.REFRESH: ["late"] * 3}
    for pressed in presses_of(view):
        action = pressed.action
        is_of_a_step = isinstance(action, Move) or action is Action.HINT
        expected[action] = rows.get(
            action, rows["moves"] if is_of_a_step else ["UnknownButton"] * 3
        )
        actual[action] = [await outcome_of(each, pressed) for each in (ann, bob, cat)]
    assert actual == expected


@pytest.mark.parametrize("name", FORMATS)
async def test_a_move_of_another_step_or_from_another_channel_does_nothing(arrange, ann, name):
    view = await arrange(name, "playing")
    ann = ann.but(id=view.mover.user_id)
    assert await outcome_of(ann, RoundPress(Move.STAND, view.id, view.step + 1)) == "late"
    elsewhere = ann.but(channel_id=7)
    assert (
        await outcome_of(elsewhere, RoundPress(Move.STAND, view.id, view.step)) == "UnknownButton"
    )


async def test_a_button_whose_action_is_gone_brings_its_message_up_to_date(arrange, ann):
    view = await arrange("table", "waiting")
    shown = await ann.push(Press.parse(f"bj:{view.id}:0:one-more"))
    assert (shown.id, shown.status, shown.reason) == (view.id, "waiting", ShowReason.LATE)


def test_every_format_is_in_the_table():
    needed = {(name, status) for name in FORMATS for status in ("playing", "finished")}
    with_a_lobby = [name for name, format_ in FORMATS.items() if format_.lobby_buttons]
    needed |= {(name, status) for name in with_a_lobby for status in ("waiting", "lapsed")}
    assert needed <= set(EXPECTED)
