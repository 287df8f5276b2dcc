"""What is stored of practice in counting, and when it goes."""

import pytest

from bot.model import refusals
from bot.model.buttons import Action
from bot.service.coach import counting
from tests.databases import contents


async def test_other_rules_bring_another_shoe_and_keep_the_score(ann, manager):
    lesson = await ann.press(Action.COUNT, (await ann(counting.begin)).id, 0)
    with pytest.raises(refusals.UnknownButton):
        await ann.press(Action.COUNT, lesson.id, 5)
    await manager.set(surrender=False)
    lesson = await ann.press(Action.COUNT, lesson.id, 0)
    assert (lesson.uncounted, lesson.question.earlier, lesson.score.out_of) == (True, (), 1)


async def test_forget_and_an_erasure_delete_it(ann, bob, manager, do_jobs, database_url):
    lesson = await ann(counting.begin)
    await bob(counting.begin)
    await ann.forget()
    with pytest.raises(refusals.PracticeIsOver):
        await ann.press(Action.COUNT, lesson.id, 0)
    assert [row["user_id"] for row in contents(database_url)["counting"]] == [bob.id]
    await manager.press(Action.ERASE, ann.guild_id)
    await do_jobs()
    assert contents(database_url)["counting"] == []
