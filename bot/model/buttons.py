"""What a button does, and the id that says so."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.engine import Move

_BUTTON_ID = re.compile(r"bj:([0-9]{1,19}):([0-9]{1,4}):([a-z-]+)(?::([0-9]{1,18}))?")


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
    REOPEN_TABLE = "next-table"
    FORGET = "forget"
    ASK_TO_FORGET = "ask-to-forget"
    BREAK = "break"  # Its step is the number of days.
    LEDGER = "ledger"  # Its amount is the page.
    HELP = "help"
    TRY_CASINO = "try-casino"
    JOIN_NEXT = "join-next"  # Next hand, at a table
    TABLE_AGAIN = "one-more"  # the same for those with a seat, on messages that are still around
    STAY_IN = "stay-in"
    NEXT_HAND = "next-hand"
    DAILY_ON_RESULT = "top-up"  # /daily, from a result
    DAILY = "daily"  # /daily, from a refusal
    LEADERBOARD = "leaderboard"
    SHOW_ROUND = "show"
    END_SEASON = "end-season"
    ERASE = "erase"
    CHAMPION_ROLE = "role"
    NO_CHAMPION_ROLE = "no-role"
    ENTER = "enter"
    STANDINGS = "standings"
    REVIEW = "review"
    VERIFY = "verify"
    # The pages of /history on either side of a round.
    OLDER = "older"
    NEWER = "newer"
    # Their step says which move is the answer.
    PRACTICE = "practice"
    PUZZLE = "puzzle"
    # A leaderboard's pages. Their step is the page.
    BY_CHIPS = "by-chips"
    BY_WINS = "by-wins"
    BY_WEEK = "by-week"
    # These stake the amount in their id, which is the one that the member was shown.
    BET = "bet"
    ALL_IN = "all-in"
    DEAL_FOR = "deal"
    BLACKJACK_FOR = "blackjack"
    JOIN_FOR = "join-for"
    SIT_FOR = "sit-for"  # the same, on the table's own message
    HAND_FOR = "hand-for"  # in a tournament
    HAND_FOR_ALL = "hand-for-all"


_WITH_AN_AMOUNT = {Action.BET, Action.ALL_IN, Action.DEAL_FOR, Action.JOIN_FOR, Action.LEDGER}
_WITH_AN_AMOUNT |= {Action.BLACKJACK_FOR, Action.HAND_FOR, Action.HAND_FOR_ALL, Action.SIT_FOR}
_ACTIONS: dict[str, Move | Action] = {each.value: each for each in (*Move, *Action)}


class Press(NamedTuple):
    """All that a button needs to work, however old it is and whichever process hears it."""

    # These say what they mean on a round's buttons. `app/buttons.py` names them for the others.
    subject: int  # the round
    step: int  # how many moves it had seen. A move's button is good for that step only.
    action: Move | Action
    amount: int | None = None

    def __str__(self) -> str:
        amount = "" if self.amount is None else f":{self.amount}"
        return f"bj:{self.subject}:{self.step}:{self.action}{amount}"

    @classmethod
    def parse(cls, custom_id: str) -> "Press | None":
        match = _BUTTON_ID.fullmatch(custom_id)
        if match is None or match[3] not in _ACTIONS or int(match[1]) >= 2**63:
            return None
        action, amount = _ACTIONS[match[3]], int(match[4]) if match[4] else None
        if (amount is None) == (action in _WITH_AN_AMOUNT):
            return None
        return cls(int(match[1]), int(match[2]), action, amount)


# These belong to no round, so any message may offer them.
PLAY_BLACKJACK = Press(0, 0, Action.BLACKJACK_FOR, 0)
JOIN_THE_TABLE = Press(0, 0, Action.JOIN_FOR, 0)
SHOW_MY_ROUND = Press(0, 0, Action.SHOW_ROUND)
COLLECT_DAILY = Press(0, 0, Action.DAILY)
SEE_LEADERBOARD = Press(0, 0, Action.LEADERBOARD)
SEE_STANDINGS = Press(0, 0, Action.STANDINGS)
SEE_HELP = Press(0, 0, Action.HELP)
ASK_TO_FORGET = Press(0, 0, Action.ASK_TO_FORGET)
