"""Charts shared between tests, since each takes a second or so to work out."""

from functools import cache

from bot.engine import Rules, odds
from bot.engine.odds import indices

chart_for = cache(odds.chart_for)


def chart(decks=6, **rules):
    return chart_for(Rules.casino(decks, **rules))


indices_for = cache(indices.indices_for)
