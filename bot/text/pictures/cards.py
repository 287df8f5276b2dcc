"""A row of cards, face up or face down, at any of a few sizes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.engine import Card
from bot.text.pictures.canvas import Box, blank, flatten
from bot.text.pictures.faces import COURTS, INKS, ROBES, SUITS
from bot.text.pictures.lettering import text_mask
from bot.text.pictures.palette import BLUE, GOLD, NAVY, SHADOW, WHITE, Colour
from bot.text.pictures.shapes import OVERSAMPLING, Pen, sketch

_NARROWEST_COURT = 50  # On a narrower card a portrait would be a smudge.

_sketch = lru_cache(maxsize=32)(sketch)  # A size's 52 faces share a few drawings.


class CardSize(NamedTuple):
    width: int
    height: int
    index_width: int  # the strip on the left that bears rank and suit, which nothing may cover
    radius: int
    margin: int  # unprinted, and wide enough to hold the rounded corners

    @classmethod
    def of_width(cls, width: int) -> "CardSize":
        # A small card gives more of itself to its index, to stay legible.
        index = round(max(0.43 * width, min(26, 0.7 * width)))
        return cls(width, round(1.4 * width), index, max(3, width // 10), max(2, width // 17))


def draw_cards(
    picture: Image.Image, cards: Sequence[Card | None], size: CardSize, row: Box, ground: Colour
) -> None:
    """Spread evenly along the row. None is a card that lies face down."""
    step = (row.width - size.width) // max(1, len(cards) - 1)
    picture.paste(_paper_row(size, ground, len(cards), step), (row.left, row.top))
    crowded = step < size.index_width + size.width // 6  # A sliver of a figure is only clutter.
    left, top = row.left + size.margin, row.top + size.margin
    for place, card in enumerate(cards):
        covered = step < size.width and place < len(cards) - 1
        printed = _face(card, size, covered and crowded) if card else _back(size)
        if covered and not crowded:
            printed = printed.crop((0, 0, step - size.margin, printed.height))
        picture.paste(printed, (left + place * step, top))


@lru_cache(maxsize=128)
def _paper_row(size: CardSize, ground: Colour, count: int, step: int) -> Image.Image:
    row = blank(size.width + (count - 1) * step, size.height, ground)
    for place in range(count):
        row.paste(_paper(size, ground, place > 0 and step < size.width), (place * step, 0))
    return row


@lru_cache(maxsize=128)
def _paper(size: CardSize, ground: Colour, overlaps: bool) -> Image.Image:
    """A blank card. Its dark rim is what parts it from the card that it overlaps."""
    width, height, radius = (OVERSAMPLING * n for n in (size.width, size.height, size.radius))
    sheet = Image.new("RGB", (width, height), ground)
    draw = ImageDraw.Draw(sheet, "RGBA")
    rim = OVERSAMPLING
    own, beneath = (0, width - 1), (-width // 2, width // 2)
    for left, right in [beneath, own] if overlaps else [own]:
        draw.rounded_rectangle((left, 0, right, height - 1), radius, (*SHADOW, 150))
        paper = (left + rim, rim, right - rim, height - 1 - rim)
        draw.rounded_rectangle(paper, radius - rim, WHITE)
    return flatten(sheet.reduce(OVERSAMPLING).convert("RGBA"), ground)


@lru_cache(maxsize=2048)
def _face(card: Card, size: CardSize, index_only: bool) -> Image.Image:
    strip = size.index_width - size.margin
    width = strip if index_only else size.width - 2 * size.margin
    face = Image.new("RGBA", (width, size.height - 2 * size.margin), WHITE)
    if not index_only and (figure := _figure(card, size)):
        face.alpha_composite(figure, (width - figure.width, face.height - figure.height - 1))
    ink = INKS[card.suit]
    rank = text_mask(card.rank, round(0.74 * size.index_width))
    if rank.width > strip:
        rank = rank.resize((strip, rank.height), Image.Resampling.HAMMING)
    top = -(rank.height // 16)
    face.paste(ink, ((strip - rank.width) // 2, top), rank)
    suit = _sketch(SUITS[card.suit], round(0.7 * size.index_width), ink)
    face.alpha_composite(suit, ((strip - suit.width) // 2, top + rank.height))
    return flatten(face, WHITE)


def _figure(card: Card, size: CardSize) -> Image.Image | None:
    if size.index_width > 0.6 * size.width:
        return None
    if card.rank in COURTS and size.width >= _NARROWEST_COURT:
        return _sketch(
            COURTS[card.rank], round(1.15 * (size.width - size.index_width)), ROBES[card.suit]
        )
    return _sketch(SUITS[card.suit], round(0.92 * (size.width - size.index_width)), INKS[card.suit])


@lru_cache(maxsize=32)
def _back(size: CardSize) -> Image.Image:
    width, height = size.width - 2 * size.margin, size.height - 2 * size.margin
    pen = Pen(width, height, GOLD)
    bottom = 100 * height / width
    middle = bottom / 2
    pen.shape(f"0 0, 100 0, 100 {bottom}, 0 {bottom}", NAVY)
    for x in range(-110, 220, 20):
        pen.line(f"{x - 60} {middle - 80}, {x + 60} {middle + 80}", 2.4, BLUE)
        pen.line(f"{x + 60} {middle - 80}, {x - 60} {middle + 80}", 2.4, BLUE)
    pen.line(f"0 0, 100 0, 100 {bottom}, 0 {bottom}, 0 0", 16, NAVY)
    pen.line(f"8 8, 92 8, 92 {bottom - 8}, 8 {bottom - 8}, 8 8", 2)
    for radius, colour in ((30, NAVY), (27, GOLD), (24.5, NAVY)):
        pen.disc(50, middle, radius, colour)
    pen.symmetric(
        f"50 {middle - 22}, 48 {middle - 8} 42 {middle - 2} 28 {middle},"
        f"42 {middle + 2} 48 {middle + 8} 50 {middle + 22}"
    )
    return flatten(pen.finish(), WHITE)
