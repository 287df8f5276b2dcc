"""Every button, pressed on a round of every format. `button_table.py` has what to expect."""

import re

import pytest

from bot.engine import Move
from bot.model.buttons import Action, Press
from bot.service.play.format import FORMATS
from tests.service.button_table import AMOUNTS, EXPECTED, NOT_A_ROUNDS, outcome_of


@pytest.mark.parametrize(("name", "status"), EXPECTED)
async def test_each_button_for_each_member(arrange, ann, bob, cat, name, status):
    view = await arrange(name, status)
    lines = EXPECTED[name, status].strip().splitlines()
    rows = {first: cells for first, *cells in (re.split("  +", line.strip()) for line in lines)}
    expected, actual = {}, {}
    for action in {*Move, *Action} - NOT_A_ROUNDS:
        is_of_a_step = isinstance(action, Move) or action is Action.HINT
        expected[action] = rows.get(
            action, rows["moves"] if is_of_a_step else ["UnknownButton"] * 3
        )
        pressed = Press(view.id, view.step, action, AMOUNTS.get(action))
        actual[action] = [await outcome_of(each, pressed) for each in (ann, bob, cat)]
    assert actual == expected


@pytest.mark.parametrize("name", FORMATS)
async def test_a_move_of_another_step_or_from_another_channel_does_nothing(arrange, ann, name):
    view = await arrange(name, "playing")
    ann = ann.but(id=view.mover.user_id)
    assert await outcome_of(ann, Press(view.id, view.step + 1, Move.STAND)) == "late"
    elsewhere = ann.but(channel_id=7)
    assert await outcome_of(elsewhere, Press(view.id, view.step, Move.STAND)) == "UnknownButton"


def test_every_format_is_in_the_table():
    needed = {(name, status) for name in FORMATS for status in ("playing", "finished")}
    with_a_lobby = [name for name, format_ in FORMATS.items() if format_.lobby_buttons]
    needed |= {(name, status) for name in with_a_lobby for status in ("waiting", "lapsed")}
    assert needed <= set(EXPECTED)
