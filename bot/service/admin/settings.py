"""Reading and changing a server's settings."""

import json
from dataclasses import replace
from functools import lru_cache

from bot.model import refusals
from bot.model.settings import DECLARED, Settings, SettingsView
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.store import settings as stored


@lru_cache(maxsize=1024)
def parse(body: str) -> Settings:
    return Settings.from_stored(json.loads(body))


def load(tx: Tx, guild_id: int) -> Settings:
    return parse(stored.load(tx.db, guild_id))


def in_force(tx: Tx, caller: Caller) -> Settings:
    return load(tx, caller.guild_id)


def change(tx: Tx, caller: Caller, **changes: str | int) -> SettingsView:
    if caller.guild_id == DIRECT_MESSAGES:
        raise refusals.ServerOnly
    # A server can open any command to anyone, so Discord's own check is not enough.
    if not caller.manages_server:
        raise refusals.NotAManager
    for name, value in changes.items():
        allowed = DECLARED[name].values
        if isinstance(allowed, range) and value not in allowed:
            raise refusals.SettingOutOfRange(name, allowed[0], allowed[-1])
    # Merged as stored, so that what a later release has put there is kept.
    body = json.dumps(json.loads(stored.load_for_update(tx.db, caller.guild_id)) | changes)
    settings = parse(body)
    if settings.min_bet > settings.max_bet:
        raise refusals.LimitsCrossed(settings.min_bet, settings.max_bet)
    stored.save(tx.db, caller.guild_id, body)
    turn_seconds = settings.turn_seconds or round(tx.limits.turn_seconds)
    return SettingsView(replace(settings, turn_seconds=turn_seconds), changed=bool(changes))
