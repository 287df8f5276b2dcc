import io

import pytest
from PIL import Image

from bot.model.languages import LANGUAGES
from bot.model.managing import Day
from bot.text.messages.managers import usage_message
from bot.text.pictures.usage import scale
from bot.text.reader import Reader


@pytest.mark.parametrize(
    ("most", "ticks"),
    [
        (0, [0, 1]),
        (3, [0, 1, 2, 3]),
        (7, [0, 5, 10]),
        (200, [0, 100, 200]),
        (41_000, [0, 20_000, 40_000, 60_000]),
    ],
)
def test_the_scale_is_round_and_reaches_the_highest_bar(most, ticks):
    assert list(scale(most)) == ticks


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("most", [0, 2_000_000])
def test_it_is_drawn_in_every_language_at_twice_a_phones_width(language, most):
    days = [Day(20_000 + index, most // 50, most) for index in range(30)]
    png = usage_message(Reader(language), days).picture.draw()
    assert Image.open(io.BytesIO(png)).size == (568, 560)
