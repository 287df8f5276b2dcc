"""Small labels on a hand or a seat: a mark, a number or both, on a rounded plate or on none."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.engine.game import Verdict
from bot.model.scene import HandScene, SeatScene
from bot.text.pictures import marks
from bot.text.pictures.canvas import Box, blank, fill_rounded, sprite, tint
from bot.text.pictures.lettering import TIMES, grouped, signed, text_mask, text_width
from bot.text.pictures.palette import BLACK, BLUE, GOLD, GREY, MINT, PINK, RED, WHITE, Colour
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


_PLAIN = Tag(None, "", WHITE, BLACK)
_IN_PLAY = Tag(marks.pointer, "", BLACK, GOLD)
_WON = Tag(marks.tick, "", BLACK, MINT)
_LOST = Tag(marks.cross, "", WHITE, RED)
_VERDICTS = {
    Verdict.BLACKJACK: Tag(marks.star, "", BLACK, GOLD),
    Verdict.WIN: _WON,
    Verdict.DEALER_BUST: _WON,
    Verdict.DRAW: Tag(marks.equals, "", BLACK, GREY),
    Verdict.LOSS: _LOST,
    Verdict.DEALER_BLACKJACK: _LOST,
    Verdict.BUST: Tag(marks.burst, "", WHITE, RED),
    Verdict.SURRENDER: Tag(marks.flag, "", WHITE, RED),
}
_DOUBLED = Tag(None, f"{TIMES}2", WHITE, BLUE)
_INSURED = Tag(marks.shield, "", WHITE)


def hand_tags(hand: HandScene) -> Tags:
    if hand.verdict:
        look = _VERDICTS[hand.verdict]
    elif hand.bust:
        look = _VERDICTS[Verdict.BUST]
    else:
        look = _IN_PLAY if hand.in_play else _PLAIN
    text = f"{hand.total - 10}/{hand.total}" if hand.soft and hand.in_play else str(hand.total)
    total = Tag(look.mark, text, look.ink, look.plate)
    return (total, _DOUBLED) if hand.doubled else (total,)


def dealer_tags(hand: HandScene, blackjack: bool) -> Tags:
    """Never green, gold or red, which a player would take for their own result."""
    mark = marks.star if blackjack else marks.burst if hand.bust else None
    return (_PLAIN._replace(mark=mark, text=str(hand.total)),)


def seat_tags(seat: SeatScene, number: int | None, in_turn: bool) -> Tags:
    numbered = (Tag(None, str(number), BLACK, GOLD if in_turn else WHITE),) if number else ()
    return (*numbered, _INSURED) if seat.insured else numbered


def chip_tags(seat: SeatScene, *, brief: bool) -> Tags:
    """The stake, and at the end the net. In brief, the net takes the stake's place."""
    if not seat.bet:
        return ()
    if seat.result is None:
        return (Tag(marks.chip, grouped(seat.on_hands), WHITE),)
    net = seat.result.net
    ink = MINT if net > 0 else PINK if net < 0 else WHITE
    if brief:
        return (Tag(marks.chip, signed(net), ink),)
    return (Tag(marks.chip, grouped(seat.on_hands), WHITE), Tag(None, signed(net), ink, BLACK))
