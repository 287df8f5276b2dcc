"""The one way from a front end to the database."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import bot.service.formats  # noqa: F401 - a stored round may be of any of them
from bot.model.places import Place
from bot.model.refusals import AlreadyPlaying, Refusal
from bot.service.chips import bank
from bot.service.context import BelongsElsewhere, Caller, Tx
from bot.service.database import Database
from bot.service.locks import whole_server
from bot.service.manage import champions, results
from bot.service.server_use import note_use
from bot.store import opening, players, receipts
from bot.store.base import Duplicate, Unavailable

__all__ = ["Repeated", "Transactions", "Unavailable"]

T = TypeVar("T")


class Repeated(Exception):
    """The interaction was delivered before. Whoever got it first answers it."""


class Transactions(Database):
    async def perform(
        self,
        caller: Caller,
        use_case: Callable[[Tx, Caller], T],
        round_id: int | None = None,
        *,
        locks_server: bool = False,
    ) -> T:
        """Run a member's request exactly once, alone in its channel and alone for its member.

        Name the round that it is about, if that is known, and the opening query brings it along.
        """

        def sign_and_act(tx: Tx) -> T:
            receipts.take_or_fail(tx.db, caller.interaction_id, tx.now)
            tx.opening = opening.read(tx.db, caller.member, caller.channel_id, round_id)
            self._require_our_schema(tx.opening.profile.schema_version)
            _recognise(tx, caller, tx.opening)
            return use_case(tx, caller)

        locks = (*whole_server(caller.guild_id), caller.user_id) if locks_server else caller.locks
        try:
            return await self._run_unchecked(sign_and_act, locks)
        except BelongsElsewhere as round_:
            place = Place.of(round_.guild_id, caller.channel_id, is_guest=True)
            there = replace(caller, place=place, manages_server=False, name=None)
            return await self.perform(there, partial(_going_no_further, use_case), round_id)
        except (Refusal, Duplicate):
            # A refusal's rollback took the receipt too, and a later copy must not be let through.
            if await self.run(lambda tx: receipts.take(tx.db, caller.interaction_id, tx.now)):
                raise
            raise Repeated from None


def _going_no_further(use_case: Callable[[Tx, Caller], T], tx: Tx, caller: Caller) -> T:
    try:
        return use_case(tx, caller)
    except BelongsElsewhere:  # They have pressed one place's button, and play a round of the other.
        raise AlreadyPlaying from None


def _recognise(tx: Tx, caller: Caller, found: opening.Opening) -> None:
    """Bring what is stored of the member up to date."""
    profile, round_id = found.profile, found.asked_for
    note_use(tx, caller, profile.server_used_at)
    tx.stored_settings[caller.guild_id] = profile.settings
    tx.stored_preferences[caller.user_id] = profile.preferences
    tx.stored_breaks[caller.user_id] = profile.break_ends_at
    if profile.has_untold_win:
        results.tell_the_winner(tx, caller)
    if profile.champions_role and profile.champions_role not in caller.role_ids:
        champions.give_again(tx, caller)
    is_renamed = profile.enrolled and caller.name not in (None, profile.name)
    if is_renamed:
        players.rename(tx.db, caller.member, caller.name or "")
    if profile.excess:
        bank.remove_excess(tx, caller.member, profile.excess)
    if is_renamed or profile.excess:  # Their seat shows both.
        tx.opening = opening.read(tx.db, caller.member, caller.channel_id, round_id)
