"""What a button does, and the id that says so."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.engine import Move

_BUTTON_ID = re.compile(r"bj:([0-9]{1,19}):([0-9]{1,4}):([a-z-]+)")


class Action(StrEnum):
    """What a button does, besides a move. Posted buttons hold these values: never rename one."""

    HINT = "hint"
    PLAY_AGAIN = "again"
    ACCEPT = "accept"
    DECLINE = "decline"
    REMATCH = "rematch"
    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    NEXT_TABLE = "next-table"
    FORGET = "forget"
    HELP = "help"
    TRY_CASINO = "try-casino"


_ACTIONS: dict[str, Move | Action] = {each.value: each for each in (*Move, *Action)}


class Press(NamedTuple):
    """All that a button needs to work, however old it is and whichever process hears it."""

    subject: int  # the round; for FORGET, the member
    step: int  # how many moves the round had seen. A move's button is good for that step only.
    action: Move | Action

    def __str__(self) -> str:
        return f"bj:{self.subject}:{self.step}:{self.action}"

    @classmethod
    def parse(cls, custom_id: str) -> "Press | None":
        match = _BUTTON_ID.fullmatch(custom_id)
        if match is None or match[3] not in _ACTIONS or int(match[1]) >= 2**63:
            return None
        return cls(int(match[1]), int(match[2]), _ACTIONS[match[3]])
