"""Pictures whose pixels are places in one fixed palette.

Blending a whole picture in full colour and then reducing it would take most of the time allowed.
So each part is blended once with the ground that it will lie on, kept, and copied into place.
Cached images are shared: never draw on one.
"""

from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.text.pictures.palette import SHADES, Colour
from bot.text.pictures.shapes import Drawing, Pen, sketch

_PALETTE = bytes(channel for shade in SHADES for channel in shade)
_PALETTE_HOLDER = Image.new("P", (1, 1))
_PALETTE_HOLDER.putpalette(_PALETTE)
_OUTLINE = 3


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


def blank(width: int, height: int, colour: Colour) -> Image.Image:
    return Image.new("L", (width, height), shade_of(colour))


def encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.putpalette(_PALETTE)
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()


@cache
def shade_of(colour: Colour) -> int:
    return _nearest_shades(Image.new("RGB", (1, 1), colour)).tobytes()[0]


def flatten(part: Image.Image, ground: Colour) -> Image.Image:
    """A full-colour image with clear areas, as it looks on that ground."""
    blended = Image.new("RGB", part.size, ground)
    blended.paste(part, mask=part)
    return _nearest_shades(blended)


def tint(mask: Image.Image, ink: Colour, ground: Colour) -> Image.Image:
    return Image.frombytes("L", mask.size, mask.tobytes().translate(_ramp(ink, ground)))


@lru_cache(maxsize=512)
def sprite(drawing: Drawing, size: int, ink: Colour, ground: Colour) -> Image.Image:
    return flatten(sketch(drawing, size, ink), ground)


def fill_rounded(
    picture: Image.Image,
    box: Box,
    radius: int,
    colour: Colour,
    ground: Colour,
    outline: Colour | None = None,
) -> None:
    if outline:
        fill(picture, box, outline)
    fill(picture, box.grown(-_OUTLINE) if outline else box, colour)
    places = [
        (x, y) for y in (box.top, box.bottom - radius) for x in (box.left, box.right - radius)
    ]
    for corner, place in zip(_corners(radius, colour, ground, outline), places, strict=True):
        picture.paste(corner, place)


def fill(picture: Image.Image, box: Box, colour: Colour) -> None:
    picture.paste(shade_of(colour), (box.left, box.top, box.right, box.bottom))


@lru_cache(maxsize=512)
def _corners(
    radius: int, colour: Colour, ground: Colour, outline: Colour | None
) -> list[Image.Image]:
    pen = Pen(2 * radius, 2 * radius, colour)
    pen.disc(50, 50, 50, outline)
    if outline:
        pen.disc(50, 50, 50 * (radius - _OUTLINE) / radius)
    disc = flatten(pen.finish(), ground)
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]


@cache
def _ramp(ink: Colour, ground: Colour) -> bytes:
    """The shade for each strength of ink, from 0 to 255."""
    strengths = Image.new("RGB", (256, 1), ink)
    strengths.putalpha(Image.frombytes("L", (256, 1), bytes(range(256))))
    return flatten(strengths, ground).tobytes()


def _nearest_shades(image: Image.Image) -> Image.Image:
    indexed = image.quantize(palette=_PALETTE_HOLDER, dither=Image.Dither.NONE)
    # As greys, since Pillow looks over a palette image's palette at every paste.
    return Image.frombytes("L", image.size, indexed.tobytes())
