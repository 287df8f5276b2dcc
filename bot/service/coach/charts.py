"""/chart: basic strategy for this server's casino rules."""

from bot.engine import GameName
from bot.engine.chart import Chart
from bot.model import refusals
from bot.model.rounds import Status
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.later import Later
from bot.service.rounds import lookup
from bot.service.rounds.round import Round
from bot.store import rounds


def chart(tx: Tx, caller: Caller) -> Later[Chart]:
    house = settings.in_force(tx, caller)
    if any(not (house.hints and each.format.allows_hints) for each in _casino_hands(tx, caller)):
        raise refusals.ChartWouldBeAHint
    return Later(lambda _, coach: coach.chart(house.casino_rules()))


def _casino_hands(tx: Tx, caller: Caller) -> list[Round]:
    """Those that they are playing in this server."""
    return [
        round_
        for round_ in lookup.by_ids(tx, rounds.open_of(tx.db, caller.user_id))
        if round_.row.guild_id == caller.guild_id
        and round_.status is Status.PLAYING
        and round_.rules.game is GameName.CASINO
    ]
