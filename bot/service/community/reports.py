"""/manage usage and export, which read much and so are done on a snapshot."""

from bot.model.community import Day, Deed, ExportRow
from bot.model.times import DAY, HISTORY_DAYS
from bot.service.admin import settings
from bot.service.community.managers import record
from bot.service.context import Caller, Tx
from bot.service.later import Later, on_a_snapshot
from bot.store import boards, seasons, servers

MAX_EXPORTED = 100_000


def usage(tx: Tx, caller: Caller) -> Later[list[Day]]:
    caller.require_manager()

    def by_day(tx: Tx) -> list[Day]:
        today = int(tx.now // DAY)
        return [
            Day(day, *servers.usage(tx.db, caller.guild_id, day * DAY, (day + 1) * DAY))
            for day in range(today - HISTORY_DAYS + 1, today + 1)
        ]

    return on_a_snapshot(by_day)


def export(tx: Tx, caller: Caller) -> Later[list[ExportRow]]:
    caller.require_manager()
    record(tx, caller, Deed.EXPORT)

    def everyone(tx: Tx) -> list[ExportRow]:
        season = seasons.latest(tx.db, caller.guild_id).number
        starting = settings.in_force(tx, caller).starting_chips
        rows = boards.everyone(tx.db, caller.guild_id, season, starting, MAX_EXPORTED)
        return [ExportRow(*row) for row in rows]

    return on_a_snapshot(everyone)
