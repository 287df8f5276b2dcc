"""A server's players and rounds by day as one PNG: two bar charts, players above."""

from collections.abc import Sequence
from datetime import UTC, datetime

from PIL import Image

from bot.model.community import Day
from bot.model.times import DAY
from bot.text.pictures import marks
from bot.text.pictures.canvas import Box, blank, encode, fill
from bot.text.pictures.lettering import grouped
from bot.text.pictures.palette import BLACK, GOLD, GREY, MINT, SLATE, Colour
from bot.text.pictures.tags import Tag, draw_tags, tags_width

_WIDTH, _HEIGHT = 568, 480
_MARGIN, _LABEL, _BARS = 24, 34, 140


def draw_usage(days: Sequence[Day]) -> bytes:
    picture = blank(_WIDTH, _HEIGHT, BLACK)
    step = (_WIDTH - 2 * _MARGIN) // len(days)
    _draw_bars(picture, [day.players for day in days], step, top=16, colour=GOLD)
    _draw_bars(picture, [day.rounds for day in days], step, top=232, colour=MINT)
    for index in (0, len(days) // 2, len(days) - 1):
        date = (Tag(None, f"{datetime.fromtimestamp(days[index].number * DAY, UTC):%m-%d}", GREY),)
        width = tags_width(date, _LABEL)
        left = _MARGIN + index * step + (step - width) // 2
        left = max(_MARGIN, min(left, _WIDTH - _MARGIN - width))
        draw_tags(picture, date, _LABEL, left, _HEIGHT - _LABEL - 14, BLACK)
    return encode(picture)


def _draw_bars(
    picture: Image.Image, counts: list[int], step: int, top: int, colour: Colour
) -> None:
    """Headed by the highest day's count, which is the scale."""
    most = max(counts)
    draw_tags(picture, (Tag(marks.up, grouped(most), colour),), _LABEL, _MARGIN, top, BLACK)
    floor = top + _LABEL + 12 + _BARS
    fill(picture, Box(_MARGIN, floor, step * len(counts), 2), SLATE)
    for index, count in enumerate(counts):
        if count:
            height = max(3, _BARS * count // most)
            fill(picture, Box(_MARGIN + index * step + 2, floor - height, step - 4, height), colour)
