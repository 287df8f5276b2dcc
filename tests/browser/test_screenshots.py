"""`make screenshots`. Pixels differ from one browser to the next, so they are not compared."""

import pytest
from PIL import Image

from tools.screenshots import FOLDER, take_screenshots


@pytest.mark.usefixtures("chromium")
async def test_it_takes_the_pictures_that_the_readme_shows(tmp_path):
    await take_screenshots(tmp_path)
    taken = sorted(tmp_path.iterdir())
    assert [each.name for each in taken] == sorted(each.name for each in FOLDER.glob("*.png"))
    for path in taken:
        with Image.open(path) as new, Image.open(FOLDER / path.name) as kept:
            assert new.size == kept.size
        assert path.stat().st_size < 100_000
