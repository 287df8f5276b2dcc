"""Days in a row, for /daily and the puzzle.

A day on which the bot was down is not missed, and one missed day in a week is forgiven.
"""

from bot.model.times import DAY, REST_SECONDS
from bot.model.wallets import Streak
from bot.service.context import Tx
from bot.store import uptime

FORGIVEN_EVERY_DAYS = 7
# A restart or a deploy keeps nobody away.
DOWN_SECONDS = 15 * 60


def as_of(tx: Tx, guild_id: int, streak: Streak, today: int) -> Streak:
    """The streak that today can add to, which is an empty one if too many days were missed."""
    if not 0 < streak.last_day <= today:
        return Streak()
    between = range(streak.last_day + 1, today)
    missed = set(between) - _days_down(tx, guild_id, between)
    if not missed:
        return streak
    if len(missed) == 1 and (day := missed.pop()) - streak.forgiven_day >= FORGIVEN_EVERY_DAYS:
        return streak._replace(forgiven_day=day)
    return Streak()


def with_today(tx: Tx, guild_id: int, streak: Streak, today: int) -> Streak:
    kept = as_of(tx, guild_id, streak, today)
    return kept._replace(last_day=today, days=kept.days + 1)


def _days_down(tx: Tx, guild_id: int, days: range) -> set[int]:
    if not days:
        return set()
    shard_id = tx.shard_of(guild_id)
    outages = uptime.outages(tx.db, shard_id, days[0] * DAY)
    # A member can be quicker than the scheduler, which has yet to record the outage just ended.
    seen_at = uptime.last_seen(tx.db).get(shard_id, tx.now)
    if tx.now - seen_at > 2 * REST_SECONDS:
        outages.append((seen_at, tx.now))
    return {
        day
        for day in days
        if uptime.seconds_within(outages, day * DAY, (day + 1) * DAY) >= DOWN_SECONDS
    }
