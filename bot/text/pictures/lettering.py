"""Digits, ranks and signs in Pillow's built-in font, made bold. Sizes are a digit's height.

Setting text is slow, so each character is set once, large, and scaled from there.
"""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.text.pictures.palette import WHITE
from bot.text.pictures.shapes import Pen

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"

_FONT_SIZE = 100
_STROKE = 2.6
_DIGIT_HEIGHT = 75
_LINE_HEIGHT = 105  # a digit in the middle, with room for the tail of a Q or a slash
_BASELINE = 87
# The strokes of the signs that the font lacks.
_MISSING_SIGNS = {MINUS: ["16 90, 80 90"], TIMES: ["18 64, 78 124", "78 64, 18 124"]}


def grouped(number: int) -> str:
    """Spaces part the thousands, since a comma or a point is a decimal mark to some readers."""
    return f"{number:,}".replace(",", " ").replace("-", MINUS)


def signed(number: int) -> str:
    sign = "+" if number > 0 else "" if number else "±"
    return sign + grouped(number)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int) -> int:
    return sum(_glyph(character, size).width for character in text)


@lru_cache(maxsize=512)
def text_mask(text: str, size: int) -> Image.Image:
    """The text's ink, with the digits midway between top and bottom."""
    glyphs = [_glyph(character, size) for character in text]
    mask = Image.new("L", (sum(glyph.width for glyph in glyphs), glyphs[0].height))
    left = 0
    for glyph in glyphs:
        mask.paste(glyph, (left, 0))
        left += glyph.width
    return mask


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> Image.Image:
    large = _large_glyph(character)
    scale = size / _DIGIT_HEIGHT
    width, height = round(large.width * scale), round(large.height * scale)
    return large.resize((width, height), Image.Resampling.HAMMING)


@cache
def _large_glyph(character: str) -> Image.Image:
    if character in _MISSING_SIGNS:
        pen = Pen(62, _LINE_HEIGHT, WHITE)
        for stroke in _MISSING_SIGNS[character]:
            pen.line(stroke, 20)
        return pen.finish().getchannel("A")
    font = ImageFont.load_default(_FONT_SIZE)
    glyph = Image.new("L", (round(font.getlength(character)) + 4, _LINE_HEIGHT))
    ImageDraw.Draw(glyph).text((2, _BASELINE), character, 255, font, "ls", stroke_width=_STROKE)
    return glyph
