"""A member's statistics and a server's leaderboard."""

from bot.model import refusals
from bot.model.options import User
from bot.model.standings import Leaderboard, Ranking, Standing, Stats
from bot.model.wallets import Owner, Reason
from bot.service.admin import settings
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.service.economy import chips
from bot.store import players, rivalries, wallets

TOP = 10
CHART_POINTS = 60

_BOARDS = {Ranking.CHIPS: players.BY_CHIPS, Ranking.WINS: players.BY_WINS}


def stats(tx: Tx, caller: Caller, member: User | None = None) -> Stats:
    balance = chips.balance(tx, caller, member)
    owner = Owner(balance.user_id, caller.guild_id)
    recent = wallets.recent_balances(tx.db, owner, (Reason.STAKE, Reason.REFUND), CHART_POINTS)
    return Stats(
        balance,
        tuple(players.records(tx.db, owner)),
        tuple(recent),
        rivalries.between(tx.db, caller.owner, owner.user_id),
    )


def leaderboard(tx: Tx, caller: Caller, by: Ranking = Ranking.CHIPS) -> Leaderboard:
    if caller.guild_id == DIRECT_MESSAGES:
        raise refusals.ServerOnly
    best = players.top(tx.db, _BOARDS[by], caller.guild_id, TOP)
    scores = [score for _, score, _ in best]
    top = tuple(
        Standing(scores.index(score) + 1, user_id, score, name) for user_id, score, name in best
    )
    own = players.rank(tx.db, _BOARDS[by], caller.owner)
    standing = Standing(own[0], caller.user_id, own[1]) if own else None
    return Leaderboard(by, top, standing, settings.in_force(tx, caller))
