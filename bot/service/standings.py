"""A member's statistics and a server's leaderboard."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.service import chips, refusals
from bot.service.chips import Reason
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.store import players, wallets
from bot.store.players import Record
from bot.store.wallets import Owner

__all__ = ["Leaderboard", "Place", "Ranking", "Record", "Stats", "leaderboard", "stats"]

TOP = 10
CHART_POINTS = 24

Ranking = Literal["chips", "wins"]


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    balance: int
    records: list[Record]
    recent_balances: list[int]


class Place(NamedTuple):
    rank: int
    user_id: int
    score: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    by: Ranking
    top: list[Place]
    own: Place | None


def stats(tx: Tx, caller: Caller, user_id: int) -> Stats:
    wallet = chips.balance(tx, caller, user_id)
    owner = Owner(user_id, caller.guild_id)
    recent = wallets.recent_balances(tx.db, owner, (Reason.STAKE, Reason.REFUND), CHART_POINTS)
    return Stats(user_id, wallet.balance, players.records(tx.db, owner), recent)


def leaderboard(tx: Tx, caller: Caller, by: Ranking) -> Leaderboard:
    if caller.guild_id == DIRECT_MESSAGES:
        raise refusals.ServerOnly
    board = players.BY_CHIPS if by == "chips" else players.BY_WINS
    best = players.top(tx.db, board, caller.guild_id, TOP)
    scores = [score for _, score in best]
    top = [Place(scores.index(score) + 1, user_id, score) for user_id, score in best]
    own = players.rank(tx.db, board, caller.owner)
    return Leaderboard(by, top, Place(own[0], caller.user_id, own[1]) if own else None)
