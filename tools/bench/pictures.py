"""What a picture of the table costs, beside encoding the same pixels once more."""

import io
import random
import statistics
import time

from PIL import Image

from bot.engine import Rules, open_shoe, start
from bot.model.scene import scene_of
from bot.text.pictures.table import draw_table

SETUPS = {
    "casino, alone": (Rules.casino(), 1),
    "duel": (Rules.duel(), 2),
    "five seats": (Rules.casino(), 5),
    "seven seats": (Rules.casino(), 7),
}


def _scenes(rules, seats, count):
    chance = random.Random(1)
    for salt in range(count):
        game = start(rules, open_shoe(bytes(32), salt, rules.decks), (50,) * seats)
        while not game.over and chance.random() < 0.9:
            game = game.play(chance.choice(game.legal_moves))
        yield scene_of(game)


def _milliseconds(work, *arguments, **options):
    began = time.thread_time()
    result = work(*arguments, **options)
    return 1000 * (time.thread_time() - began), result


async def pictures(folder, options):
    for name, (rules, seats) in SETUPS.items():
        drawing, encoding, sizes = [], [], []
        for scene in _scenes(rules, seats, 400):
            milliseconds, png = _milliseconds(draw_table, scene, numbered=seats > 1)
            pixels = Image.open(io.BytesIO(png)).copy()
            drawing.append(milliseconds)
            encoding.append(_milliseconds(pixels.save, io.BytesIO(), "PNG")[0])
            sizes.append(len(png))
        median, warm = statistics.median(drawing), sorted(drawing[200:])
        print(
            f"a picture, {name}: {median:.1f} ms [10], p95 once warm {warm[190]:.1f} ms, "
            f"{median / statistics.median(encoding):.2f}x Pillow's default encoding alone, "
            f"at most {max(sizes) / 1000:.0f} kB [60]"
        )
