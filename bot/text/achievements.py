"""The line that announces an achievement, and the list in /stats."""

from collections.abc import Iterator

from bot.model.achievements import ACHIEVEMENTS, Achievements, listed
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


def achievement_lines(
    reader: Reader, earned: Achievements, *, brief: bool = False
) -> Iterator[str]:
    """With `brief`, those that were earned earlier are only counted."""
    held = listed(earned.held)
    if not (held or earned.nearest):
        return
    yield bold(reader.say("Achievements: {held} of {all}", held=len(held), all=len(ACHIEVEMENTS)))
    yield from announcement(reader, earned.new)
    if not brief and (earlier := listed(earned.held & ~earned.new)):
        yield " · ".join(reader.say(each.title) for each in earlier)
    if earned.nearest:
        achievement, progress = earned.nearest
        title = reader.say(achievement.title)
        if progress:
            title += f" ({progress}/{achievement.goal})"
        yield small(reader.say("Next: {title}", title=title))
