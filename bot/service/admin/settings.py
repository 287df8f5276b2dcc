"""Reading and changing a server's settings."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from bot.engine import Payout
from bot.model import refusals
from bot.model.settings import DECLARED, Settings, SettingsView
from bot.model.times import next_month
from bot.service.coach.coach import Coach
from bot.service.context import Caller, Tx
from bot.service.later import Later
from bot.store import appointments
from bot.store import settings as stored
from bot.store.appointments import Appointment, Purpose


@lru_cache(maxsize=1024)
def parse(body: str) -> Settings:
    return Settings.from_stored(json.loads(body))


def load(tx: Tx, guild_id: int) -> Settings:
    if guild_id not in tx.settings:
        tx.settings[guild_id] = parse(stored.load(tx.db, guild_id))
    return tx.settings[guild_id]


def in_force(tx: Tx, caller: Caller) -> Settings:
    return load(tx, caller.guild_id)


def change(tx: Tx, caller: Caller, **changes: str | int) -> SettingsView | Later[SettingsView]:
    caller.require_manager()
    for name, value in changes.items():
        if isinstance(allowed := DECLARED[name].values, range):
            refusals.require_within(name, value, allowed)
    # Merged as stored, so that what a later release has put there is kept.
    body = json.dumps(json.loads(stored.load_for_update(tx.db, caller.guild_id)) | changes)
    settings = parse(body)
    if settings.min_bet > settings.max_bet:
        raise refusals.LimitsCrossed(settings.min_bet, settings.max_bet)
    stored.save(tx.db, caller.guild_id, body)
    tx.settings[caller.guild_id] = settings
    if changes.get("seasons") == "monthly":
        ending = Appointment(
            caller.guild_id,
            Purpose.END_SEASON,
            next_month(tx.now),
            caller.channel_id,
            caller.language,
        )
        appointments.make(tx.db, ending)
    elif "seasons" in changes:
        appointments.cancel(tx.db, caller.guild_id, Purpose.END_SEASON)
    turn_seconds = settings.turn_seconds or round(tx.limits.turn_seconds)
    view = SettingsView(replace(settings, turn_seconds=turn_seconds), changed=bool(changes))
    # With any other shoe or payout the house has the edge, and the odds need not be asked.
    if settings.decks == 1 and settings.blackjack_pays is Payout.THREE_TO_TWO:
        return Later(lambda _, coach: _with_any_edge(view, coach))
    return view


async def _with_any_edge(view: SettingsView, coach: Coach) -> SettingsView:
    with suppress(refusals.Overloaded):  # The change is saved, and the answer must say so.
        edge = (await coach.chart(view.settings.casino_rules())).house_edge
        if edge < 0:
            return view._replace(players_edge=-edge)
    return view
