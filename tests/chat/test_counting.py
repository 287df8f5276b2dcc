"""/practice topic:counting, and the chart's page of indices."""

import re

import pytest

from bot.engine import Rules
from tests.databases import on_sqlite
from tests.engine.charts import chart_for, indices_for

pytestmark = [pytest.mark.usefixtures("client"), on_sqlite]


@pytest.fixture(scope="module", autouse=True)
def _worked_out_already():
    """In tests the odds share the bot's loop, where a busy machine would make its answer late."""
    chart_for(Rules.casino())
    indices_for(Rules.casino())


def first_answer(seen):
    return next(iter(seen.buttons.values()))


async def test_each_step_is_scored_and_a_question_is_answered_once(ann, bob):
    await ann.command("preferences", layout="compact")
    seen = await ann.command("practice", topic="counting")
    assert "counting gains nothing there" in seen.content
    assert "That practice is over" in (await bob.press(seen, first_answer(seen))).content
    late = first_answer(seen)
    for step in ("2/4 Running count", "3/4 True count", "4/4 Index plays", "1/4 Card values"):
        seen = await ann.press(seen, step)
        answer = first_answer(seen)
        seen = await ann.press(seen, answer)
        assert re.match(r"\S+ \*\*(Right|Wrong):", seen.content)
        assert f"**{step}** · right: {int('Right:' in seen.content)} of 1" in seen.content
        assert (await ann.press(seen, answer)).content == seen.content
    seen = await ann.press(seen, late)
    assert ("did not count" in seen.content, " of 1" in seen.content) == (True, True)


@pytest.mark.slow
async def test_the_chart_leads_to_the_indices(ann):
    page = await ann.press(await ann.command("chart"), "Counting indices")
    assert "Any hand against an ace: +3" in page.content
