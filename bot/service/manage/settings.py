"""/settings: showing and changing a server's settings."""

import json
import logging
from dataclasses import replace

from bot.engine import Payout
from bot.model import refusals
from bot.model.managing import AuditEntry, ManagerAction, Person, SettingChange
from bot.model.options import Role
from bot.model.settings import DECLARED, Settings, SettingsView
from bot.model.times import next_month
from bot.service.context import Caller, Tx
from bot.service.database import Deferred
from bot.service.manage import champions
from bot.service.odds import Odds
from bot.store import audit_log, jobs, servers
from bot.store.champions import trouble
from bot.store.jobs import Job, JobKind

log = logging.getLogger(__name__)


def confirm_role(tx: Tx, caller: Caller, role: Role) -> SettingsView | Deferred[SettingsView]:
    caller.require_manager()
    champions.require_fit(role)
    return change(tx, caller, champion_role=role.id)


def change(tx: Tx, caller: Caller, **changes: object) -> SettingsView | Deferred[SettingsView]:
    """A role waits for `confirm_role`, because the bot cannot check all that it can do."""
    caller.require_manager()
    guild_id, role_to_confirm = caller.guild_id, None
    if isinstance(role := changes.get("champion_role"), Role):
        champions.require_fit(role)
        role_to_confirm = role.id
        del changes["champion_role"]
    for name, value in changes.items():
        if isinstance(allowed := DECLARED[name].values, range):
            refusals.require_within(name, value, allowed)
    tx.stored_settings[guild_id] = stored = servers.lock_settings(tx.db, guild_id)
    before = _in_force(tx, guild_id)
    tx.stored_settings[guild_id] = body = json.dumps(json.loads(stored) | changes)
    settings = _in_force(tx, guild_id)
    if settings.min_bet > settings.max_bet:
        raise refusals.LimitsCrossed(settings.min_bet, settings.max_bet)
    servers.save_settings(tx.db, guild_id, body)
    _record(tx, caller, before, settings)
    if changes.get("seasons") == "monthly":
        ends_at = next_month(tx.now)
        jobs.schedule(
            tx.db, Job(guild_id, JobKind.END_MONTH, ends_at, caller.channel_id, caller.language)
        )
    elif "seasons" in changes:
        jobs.cancel(tx.db, guild_id, JobKind.END_MONTH)
    view = SettingsView(settings, changed=bool(changes), role_link=caller.application.role_link)
    view = view._replace(role_to_confirm=role_to_confirm)
    if "champion_role" in changes:
        champions.look_again(tx, guild_id, caller.channel_id, caller.language)
    elif settings.champion_role:
        view = view._replace(role_trouble=trouble(tx.db, guild_id))
    # With any other shoe or payout the house has the edge, and the odds need not be asked.
    if settings.decks == 1 and settings.blackjack_pays is Payout.THREE_TO_TWO:
        return Deferred(lambda _, odds: _with_any_edge(view, odds))
    return view


def _in_force(tx: Tx, guild_id: int) -> Settings:
    settings = tx.settings_of(guild_id)
    return replace(settings, turn_seconds=settings.turn_seconds or round(tx.limits.turn_seconds))


def _record(tx: Tx, caller: Caller, before: Settings, after: Settings) -> None:
    entry = AuditEntry(tx.now, Person(caller.user_id), ManagerAction.SET)
    for line, name in enumerate(DECLARED):
        setting = SettingChange(name, getattr(before, name), getattr(after, name))
        if setting.before != setting.after:
            changed = entry._replace(setting=setting)
            audit_log.add(tx.db, caller.guild_id, caller.interaction_id, changed, line)


async def _with_any_edge(view: SettingsView, odds: Odds) -> SettingsView:
    try:
        edge = (await odds.chart(view.settings.casino_rules())).house_edge
    except Exception as error:  # noqa: BLE001 - the change is saved, and the answer must say so
        log.warning("Could not work out the house edge (%r)", error)
        return view
    return view._replace(players_edge=-edge) if edge < 0 else view
