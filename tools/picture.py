"""Draws the README's picture with the bot's own code: `make picture`."""

from pathlib import Path

from bot.engine import Move, Rules, open_shoe, parse_cards, replay, start
from bot.model.scene import scene_of
from bot.text.pictures.table import draw_table

TARGET = Path(__file__).parents[1] / "docs" / "table.png"


def sample() -> bytes:
    """A pair of eights, split, with the first hand doubled."""
    shoe = open_shoe(bytes(32), 0, 6, parse_cards("8H 6S 8C 10D 3D KH QS", 6))
    *_, game = replay(start(Rules.casino(), shoe, (100,)), [Move.SPLIT, Move.DOUBLE])
    return draw_table(scene_of(game), numbered=False)


if __name__ == "__main__":
    TARGET.write_bytes(sample())
