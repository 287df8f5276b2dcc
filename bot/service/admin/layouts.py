"""Whose choice of layout a message follows."""

from bot.model.layouts import Layout, LayoutChoice
from bot.model.rounds import RoundView
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.store import members


def choose(tx: Tx, caller: Caller, style: Layout | None = None) -> LayoutChoice:
    if style is not None:
        members.set_layout(tx.db, caller.user_id, style)
    return _choice(tx, caller.user_id, caller.guild_id)


def of_member(tx: Tx, user_id: int, guild_id: int) -> Layout:
    own, server = _choice(tx, user_id, guild_id)
    return own or server


def of_round(tx: Tx, view: RoundView) -> Layout:
    """A message that several members share is in the server's."""
    if view.owner_id is None:
        return settings.load(tx, view.guild_id).layout
    return of_member(tx, view.owner_id, view.guild_id)


def _choice(tx: Tx, user_id: int, guild_id: int) -> LayoutChoice:
    stored, body = members.layout_and_settings(tx.db, user_id, guild_id)
    own = next((layout for layout in Layout if layout == stored), None)
    return LayoutChoice(own, settings.parse(body).layout)
