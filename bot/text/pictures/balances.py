"""A member's balance over time as one PNG, on its own dark ground so that it suits any theme."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import pairwise
from math import ceil

from PIL import Image, ImageDraw, ImageFilter

from bot.model.times import DAY
from bot.text.pictures import marks
from bot.text.pictures.canvas import Box, blank, encode, fill, shade_of, tint
from bot.text.pictures.lettering import grouped
from bot.text.pictures.palette import BLACK, DARK_FELT, GOLD, GREY, MINT, PINK, SLATE, WHITE, Colour
from bot.text.pictures.shapes import Point, sketch
from bot.text.pictures.tags import Tag, draw_tags, tags_width

_WIDTH, _HEIGHT = 568, 410
_MARGIN = 24
_PLOT = Box(_MARGIN, 122, _WIDTH - 2 * _MARGIN, 184)  # from the highest balance to the lowest
_AXIS = 358
_HEADING, _LABEL, _DATE = 52, 34, 30  # the heights of tags
_MOST_RULES = 31  # With more days than this, a rule for each would hide the line.

_OVERSAMPLING = 3
_HAIRLINE_TO_INK = [min(255, 10 * strength) for strength in range(256)]
_ANY_INK = [0] * 32 + [255] * 224


def draw_balances(points: Sequence[tuple[float, int]]) -> bytes:
    """Takes two or more (seconds since 1970, balance), oldest first.

    They are spaced evenly: by time, an evening's rounds would be one upright stroke.
    """
    balances = [balance for _, balance in points]
    low, high = min(balances), max(balances)
    line = _plot(balances)
    picture = blank(_WIDTH, _HEIGHT, BLACK)
    if high:
        _fill_under(picture, line)
    _draw_days(picture, [time for time, _ in points], line)
    _draw_line(picture, line)
    if low < high:
        highest, lowest = line[balances.index(high)], line[balances.index(low)]
        _draw_extreme(picture, Tag(marks.up, grouped(high), MINT), highest, -12 - _LABEL, BLACK)
        _draw_extreme(picture, Tag(marks.down, grouped(low), PINK), lowest, 13, DARK_FELT)
    _draw_dot(picture, line[-1], 9, GOLD)
    present = (Tag(marks.chip, grouped(balances[-1]), GOLD),)
    draw_tags(picture, present, _HEADING, _PLOT.right - tags_width(present, _HEADING), 16, BLACK)
    return encode(picture)


def _plot(balances: list[int]) -> list[Point]:
    low, high = min(balances), max(balances)
    if low == high:
        heights = [0.5 if high else (_PLOT.bottom - _AXIS) / _PLOT.height] * len(balances)
    else:
        heights = [(balance - low) / (high - low) for balance in balances]
    step = _PLOT.width / (len(balances) - 1)
    return [
        (_PLOT.left + index * step, _PLOT.bottom - height * _PLOT.height)
        for index, height in enumerate(heights)
    ]


def _fill_under(picture: Image.Image, line: list[Point]) -> None:
    """An upright stroke for each pixel across: Pillow is slow to fill a polygon of many sides."""
    strokes = []
    for (left, start), (right, end) in pairwise(line):
        slope = (end - start) / (right - left)
        for x in range(ceil(left), ceil(right)):
            ends = [(x, _AXIS), (x, round(start + slope * (x - left)))]
            strokes += ends if x % 2 else ends[::-1]
    ImageDraw.Draw(picture).line(strokes, shade_of(DARK_FELT))


def _draw_days(picture: Image.Image, times: list[float], line: list[Point]) -> None:
    """A tick at each day's first point, and a date where there is room."""
    fill(picture, Box(_PLOT.left, _AXIS, _PLOT.width + 1, 2), SLATE)
    days = [time // DAY for time in times]
    starts = [index for index, day in enumerate(days) if index == 0 or day != days[index - 1]]
    width = tags_width((Tag(None, "00-00", GREY),), _DATE)
    apart = width + _MARGIN // 2
    first_left, next_left = _centred(_PLOT.left, width, _MARGIN // 2), _WIDTH + apart
    draw, slate = ImageDraw.Draw(picture), shade_of(SLATE)
    # Latest first, since the recent dates matter most.
    for index in reversed(starts):
        x = round(line[index][0])
        left = _centred(x, width, _MARGIN // 2)
        dated = index == 0 or first_left + apart <= left <= next_left - apart
        top = _PLOT.top if index and (dated or len(starts) <= _MOST_RULES) else _AXIS
        draw.rectangle((x - 1, top, x, _AXIS + 6), slate)
        if dated:
            date = f"{datetime.fromtimestamp(times[index], UTC):%m-%d}"
            fill(picture, Box(x - 1, _AXIS, 2, 10), GREY)
            draw_tags(picture, (Tag(None, date, GREY),), _DATE, left, _AXIS + 12, BLACK)
            next_left = left


def _draw_line(picture: Image.Image, line: list[Point]) -> None:
    """A hairline, blurred and then strengthened: Pillow's wide lines are slow and jagged."""
    top, bottom = (round(extreme(y for _, y in line)) for extreme in (min, max))
    area = Box(_PLOT.left, top, _PLOT.width, bottom - top).grown(4)
    hairline = Image.new("L", (area.width * _OVERSAMPLING, area.height * _OVERSAMPLING))
    large = [((x - area.left) * _OVERSAMPLING, (y - area.top) * _OVERSAMPLING) for x, y in line]
    ImageDraw.Draw(hairline).line(large, 255)
    blurred = hairline.reduce(_OVERSAMPLING).filter(ImageFilter.BoxBlur(1))
    _overlay(picture, blurred.point(_HAIRLINE_TO_INK), WHITE, area)


def _draw_extreme(picture: Image.Image, tag: Tag, at: Point, drop: int, ground: Colour) -> None:
    left = _centred(round(at[0]), tags_width((tag,), _LABEL), _MARGIN + 8)
    draw_tags(picture, (tag,), _LABEL, left, round(at[1]) + drop, ground)
    _draw_dot(picture, at, 7, tag.ink)


def _draw_dot(picture: Image.Image, at: Point, radius: int, colour: Colour) -> None:
    box = Box(round(at[0]), round(at[1]), 0, 0).grown(radius)
    _overlay(picture, _disc(box.width), colour, box)


@cache
def _disc(size: int) -> Image.Image:
    return sketch(lambda pen: pen.disc(50, 50, 50), size, WHITE).getchannel("A")


def _overlay(picture: Image.Image, mask: Image.Image, ink: Colour, box: Box) -> None:
    """For what crosses several grounds. All are dark, so one blend suits them all."""
    inked = mask.point(_ANY_INK, "1")
    picture.paste(tint(mask, ink, DARK_FELT), (box.left, box.top), inked)


def _centred(x: int, width: int, margin: int) -> int:
    """The left of a label that is centred on x, as nearly as the margins allow."""
    return max(margin, min(x - width // 2, _WIDTH - margin - width))
