"""A hand on the felt: its cards in a fan, and its tags beneath."""

from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.engine import Card
from bot.text.pictures.canvas import Box, fill_rounded
from bot.text.pictures.cards import CardSize, draw_cards
from bot.text.pictures.palette import GOLD, Colour
from bot.text.pictures.tags import Tags, draw_tags, tags_width


class Scale(NamedTuple):
    card: CardSize
    tag: int  # a tag's height
    gap: int
    glow: int  # the width of the gold around the hand in play


# Largest first. There are few, so that their sprites can all be kept.
SCALES = tuple(
    Scale(CardSize.of_width(card_width), tag, gap, glow=gap // 3 + 1)
    for card_width, tag, gap in (
        (120, 46, 12),
        (102, 42, 10),
        (86, 38, 8),
        (74, 34, 6),
        (64, 32, 6),
        (54, 28, 5),
        (46, 26, 4),
        (36, 22, 3),
        (26, 18, 3),
        (21, 16, 3),
    )
)


class Fan(NamedTuple):
    cards: tuple[Card | None, ...]
    tags: Tags = ()
    in_play: bool = False

    def least_width(self, scale: Scale) -> int:
        """In one row, with only the index showing of each card but the last."""
        cards = scale.card.width + (len(self.cards) - 1) * scale.card.index_width
        return max(cards, tags_width(self.tags, scale.tag))

    def height(self, scale: Scale, width: int) -> int:
        rows = self._row_count(scale.card, width)
        return rows * (scale.card.height + scale.glow) + (
            scale.tag + scale.gap // 4 + 1 if self.tags else 0
        )

    def rows(self, scale: Scale, room: Box) -> list[tuple[tuple[Card | None, ...], Box]]:
        """Spread as far as the room allows, and in several rows where one cannot hold them."""
        card = scale.card
        per_row = ceil(len(self.cards) / self._row_count(card, room.width))
        step = min((room.width - card.width) // max(1, per_row - 1), card.width + scale.glow)
        if step < card.width:
            step = min(step, 3 * card.width // 4)
        rows = []
        for row, start in enumerate(range(0, len(self.cards), per_row)):
            cards = self.cards[start : start + per_row]
            width = card.width + step * (len(cards) - 1)
            left = room.left + (room.width - width) // 2
            top = room.top + row * (card.height + scale.glow)
            rows.append((cards, Box(left, top, width, card.height)))
        return rows

    def draw(self, picture: Image.Image, scale: Scale, room: Box, ground: Colour) -> None:
        rows = self.rows(scale, room)
        if self.in_play:
            # All the gold first, and the widest row's last, so that no corner cuts into another.
            for _, row in reversed(rows):
                fill_rounded(picture, row.grown(scale.glow), 3 * scale.glow, GOLD, ground)
        for cards, row in rows:
            draw_cards(picture, cards, scale.card, row, GOLD if self.in_play else ground)
        left = room.left + (room.width - tags_width(self.tags, scale.tag)) // 2
        draw_tags(picture, self.tags, scale.tag, left, room.bottom - scale.tag, ground)

    def _row_count(self, card: CardSize, width: int) -> int:
        return ceil(len(self.cards) / (1 + (width - card.width) // card.index_width))
