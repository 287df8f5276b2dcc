"""The calendar, and how long things are kept. The privacy page promises the latter."""

from datetime import UTC, datetime

DAY = 24 * 60 * 60
DISCORDS_EPOCH = 1_420_070_400  # Its ids count milliseconds from then.
HISTORY_DAYS = 30
# What is kept of a forgotten wallet stays longer only where `/daily` is slow to make up its loss.
FORGOTTEN_DAYS, MOST_FORGOTTEN_DAYS = 7, 180
# A server that the bot is not in is erased once nobody has played there for this long.
ABANDONED_DAYS = 180
RECEIPT_SECONDS = 60 * 60
# An idle bot leaves its database alone for this long, so that a free one can go to sleep.
REST_SECONDS = 60 * 60


def week_of(moment: float) -> int:
    """Weeks begin on Monday, UTC. 1970 began on a Thursday."""
    return int((moment // DAY + 3) // 7)


def next_month(moment: float) -> float:
    """When it begins, in UTC."""
    now = datetime.fromtimestamp(moment, UTC)
    return datetime(now.year + now.month // 12, now.month % 12 + 1, 1, tzinfo=UTC).timestamp()


def born_at(discord_id: int) -> float:
    return (discord_id >> 22) / 1000 + DISCORDS_EPOCH


def id_at(moment: float, *, like: int) -> int:
    """An id for what no interaction has made. Another id's low bits set it apart."""
    return int((moment - DISCORDS_EPOCH) * 1000) << 22 | like & (1 << 22) - 1
