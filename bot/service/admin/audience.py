"""Whose language and layout a message follows, and /layout."""

from typing import NamedTuple

from bot.model.layouts import Layout, LayoutChoice
from bot.model.rounds import RoundView
from bot.model.settings import Settings
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.notices import Bulletin
from bot.store import members


class Audience(NamedTuple):
    language: str
    layout: Layout


def of_answer(tx: Tx, caller: Caller, *, public: bool) -> Audience:
    own, house = _choices(tx, caller.user_id, caller.guild_id)
    language = house.public_language(caller.language) if public else caller.language
    return Audience(language, own or house.layout)


def of_round(tx: Tx, view: RoundView) -> Audience:
    """A message that several members share is in the server's layout."""
    if view.owner_id is None:
        own, house = None, settings.load(tx, view.guild_id)
    else:
        own, house = _choices(tx, view.owner_id, view.guild_id)
    language = view.language if view.private else house.public_language(view.language)
    return Audience(language, own or house.layout)


def of_bulletin(tx: Tx, bulletin: Bulletin) -> Audience:
    house = settings.load(tx, bulletin.appointment.guild_id)
    return Audience(house.public_language(bulletin.appointment.language), house.layout)


def choose_layout(tx: Tx, caller: Caller, style: Layout | None = None) -> LayoutChoice:
    if style is not None:
        members.set_layout(tx.db, caller.user_id, style)
    own, house = _choices(tx, caller.user_id, caller.guild_id)
    return LayoutChoice(own, house.layout)


def _choices(tx: Tx, user_id: int, guild_id: int) -> tuple[Layout | None, Settings]:
    stored, body = members.layout_and_settings(tx.db, user_id, guild_id)
    return next((layout for layout in Layout if layout == stored), None), settings.parse(body)
