"""The line that announces an achievement, and the list in /stats."""

from collections.abc import Iterator

from bot.model.achievements import ACHIEVEMENTS, Cabinet, listed
from bot.text.markup import bold, small
from bot.text.reader import Reader


def announcement(reader: Reader, earned: int, who: str | None = None) -> Iterator[str]:
    """It gives one line or none. Leave `who` out where it is plain whose round it is."""
    if not earned:
        return
    titles = reader.listed(bold(reader.say(each.title)) for each in listed(earned))
    if who is None:
        yield "🏅 " + reader.say("Achievement: {titles}", titles=titles)
    else:
        yield "🏅 " + reader.say("Achievement for {who}: {titles}", who=who, titles=titles)


def cabinet_lines(reader: Reader, cabinet: Cabinet, *, brief: bool = False) -> Iterator[str]:
    """With `brief`, those that were earned earlier are only counted."""
    held = listed(cabinet.held)
    if not (held or cabinet.nearest):
        return
    yield bold(reader.say("Achievements: {held} of {all}", held=len(held), all=len(ACHIEVEMENTS)))
    yield from announcement(reader, cabinet.new)
    if not brief and (earlier := listed(cabinet.held & ~cabinet.new)):
        yield " · ".join(reader.say(each.title) for each in earlier)
    if cabinet.nearest:
        achievement, progress = cabinet.nearest
        title = reader.say(achievement.title)
        if progress:
            title += f" ({progress}/{achievement.goal})"
        yield small(reader.say("Next: {title}", title=title))
