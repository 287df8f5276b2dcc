"""/chart, and the same chart as text."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

from bot.engine import Move
from bot.engine.chart import LETTERS, UP_CARDS, Chart, rows, value_name
from bot.model.buttons import SEE_MY_CHART
from bot.model.languages import translatable
from bot.text.markup import block, bold, small
from bot.text.message import Message, Picture
from bot.text.messages.buttons import buttons_for
from bot.text.messages.counting import indices_button
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES, rules_in_force

_OR_ELSE_HIT = translatable("If you cannot double or surrender, hit.")
_SMALL_LETTERS = {
    Move.STAND: translatable("Where the letter has a small `s`, stand instead of hitting."),
    Move.SPLIT: translatable("Where the letter has a small `p`, split instead of hitting."),
}
_EXCEPTIONS = {
    Move.STAND: translatable("With {hand} against {cards}, stand instead of hitting."),
    Move.SPLIT: translatable("With {hand} against {cards}, split instead of hitting."),
}


def chart_message(reader: Reader, chart: Chart) -> Message:
    heading = [bold(reader.say("Basic strategy")), edge(reader, chart.house_edge)]
    how = reader.say("Your hand is on the left, and the dealer's card on top.")
    below = [
        reader.say("Test yourself with `/practice`."),
        small(rules_in_force(reader, chart.rules)),
    ]
    caption = "\n".join([*heading, how, *key(reader, chart), *below])
    table = block(list(_narrow_table(chart)))
    notes = [_letters(reader, chart), *_fallbacks_in_words(reader, chart), _other_advice(reader)]
    as_text = "\n".join([*heading, table, how, *notes, *below])
    alt_text = "; ".join(" ".join(line.split()) for line in chart_table(chart) if line)
    buttons = (*buttons_for(reader, (SEE_MY_CHART,)), indices_button(reader))
    picture = Picture(partial(_draw, chart), alt_text, as_text)
    return Message(caption, buttons, picture=picture)


@lru_cache(maxsize=16)
def _draw(chart: Chart) -> bytes:
    from bot.text.pictures.chart import draw_chart  # Pillow is loaded at the first picture.

    return draw_chart(chart)


def edge(reader: Reader, house_edge: float) -> str:
    size = reader.percent(abs(house_edge), 2)
    if house_edge < 0:
        return reader.say("Played this way, the player has an edge of {edge}.", edge=size)
    return reader.say("Played this way, the house has an edge of {edge}.", edge=size)


def key(reader: Reader, chart: Chart) -> list[str]:
    lines = [_letters(reader, chart), reader.say(_OR_ELSE_HIT)]
    for move, sentence in _SMALL_LETTERS.items():
        if move in chart.fallbacks.values():
            lines.append(reader.say(sentence))
    return [*lines, _other_advice(reader)]


def _other_advice(reader: Reader) -> str:
    return reader.say("If you cannot split, play the hand by its total. Never take insurance.")


def _fallbacks_in_words(reader: Reader, chart: Chart) -> Iterator[str]:
    """The narrow table has no room for the small letters."""
    yield reader.say(_OR_ELSE_HIT)
    for label, cells in chain.from_iterable(rows(chart).values()):
        for move, sentence in _EXCEPTIONS.items():
            ups = [
                value_name(up)
                for up, cell in zip(UP_CARDS, cells, strict=True)
                if cell[1:] == LETTERS[move].lower()
            ]
            if ups:
                yield reader.say(sentence, hand=label, cards=reader.either(ups))


def _letters(reader: Reader, chart: Chart) -> str:
    moves = [move for move in LETTERS if move is not Move.SURRENDER or chart.rules.surrender]
    return " · ".join(f"`{LETTERS[move]}`\u00a0{reader.say(MOVE_NAMES[move])}" for move in moves)


def chart_table(chart: Chart) -> Iterator[str]:
    for section, section_rows in rows(chart).items():
        for label, cells in [(section.title(), list(map(value_name, UP_CARDS))), *section_rows]:
            yield f"{label:<9}{''.join(cell.ljust(3) for cell in cells)}".rstrip()
        yield ""


def _narrow_table(chart: Chart) -> Iterator[str]:
    """One letter a cell, which is all that fits a phone."""
    yield f"{'':<8}2 3 4 5 6 7 8 9 T A"
    for section_rows in rows(chart).values():
        yield ""
        yield from (f"{label:<8}{' '.join(c[0] for c in cells)}" for label, cells in section_rows)
