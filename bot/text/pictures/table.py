"""A scene as one PNG."""

from functools import lru_cache

from PIL import Image

from bot.model.scene import Scene
from bot.text.pictures import marks
from bot.text.pictures.canvas import Box, blank, encode, fill, fill_rounded, flatten, sprite
from bot.text.pictures.hands import Fan, Scale
from bot.text.pictures.palette import DARK_FELT, FELT, GOLD
from bot.text.pictures.seating import WIDTH, PlacedSeat, Seating, arrange, dealer_edge, dealer_room
from bot.text.pictures.shapes import Pen
from bot.text.pictures.tags import Tags, chip_tags, dealer_tags, draw_tags, tags_width


def draw_table(scene: Scene, *, numbered: bool) -> bytes:
    """With `numbered`, each seat has a panel that bears its number, from 1."""
    seating = arrange(scene, numbered)
    scale = seating.scale
    picture = blank(WIDTH, seating.height, FELT)
    if scene.dealer and seating.dealer:
        _draw_dealer(
            picture, scale, seating.dealer, dealer_tags(scene.dealer, scene.dealer_blackjack)
        )
    for index, (placed, chips) in enumerate(
        zip(seating.seats, _chips(scene, seating), strict=True)
    ):
        if numbered:
            outline = GOLD if index == scene.turn else None
            fill_rounded(picture, placed.panel, 2 * scale.gap + 2, DARK_FELT, FELT, outline)
        _draw_seat(picture, scale, placed, chips, on_panel=numbered)
    return encode(picture)


def _chips(scene: Scene, seating: Seating) -> list[Tags]:
    """Stakes stay beside the nets only if every seat has room for both."""
    in_full = [chip_tags(seat, brief=False) for seat in scene.seats]
    for placed, chips in zip(seating.seats, in_full, strict=True):
        if tags_width(placed.seat.tags + chips, seating.scale.tag) > placed.heading.width:
            return [placed.seat.chips for placed in seating.seats]
    return in_full


def _draw_dealer(picture: Image.Image, scale: Scale, fan: Fan, total: Tags) -> None:
    room, edge = dealer_room(fan, scale), dealer_edge(fan, scale)
    fill(picture, Box(0, 0, WIDTH, edge.top), DARK_FELT)
    picture.paste(_curve(edge.height), (0, edge.top))
    fan.draw(picture, scale, room, DARK_FELT)
    _, row = fan.rows(scale, room)[0]
    middle = room.top + (room.height - scale.glow) // 2
    medallion = sprite(marks.dealer, min(2 * scale.tag, row.height), FELT, DARK_FELT)
    apart = min(2 * scale.gap, (row.left - medallion.width) // 2)
    picture.paste(medallion, (row.left - apart - medallion.width, middle - medallion.height // 2))
    apart = min(apart, (WIDTH - row.right - tags_width(total, scale.tag)) // 2)
    draw_tags(picture, total, scale.tag, row.right + apart, middle - scale.tag // 2, DARK_FELT)


@lru_cache(maxsize=16)
def _curve(height: int) -> Image.Image:
    pen = Pen(WIDTH, height, DARK_FELT)
    depth = (100 * height / WIDTH - 0.9) * 4 / 3
    edge = f"0 0.3, 33 {depth + 0.3} 67 {depth + 0.3} 100 0.3"
    pen.shape(f"0 0, {edge}, 100 0")
    pen.line(edge, 0.45, GOLD)
    return flatten(pen.finish(), FELT)


def _draw_seat(
    picture: Image.Image, scale: Scale, placed: PlacedSeat, chips: Tags, *, on_panel: bool
) -> None:
    seat, _, heading, rooms = placed
    ground = DARK_FELT if on_panel else FELT
    if on_panel:
        draw_tags(picture, seat.tags, scale.tag, heading.left, heading.top, ground)
        left = heading.right - tags_width(chips, scale.tag)
        draw_tags(picture, chips, scale.tag, left, heading.top, ground)
    else:
        tags = seat.tags + chips
        left = heading.left + (heading.width - tags_width(tags, scale.tag)) // 2
        top = rooms[0].top - scale.gap - scale.tag if rooms else heading.top
        draw_tags(picture, tags, scale.tag, left, top, ground)
    for fan, room in zip(seat.fans, rooms, strict=True):
        fan.draw(picture, scale, room, ground)
    if not rooms:
        # Outlines where a duellist's two cards will lie.
        card, middle = scale.card, heading.left + heading.width // 2
        top = (heading.bottom + placed.panel.bottom - card.height - scale.tag) // 2
        for left in (middle - scale.glow - card.width, middle + scale.glow):
            place = Box(left, top, card.width, card.height)
            fill_rounded(picture, place, card.radius, DARK_FELT, ground, FELT)
