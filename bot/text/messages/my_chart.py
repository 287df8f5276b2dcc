"""My chart: which of the chart's hands a member knows."""

from collections.abc import Iterator

from bot.engine.chart import UP_CARDS, Cell, Section, value_name
from bot.model.training import Progress
from bot.text.markup import block, bold
from bot.text.message import Message
from bot.text.reader import Reader


def my_chart_message(reader: Reader, progress: Progress) -> Message:
    lines = [
        bold(reader.say("My chart")),
        reader.say("`+` you know it · `X` you miss it · `.` not met in practice yet"),
        reader.say("Your hand is on the left, and the dealer's card on top."),
        block(list(_table(progress))),
        reader.say("Test yourself with `/practice`."),
    ]
    return Message("\n".join(lines))


def _table(progress: Progress) -> Iterator[str]:
    marks = dict.fromkeys(progress.known, "+") | dict.fromkeys(progress.missed, "X")
    for section in Section:
        if section is not Section.HARD:
            yield ""
        yield f"{section.title():<6}2 3 4 5 6 7 8 9 T A"
        for row in dict.fromkeys(cell.row for cell in progress.cells if cell.section is section):
            cells = " ".join(marks.get(Cell(section, row, up), ".") for up in UP_CARDS)
            yield f"{_label(section, row):<6}{cells}"


def _label(section: Section, row: int) -> str:
    if section is Section.PAIR:
        return f"{value_name(row)},{value_name(row)}"
    return f"A,{row - 11}" if section is Section.SOFT else str(row)
