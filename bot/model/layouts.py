"""The ways in which a round can be drawn."""

from enum import StrEnum
from typing import NamedTuple


class Layout(StrEnum):
    """The values are stored."""

    EXACT = "exact"
    COMPACT = "compact"
    PICTURE = "picture"


class LayoutChoice(NamedTuple):
    own: Layout | None
    server: Layout
