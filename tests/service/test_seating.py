"""Every pair of a sitter's state and an event."""

import pytest

from bot.model.seating import Event, Sitter, State

EXPECTED = """
                  gone    out      sat-out  in       staying  queued   leaving
    GO_IN         in      in       in       in       staying  queued   leaving
    STAY_IN       gone    staying  staying  staying  staying  queued   leaving
    TURN_AWAY     gone    out      sat-out  out      out      queued   leaving
    DEAL          gone    sat-out  gone     in       staying  queued   leaving
    QUEUE         queued  queued   queued   queued   staying  queued   queued
    COME_BACK     queued  queued   queued   queued   queued   queued   queued
    LEAVE_A_HAND  gone    out      sat-out  leaving  leaving  leaving  leaving
    ROUND_END     gone    out      sat-out  out      staying  in       gone
    TIMED_OUT     gone    out      sat-out  gone     gone     in       gone
    LEAVE         gone    gone     gone     gone     gone     gone     gone
"""
HEADS, *ROWS = (line.split() for line in EXPECTED.strip().splitlines())


@pytest.mark.parametrize("event", Event)
def test_what_an_event_makes_of_each_state(event):
    [expected] = [dict(zip(HEADS, row, strict=True)) for name, *row in ROWS if name == event.name]
    assert {each: Sitter(0, 1, state=each).after(event).state for each in State} == expected
