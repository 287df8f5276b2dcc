"""The smallest work that leaves a trace."""

from bot.store import receipts
from tests.databases import sql


def write(number):
    return lambda db: receipts.take(db, number, 0)


def written(url):
    return [number for (number,) in sql(url, "SELECT id FROM receipts ORDER BY id")]
