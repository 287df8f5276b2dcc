"""Finding the round that a request is about."""

from collections.abc import Collection

from bot.model import refusals
from bot.model.places import NO_SERVER, Place
from bot.model.rounds import RoundView, Status
from bot.service.context import BelongsElsewhere, Caller, Tx
from bot.service.play.format import FORMATS, TABLE_KIND, Format, plain_view, show
from bot.service.play.round import Round
from bot.store import opening, players, rounds, series
from bot.store.base import LARGEST_ID
from bot.store.rounds import RoundRow


def _round(tx: Tx, row: RoundRow | None) -> Round | None:
    if row is None:
        return None
    return Round(
        row, series.by_ids(tx.db, [row.series_id]).get(row.series_id) if row.series_id else None
    )


def by_id(tx: Tx, round_id: int | None) -> Round | None:
    return _round(tx, rounds.by_id(tx.db, round_id)) if round_id else None


def by_ids(tx: Tx, round_ids: Collection[int]) -> list[Round]:
    """The newest comes first."""
    rows = rounds.by_ids(tx.db, round_ids)
    found = series.by_ids(tx.db, {row.series_id for row in rows if row.series_id})
    return [Round(row, found.get(row.series_id or 0)) for row in rows]


def own(tx: Tx, caller: Caller) -> Round | None:
    found = tx.opening
    if found is None or found.asked_for is not None:
        found = opening.read(tx.db, caller.member, caller.channel_id, None)
    if found.round:
        _require_its_wallets(caller, found.round)
    return _round(tx, found.round)


def _require_its_wallets(caller: Caller, row: RoundRow) -> None:
    """A guest may finish a server's round, but can begin no other with its chips."""
    if row.guild_id == caller.guild_id:
        return
    if row.guild_id == NO_SERVER or (not caller.place.is_server and row.ended_at is None):
        raise BelongsElsewhere(row.guild_id)
    raise refusals.UnknownButton


def of_channel(tx: Tx, place: Place, format_: Format) -> Round | None:
    """This is for a format of which a channel has one open round at most."""
    return _round(tx, rounds.of_channel(tx.db, place.guild_id, place.channel_id, format_.name))


def current(tx: Tx, caller: Caller) -> Round:
    """The member's own round in this channel, or else one in which anyone here may move."""
    if round_ := own(tx, caller):
        return round_
    for format_ in FORMATS.values():
        if format_.anyone_may_move and (round_ := of_channel(tx, caller.place, format_)):
            return round_
    raise refusals.NoRound


def lobby_here(tx: Tx, caller: Caller) -> Round | None:
    """The round that the member waits to be dealt, or else the one that the channel waits for."""
    found = (own(tx, caller), of_channel(tx, caller.place, FORMATS[TABLE_KIND]))
    return next((each for each in found if each and each.status is Status.WAITING), None)


def here(tx: Tx, caller: Caller, round_id: int) -> Round:
    """The round that a button names. It must be in the channel whose lock the caller holds."""
    came_along = tx.opening if tx.opening and tx.opening.asked_for == round_id else None
    round_ = _round(tx, came_along.round) if came_along else by_id(tx, round_id)
    if round_ is None or round_.row.channel_id != caller.channel_id:
        raise refusals.UnknownButton
    _require_its_wallets(caller, round_.row)
    return round_


def following(tx: Tx, caller: Caller, round_: Round) -> Round | None:
    """The round that its Play again or Rematch has opened."""
    return None if round_.row.next_id is None else here(tx, caller, round_.row.next_id)


def present(tx: Tx, round_: Round) -> Round:
    """The present round of its series, or the round itself if it is in none."""
    if round_.series is None or round_.is_present:
        return round_
    row = rounds.by_id(tx.db, round_.series.present_id)
    return Round(row, round_.series) if row else round_


def result_before(tx: Tx, present_round: Round) -> RoundView | None:
    """The result that stays in view until this round of its series is dealt."""
    previous_id = present_round.series.previous_id if present_round.series else None
    row = rounds.by_id(tx.db, previous_id) if previous_id and not present_round.states else None
    return plain_view(tx, Round(row)) if row else None


def newest_in(tx: Tx, round_: Round, message_id: int | None) -> Round:
    """The round that a message holds now, after any that Play again has dealt in it."""
    while message_id is not None and round_.row.replaced_in == message_id:
        successor = by_id(tx, round_.row.next_id)
        if successor is None:
            break
        round_ = successor
    return round_


def view_now(tx: Tx, round_id: int, message_id: int | None) -> RoundView | None:
    """What a message that has shown this round should show now. A new one has no id yet."""
    round_ = by_id(tx, round_id)
    return show(tx, newest_in(tx, round_, message_id), message_id) if round_ else None


def view_if_back_in(tx: Tx, round_id: int, message_id: int | None) -> RoundView | None:
    """The same for a retired message, which stays so unless a press has made it the live one."""
    round_ = by_id(tx, round_id)
    newest = round_ and present(tx, newest_in(tx, round_, message_id))
    return show(tx, newest, message_id) if newest and newest.row.message_id == message_id else None


def named_or_last(tx: Tx, caller: Caller, named: str | int | None) -> Round | None:
    """The round that was named, which must be from here; or else the member's last, if any."""
    if named is None:
        return by_id(tx, players.last_round_id(tx.db, caller.member))
    digits = str(named).strip().strip("`#")
    is_id = digits.isascii() and digits.isdigit() and len(digits) < 20
    round_ = by_id(tx, int(digits)) if is_id and int(digits) <= LARGEST_ID else None
    if round_ is None or not _may_look_at(caller, round_):
        raise refusals.UnknownRound
    return round_


def _may_look_at(caller: Caller, round_: Round) -> bool:
    if round_.row.guild_id != NO_SERVER:
        return round_.row.guild_id == caller.guild_id
    is_their_own = not caller.place.is_server and round_.has_seated(caller.user_id)
    return is_their_own or round_.row.channel_id == caller.channel_id
