"""Whose language and layout a message follows, and /layout."""

from typing import NamedTuple

from bot.model.layouts import Layout, LayoutChoice
from bot.model.rounds import RoundView
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.notices import Bulletin
from bot.store import members


class Audience(NamedTuple):
    language: str
    layout: Layout


def of_answer(tx: Tx, caller: Caller, *, public: bool) -> Audience:
    house = settings.in_force(tx, caller)
    language = house.public_language(caller.language) if public else caller.language
    return Audience(language, _own_layout(tx, caller.user_id) or house.layout)


def of_round(tx: Tx, view: RoundView) -> Audience:
    """A message that several members share is in the server's layout."""
    house = settings.load(tx, view.guild_id)
    own = None if view.owner_id is None else _own_layout(tx, view.owner_id)
    language = view.language if view.private else house.public_language(view.language)
    return Audience(language, own or house.layout)


def of_bulletin(tx: Tx, bulletin: Bulletin) -> Audience:
    house = settings.load(tx, bulletin.appointment.guild_id)
    return Audience(house.public_language(bulletin.appointment.language), house.layout)


def choose_layout(tx: Tx, caller: Caller, style: Layout | None = None) -> LayoutChoice:
    if style is not None:
        members.set_layout(tx.db, caller.user_id, style)
        tx.layouts[caller.user_id] = style
    return LayoutChoice(_own_layout(tx, caller.user_id), settings.in_force(tx, caller).layout)


def _own_layout(tx: Tx, user_id: int) -> Layout | None:
    """One that only a later release knows is passed over."""
    if user_id not in tx.layouts:
        tx.layouts[user_id] = members.layout(tx.db, user_id)
    stored = tx.layouts[user_id]
    return Layout(stored) if stored and stored in list(Layout) else None
