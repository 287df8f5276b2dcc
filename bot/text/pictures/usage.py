"""A server's players and rounds by day as one PNG: two bar charts, players above.

A phone shows it at half this size, where the digits are as tall as those of a message.
"""

from collections.abc import Sequence
from itertools import count

from PIL import Image

from bot.model.managing import Day
from bot.text.pictures.canvas import Box, blank, encode, fill
from bot.text.pictures.lettering import grouped
from bot.text.pictures.palette import BLACK, GOLD, GREY, MINT, SLATE, WHITE, Colour
from bot.text.pictures.shapes import Drawing, Pen
from bot.text.pictures.tags import Tag, draw_tags, tags_width

_WIDTH, _CHART_HEIGHT = 568, 280
_MARGIN, _GAP, _LABEL, _BARS = 14, 10, 32, 156
_WEEK = 7


def draw_usage(days: Sequence[Day], dates: Sequence[str], players: str, rounds: str) -> bytes:
    """`dates` has a label for each day, and `players` and `rounds` are the charts' titles."""
    picture = blank(_WIDTH, 2 * _CHART_HEIGHT, BLACK)
    charts = [
        (_title(_person, players, GOLD), [day.players for day in days]),
        (_title(_cards, rounds, MINT), [day.rounds for day in days]),
    ]
    widest = max(_width(grouped(scale(max(counts))[-1])) for _, counts in charts)
    left = _MARGIN + widest + _GAP
    # The last date is centred under its bar, and needs room to the right of it.
    width = _WIDTH - _MARGIN - _width(dates[-1]) // 2 - left
    for index, (title, counts) in enumerate(charts):
        top = index * _CHART_HEIGHT + _MARGIN
        draw_tags(picture, (title,), _LABEL, _MARGIN, top, BLACK)
        today = f"{dates[-1]}: {grouped(counts[-1])}"
        _write(picture, today, _WIDTH - _MARGIN - _width(today), top, WHITE)
        plot = Box(left, top + _LABEL + 26, width, _BARS)
        _draw_bars(picture, plot, counts, title.ink)
        _draw_dates(picture, plot, dates)
    return encode(picture)


def scale(most: int) -> range:
    """Round numbers from zero that reach `most` in three steps or fewer."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if 3 * each >= most)
    return range(0, max(most, 1) + step, step)


def _title(mark: Drawing, word: str, colour: Colour) -> Tag:
    """The font has ASCII alone. Other words are left to the key that stands above the picture."""
    return Tag(mark, word if word.isascii() else "", colour)


def _draw_bars(picture: Image.Image, plot: Box, counts: Sequence[int], colour: Colour) -> None:
    ticks = scale(max(counts))
    for tick in ticks:
        y, label = plot.bottom - plot.height * tick // ticks[-1], grouped(tick)
        fill(picture, Box(plot.left, y, plot.width, 2), SLATE if tick else GREY)
        _write(picture, label, plot.left - _GAP - _width(label), y - _LABEL // 2, GREY)
    width = plot.width // len(counts) - 3
    for index, number in enumerate(counts):
        if number:
            height = max(3, plot.height * number // ticks[-1])
            left = _middle(plot, index, len(counts)) - width // 2
            ink = WHITE if index == len(counts) - 1 else colour
            fill(picture, Box(left, plot.bottom - height, width, height), ink)


def _draw_dates(picture: Image.Image, plot: Box, dates: Sequence[str]) -> None:
    """A tick for each week back from today, with its date wherever that has room."""
    free = _WIDTH
    for index in range(len(dates) - 1, -1, -_WEEK):
        middle, width = _middle(plot, index, len(dates)), _width(dates[index])
        fill(picture, Box(middle - 1, plot.bottom, 2, _GAP), GREY)
        left = middle - width // 2
        if left >= 0 and left + width <= free:
            _write(picture, dates[index], left, plot.bottom + _GAP + 4, GREY)
            free = left - _GAP


def _middle(plot: Box, index: int, bars: int) -> int:
    return plot.left + plot.width * (2 * index + 1) // (2 * bars)


def _width(text: str) -> int:
    return tags_width((Tag(None, text, GREY),), _LABEL)


def _write(picture: Image.Image, text: str, left: int, top: int, ink: Colour) -> None:
    draw_tags(picture, (Tag(None, text, ink),), _LABEL, left, top, BLACK)


def _person(pen: Pen) -> None:
    pen.disc(50, 26, 24)
    pen.symmetric("50 56, 20 56 6 70 6 98, 50 98")


def _cards(pen: Pen) -> None:
    pen.shape("2 18, 34 8, 34 92, 24 96")
    pen.shape("42 4, 98 4, 98 96, 42 96")
    pen.shape("70 28, 86 50, 70 72, 54 50", BLACK)
