"""/chart: basic strategy for this server's casino rules."""

from bot.engine import GameName
from bot.engine.chart import Chart
from bot.model import refusals
from bot.model.rounds import Status
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.later import Later
from bot.service.rounds import lookup
from bot.store import rounds


def chart(tx: Tx, caller: Caller) -> Later[Chart]:
    house = settings.in_force(tx, caller)
    if not house.hints and _holds_a_casino_hand(tx, caller):
        raise refusals.ChartWouldBeAHint
    return Later(lambda _, coach: coach.chart(house.casino_rules()))


def _holds_a_casino_hand(tx: Tx, caller: Caller) -> bool:
    return any(
        round_.row.guild_id == caller.guild_id
        and round_.status is Status.PLAYING
        and round_.rules.game is GameName.CASINO
        for round_ in lookup.by_ids(tx, rounds.open_of(tx.db, caller.user_id))
    )
