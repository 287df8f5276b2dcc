"""A staked deal counts as unseen until the opposite is stored. One that stays so is called off."""

from collections.abc import Collection

from bot.model.rounds import RoundView
from bot.service.context import Tx
from bot.service.play.format import is_staked
from bot.service.play.round import Round
from bot.store import rounds


def add(tx: Tx, view: RoundView) -> None:
    """Call this with the view that is to answer an interaction, in the same transaction."""
    if view.shows_a_staked_deal and view.reason is None:
        rounds.add_unseen(tx.db, view.id)


def note_seen(tx: Tx, round_ids: Collection[int]) -> None:
    rounds.note_seen(tx.db, round_ids)


def is_unseen(tx: Tx, round_: Round) -> bool:
    return is_staked(round_) and not round_.moves and rounds.is_unseen(tx.db, round_.id)
