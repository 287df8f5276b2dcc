"""Small labels: a mark, a number or both, on a rounded plate or on none."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.text.pictures.canvas import Box, blank, fill_rounded, sprite, tint
from bot.text.pictures.lettering import text_mask, text_width
from bot.text.pictures.palette import Colour
from bot.text.pictures.shapes import Drawing


class Tag(NamedTuple):
    mark: Drawing | None
    text: str
    ink: Colour
    plate: Colour | None = None


Tags = tuple[Tag, ...]


def tags_width(tags: Tags, height: int) -> int:
    return sum([_width(tag, height) for tag in tags]) + _gap(height) * max(0, len(tags) - 1)


def draw_tags(
    picture: Image.Image, tags: Tags, height: int, left: int, top: int, ground: Colour
) -> None:
    for tag in tags:
        image = _image(tag, height, ground)
        picture.paste(image, (left, top))
        left += image.width + _gap(height)


def _gap(height: int) -> int:
    return height // 6


def _digit_height(height: int) -> int:
    return round(0.58 * height)


def _mark_size(tag: Tag, height: int) -> int:
    return round((0.6 if tag.plate else 0.86) * height) if tag.mark else 0


def _content_width(tag: Tag, height: int) -> int:
    gap = _gap(height) if tag.mark and tag.text else 0
    return _mark_size(tag, height) + gap + text_width(tag.text, _digit_height(height))


@lru_cache(maxsize=2048)
def _width(tag: Tag, height: int) -> int:
    content = _content_width(tag, height)
    return max(height, content + height // 2) if tag.plate else content


@lru_cache(maxsize=512)
def _image(tag: Tag, height: int, ground: Colour) -> Image.Image:
    width, content = _width(tag, height), _content_width(tag, height)
    image = _plate(width, height, tag.plate, ground).copy()
    behind, left = tag.plate or ground, (width - content) // 2
    if tag.mark:
        mark = sprite(tag.mark, _mark_size(tag, height), tag.ink, behind)
        image.paste(mark, (left, (height - mark.height) // 2))
    if tag.text:
        text = tint(text_mask(tag.text, _digit_height(height)), tag.ink, behind)
        image.paste(text, (left + content - text.width, (height - text.height + 1) // 2))
    return image


@lru_cache(maxsize=256)
def _plate(width: int, height: int, colour: Colour | None, ground: Colour) -> Image.Image:
    plate = blank(width, height, ground)
    if colour:
        fill_rounded(plate, Box(0, 0, width, height), height // 2, colour, ground)
    return plate
