"""Charts shared between tests, since each takes a second or so to work out."""

from functools import cache

from bot.engine import Rules
from bot.engine.odds import chart_for

_chart_for = cache(chart_for)


def chart(decks=6, **rules):
    return _chart_for(Rules.casino(decks, **rules))
