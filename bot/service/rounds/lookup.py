"""Finding the round that a request is about."""

from collections.abc import Collection, Iterator

from bot.model import refusals
from bot.service.context import Caller, Place, Tx
from bot.service.rounds.format import Format
from bot.service.rounds.round import Round
from bot.store import players, rounds
from bot.store.base import LARGEST_ID
from bot.store.rounds import RoundRow


def _round(tx: Tx, row: RoundRow | None) -> Round | None:
    return Round(row, tx.formats[row.kind]) if row else None


def by_id(tx: Tx, round_id: int | None) -> Round | None:
    return _round(tx, rounds.by_id(tx.db, round_id)) if round_id else None


def by_ids(tx: Tx, round_ids: Collection[int]) -> list[Round]:
    """Newest first."""
    return [Round(row, tx.formats[row.kind]) for row in rounds.by_ids(tx.db, round_ids)]


def own(tx: Tx, caller: Caller) -> Round | None:
    return _round(tx, rounds.of_member(tx.db, caller.user_id, caller.channel_id))


def of_channel(tx: Tx, place: Place, format_: Format) -> Round | None:
    """For a format of which a channel has one open round at most."""
    return _round(tx, rounds.of_channel(tx.db, *place, format_.name))


def current(tx: Tx, caller: Caller) -> Round:
    """The member's own round in this channel, or else one in which anyone here may move."""
    if round_ := own(tx, caller):
        return round_
    for format_ in tx.formats.values():
        if format_.anyone_may_move and (round_ := of_channel(tx, caller.place, format_)):
            return round_
    raise refusals.NoRound


def here(tx: Tx, caller: Caller, round_id: int) -> Round:
    """The round that a button names. It must be in the channel whose lock the caller holds."""
    round_ = by_id(tx, round_id)
    if round_ is None or round_.row.channel_id != caller.channel_id:
        raise refusals.UnknownButton
    return round_


def following(tx: Tx, caller: Caller, round_: Round) -> Round | None:
    """The round that its Play again or Rematch has opened."""
    return None if round_.row.next_id is None else here(tx, caller, round_.row.next_id)


def open_in(tx: Tx, guild_id: int, channel_id: int | None = None) -> Iterator[Round]:
    """Each is loaded as it is reached, so the caller may end one before the next."""
    for round_id in rounds.open_in(tx.db, guild_id, channel_id):
        if round_ := by_id(tx, round_id):
            yield round_


def last_of_series(tx: Tx, round_: Round) -> Round:
    """A rematch follows a round too, but begins a series of its own."""
    while (following := by_id(tx, round_.row.next_id)) and following.row.previous_id:
        round_ = following
    return round_


def newest_in(tx: Tx, round_: Round, message_id: int | None) -> Round:
    """The round that a message holds now, after any that Play again has dealt in it."""
    while round_.row.next_id and not round_.format.multiplayer:
        successor = by_id(tx, round_.row.next_id)
        if successor is None:
            break
        # Schema 1 did not record the message. Then the next round is shown only while it is open.
        unrecorded = round_.row.replaced_in is None and successor.row.ended_at is None
        if not unrecorded and round_.row.replaced_in != message_id:
            break
        round_ = successor
    return round_


def named_or_last(tx: Tx, caller: Caller, typed_id: str | None) -> Round | None:
    """The round that was named, which must be from here; or else the member's last, if any."""
    if typed_id is None:
        return by_id(tx, players.last_round_id(tx.db, caller.owner))
    digits = typed_id.strip().strip("`#")
    is_id = digits.isascii() and digits.isdigit() and len(digits) < 20
    round_ = by_id(tx, int(digits)) if is_id and int(digits) <= LARGEST_ID else None
    if round_ is None or round_.row.guild_id != caller.guild_id:
        raise refusals.UnknownRound
    if not caller.in_server and round_.row.channel_id != caller.channel_id:
        raise refusals.UnknownRound
    return round_
