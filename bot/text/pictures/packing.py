"""Setting things of given widths side by side."""

from collections.abc import Sequence
from math import ceil


def span(widths: Sequence[int], gap: int) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def wrap(widths: Sequence[int], room: int, gap: int, most: int) -> list[slice]:
    """Break into lines of at most so many. One that is too wide has a line to itself."""
    lines, start = [], 0
    for end in range(1, len(widths) + 1):
        if end == len(widths) or end - start == most or span(widths[start : end + 1], gap) > room:
            lines.append(slice(start, end))
            start = end
    return lines


def wrap_evenly(widths: Sequence[int], room: int, gap: int) -> list[slice]:
    """As few lines as can be, with no more in a line than that takes."""
    lines = wrap(widths, room, gap, len(widths))
    if len(lines) < 2:
        return lines
    return min(wrap(widths, room, gap, ceil(len(widths) / len(lines))), lines, key=len)


def share(needs: Sequence[int], room: int, gap: int) -> list[int]:
    """What each needs, and an equal part of what is left over or lacking."""
    extra = (room - span(needs, gap)) // len(needs)
    return [need + extra for need in needs]
