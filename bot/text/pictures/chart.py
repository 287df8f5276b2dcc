"""A strategy chart as one PNG: up cards across the top, then hard totals, soft hands and pairs."""

from PIL import Image

from bot.engine.chart import LETTERS, UP_CARDS, Chart, rows, value_name
from bot.engine.game import Move
from bot.text.pictures.canvas import Box, blank, encode, fill_rounded, tint
from bot.text.pictures.lettering import text_mask
from bot.text.pictures.palette import BLACK, GOLD, GREEN, NAVY, RED, WHITE, Colour

_WIDTH, _MOST_HEIGHT = 568, 700
_MARGIN, _HEADING, _SECTION_GAP = 10, 28, 12
_COLUMN, _TALLEST_ROW, _GUTTER, _RADIUS = 45, 28, 2, 4
_GRID_LEFT = _WIDTH - _MARGIN - len(UP_CARDS) * _COLUMN + _GUTTER
_LABEL_GAP, _LABEL_SIZE, _HEADING_SIZE = 8, 16, 19

# Each move's plate and ink. The plates run from dark to light, so they differ without their hues.
COLOURS = {
    LETTERS[Move.HIT]: (NAVY, WHITE),
    LETTERS[Move.SURRENDER]: (RED, WHITE),
    LETTERS[Move.SPLIT]: (GREEN, BLACK),
    LETTERS[Move.STAND]: (GOLD, BLACK),
    LETTERS[Move.DOUBLE]: (WHITE, BLACK),
}


def draw_chart(chart: Chart) -> bytes:
    sections = rows(chart).values()
    row_count = sum(map(len, sections))
    frame = 2 * _MARGIN + _HEADING + (len(sections) - 1) * _SECTION_GAP
    step = min(_TALLEST_ROW, (_MOST_HEIGHT - frame) // row_count)
    picture = blank(_WIDTH, frame + row_count * step, BLACK)
    for column, up in enumerate(UP_CARDS):
        heading = _cell(column, _MARGIN - _GUTTER, _HEADING)
        _write(picture, value_name(up), _HEADING_SIZE, heading, WHITE, BLACK)
    top = _MARGIN + _HEADING
    for section in sections:
        for label, plays in section:
            _draw_row(picture, label, plays, top, step)
            top += step
        top += _SECTION_GAP
    return encode(picture)


def _draw_row(picture: Image.Image, label: str, plays: list[str], top: int, step: int) -> None:
    width = text_mask(label, _LABEL_SIZE).width
    beside = Box(_GRID_LEFT - _LABEL_GAP - width, top, width, step - _GUTTER)
    _write(picture, label, _LABEL_SIZE, beside, WHITE, BLACK)
    for column, play in enumerate(plays):
        box = _cell(column, top, step)
        plate, ink = COLOURS[play[0]]
        fill_rounded(picture, box, _RADIUS, plate, BLACK)
        _write(picture, play, round(0.74 * box.height), box, ink, plate)


def _cell(column: int, top: int, step: int) -> Box:
    return Box(_GRID_LEFT + column * _COLUMN, top, _COLUMN - _GUTTER, step - _GUTTER)


def _write(
    picture: Image.Image, text: str, size: int, box: Box, ink: Colour, ground: Colour
) -> None:
    """In the middle of the box."""
    mask = text_mask(text, size)
    spare = (mask.height - box.height) // 2  # A line is taller than its capitals, and than a cell.
    image = tint(mask.crop((0, spare, mask.width, spare + box.height)), ink, ground)
    picture.paste(image, (box.left + (box.width - image.width) // 2, box.top))
