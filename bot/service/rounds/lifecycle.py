"""The steps that every round goes through: opened, seated, saved, and settled or called off.

None of them knows whose press set it off. A `token` is that of the interaction whose answer will
show the round, and a timeout edits that message with it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Rules
from bot.model import refusals
from bot.model.rounds import RoundView, Seat, ShowReason, Status
from bot.model.settings import Settings
from bot.service.context import Caller, Place, Tx
from bot.service.rounds import seeds, settling
from bot.service.rounds.format import Format
from bot.service.rounds.notation import write_rules
from bot.service.rounds.round import Round
from bot.store import players, rounds
from bot.store.rounds import RoundRow

MAX_OPEN_ROUNDS = 25


class Entrant(NamedTuple):
    user_id: int
    bet: int | None = None
    seat_number: int = 0
    name: str | None = None

    @classmethod
    def of(cls, caller: Caller, bet: int | None = None, seat_number: int = 0) -> "Entrant":
        return cls(caller.user_id, bet, seat_number, caller.name)


def open_round(
    tx: Tx,
    round_id: int,
    place: Place,
    format_: Format,
    rules: Rules,
    house: Settings,
    entrants: Sequence[Entrant],
    *,
    token: str | None,
    salt: int | None = None,
    invited_id: int | None = None,
) -> Round:
    """Store a new round. With a salt it is dealt at once; without, it waits in its lobby."""
    row = RoundRow(
        id=round_id,
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        kind=format_.name,
        rules=write_rules(rules),
        hints=int(house.hints),
        bet=entrants[0].bet or 0,
        seed="",
        invited_id=invited_id,
        status=Status.WAITING,
    )
    round_ = Round(row, format_)
    seats = [_admit(tx, round_, entrant, house) for entrant in entrants]
    if format_.multiplayer:
        row.seed = seeds.fresh()
    else:
        row.seed = seeds.take_committed(tx, round_.owner_of(seats[0]))
    if salt is not None:
        round_.deal(salt)
    _restart_clock(tx, round_)
    _keep_token(tx, round_, token)
    rounds.insert(tx.db, row)
    for seat in seats:
        _store_seat(tx, round_, seat)
    if round_.history and round_.game.over:
        settling.end(tx, round_, Status.FINISHED)
    return round_


def take_seat(tx: Tx, round_: Round, entrant: Entrant, house: Settings) -> None:
    _store_seat(tx, round_, _admit(tx, round_, entrant, house))


def leave_seat(tx: Tx, round_: Round, seat: Seat) -> None:
    """Before the deal only. The stake is returned."""
    if seat.bet:
        round_.format.bank.release(tx, round_.owner_of(seat), round_.id, seat.bet, None)
    round_.seats.remove(seat)
    rounds.remove_seat(tx.db, round_.id, seat)


def save(tx: Tx, round_: Round, token: str | None) -> None:
    """Store a change: settle the round if it is over, or else give the next player their time."""
    if round_.history and round_.game.over:
        settling.end(tx, round_, Status.FINISHED)
        return
    _restart_clock(tx, round_)
    _keep_token(tx, round_, token)
    rounds.update(tx.db, round_.row)


def show_again(tx: Tx, round_: Round, token: str) -> RoundView:
    """The new message becomes the one that a timeout edits. It buys no time."""
    _keep_token(tx, round_, token)
    rounds.update(tx.db, round_.row)
    return round_.view(ShowReason.RESUMED)


def _admit(tx: Tx, round_: Round, entrant: Entrant, house: Settings) -> Seat:
    channels = rounds.open_channels(tx.db, entrant.user_id)
    if round_.row.channel_id in channels:
        raise refusals.AlreadyPlaying
    if len(channels) >= MAX_OPEN_ROUNDS:
        raise refusals.TooManyRounds(MAX_OPEN_ROUNDS)
    seat = Seat(entrant.seat_number, entrant.user_id, entrant.bet or 0, name=entrant.name)
    owner = round_.owner_of(seat)
    if entrant.bet is not None:
        balance = round_.format.bank.place_bet(tx, owner, round_.id, entrant.bet, house)
        seat = seat._replace(balance=balance)
    players.enrol(tx.db, owner, entrant.name)
    round_.seats.append(seat)
    round_.seats.sort(key=lambda each: each.number)
    return seat


def _store_seat(tx: Tx, round_: Round, seat: Seat) -> None:
    occupied_in = None if round_.format.anyone_may_move else round_.row.channel_id
    rounds.add_seat(tx.db, round_.id, seat, occupied_in)


def _restart_clock(tx: Tx, round_: Round) -> None:
    others_wait = round_.format.multiplayer and round_.status is Status.PLAYING
    allowed = tx.limits.turn_seconds if others_wait else tx.limits.idle_seconds
    round_.row.deadline = tx.now + allowed
    round_.row.counted_to = tx.now


def _keep_token(tx: Tx, round_: Round, token: str | None) -> None:
    if token is not None:
        round_.row.token = token
        round_.row.token_at = tx.now
