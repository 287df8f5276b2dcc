"""The one door. `admit` decides whether a member may sit and stake, in every format."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine import Game, Move
from bot.model import refusals
from bot.model.rounds import BOT, Seat
from bot.model.times import DAY, born_at
from bot.model.wallets import Member
from bot.service.chips import bank
from bot.service.context import Caller, Tx
from bot.service.play.format import format_of, series_stake
from bot.service.play.round import Round
from bot.store import opening, players, rounds
from bot.store.opening import Profile

MAX_OPEN_ROUNDS = 25


class Purpose(Enum):
    SIT = auto()  # They take a seat, and their bet is held.
    QUEUE = auto()  # They ask for a seat in a later round. Their bet is checked, and not held.
    BE_DEALT = auto()  # They sat down some time ago, and much may have changed since.
    TAKE_PART = auto()  # They are challenged, or move in a shared round.
    ENTER = auto()  # They enter a tournament that has no prize.
    ENTER_FOR_A_PRIZE = auto()
    RAISE = auto()  # They double, split or insure in a round that they are playing.


_ENTERING = (Purpose.ENTER, Purpose.ENTER_FOR_A_PRIZE)


class SeatRequest(NamedTuple):
    user_id: int
    bet: int | None = None
    seat_number: int = 0
    name: str | None = None
    profile: Profile | None = None  # It is looked up if it is not given.


def request_of(tx: Tx, caller: Caller, bet: int | None = None, seat_number: int = 0) -> SeatRequest:
    """This is for a caller who has taken or left no seat yet in this transaction."""
    return SeatRequest(caller.user_id, bet, seat_number, caller.name, tx.profile_of(caller))


def admit(tx: Tx, round_: Round, request: SeatRequest, purpose: Purpose) -> int | None:
    """Raise a refusal, or hold whatever is to be staked now and return the balance that is left.

    A refusal leaves no stake behind, so the caller may catch it and go on.
    """
    format_, bet = format_of(round_), request.bet
    member = Member(request.user_id, round_.row.guild_id)
    if (found := _profile(tx, round_, request)) is None:
        return None
    if (bet or purpose in _ENTERING) and found.break_ends_at > tx.now:
        is_raise = purpose is Purpose.RAISE
        raise refusals.NoRaiseOnABreak if is_raise else refusals.OnABreak(found.break_ends_at)
    if purpose is Purpose.RAISE:  # Whoever has been dealt a hand may play it to its end.
        return format_.bank.stake(tx, member, round_.id, bet or 0)

    if purpose is Purpose.SIT:
        _require_free_to_sit(tx, round_, request, found)
    if found.banned:
        raise refusals.Banned
    if purpose is Purpose.ENTER_FOR_A_PRIZE and (young := _too_new(tx, round_, request.user_id)):
        raise refusals.TooNewForAPrize(young.old_enough_at)
    if purpose in (Purpose.TAKE_PART, *_ENTERING):
        return None
    if found.season_is_ending and format_.uses_wallets:
        raise refusals.SeasonIsEnding

    balance = None
    if bet is not None and purpose is Purpose.SIT:
        balance = format_.bank.place_bet(tx, member, round_.id, bet)
    elif bet is not None and format_.uses_wallets:
        bank.require_bet(tx, member, bet, is_held=purpose is Purpose.BE_DEALT)
    if not found.enrolled:
        players.enrol(tx.db, member, request.name)
    return balance


def _profile(tx: Tx, round_: Round, request: SeatRequest) -> Profile | None:
    """Returns None for a seat that nothing can be held against."""
    if request.user_id == BOT or _is_agreed(round_):
        return None
    member = Member(request.user_id, round_.row.guild_id)
    return request.profile or opening.profile(tx.db, member, round_.row.channel_id)


def _is_agreed(round_: Round) -> bool:
    """A match's players agreed to its later hands at the start, so no ban or setting stops one."""
    return bool(format_of(round_).is_match and round_.series and round_.series.previous_id)


def _require_free_to_sit(tx: Tx, round_: Round, request: SeatRequest, found: Profile) -> None:
    format_ = format_of(round_)
    if request.bet is not None and round_.is_duel:
        for each in (request.user_id, round_.row.invited_id, *(s.user_id for s in round_.seats)):
            if each and (refusal := _too_new(tx, round_, each)):
                raise refusal
        bank.require_own_chips(tx, Member(request.user_id, round_.row.guild_id), request.bet)
    if found.in_this_channel and not format_.private:
        raise refusals.AlreadyPlaying
    if found.open_rounds >= MAX_OPEN_ROUNDS:
        raise refusals.TooManyRounds(MAX_OPEN_ROUNDS)


def _too_new(tx: Tx, round_: Round, user_id: int) -> refusals.AccountTooNew | None:
    """Each new account would otherwise be a gift of starting chips, or another try at a prize."""
    days = tx.settings_of(round_.row.guild_id).new_account_days
    old_enough_at = born_at(user_id) + days * DAY
    is_too_new = days and tx.now < old_enough_at
    return refusals.AccountTooNew(user_id, days, old_enough_at) if is_too_new else None


def moves_open_to(tx: Tx, seat: Seat, game: Game) -> tuple[Move, ...]:
    """Those that `admit` would let them pay for. The buttons stay, so that no break shows."""
    is_on_a_break = seat.bet and tx.break_ends_at(seat.user_id)
    return game.affordable_moves(0 if is_on_a_break else seat.balance or 0)


def add(tx: Tx, round_: Round, request: SeatRequest) -> Seat:
    """Seat a member in a round that may not be stored yet. `store` must follow."""
    found = _profile(tx, round_, request)
    balance = admit(tx, round_, request._replace(profile=found), Purpose.SIT)
    seat = Seat(request.seat_number, request.user_id, request.bet or 0, balance, request.name)
    if found:
        seat = seat._replace(achievements=found.achievements)
    if format_of(round_).is_match:
        seat = seat._replace(bet=0, balance=None)
    round_.seats.append(seat)
    round_.seats.sort(key=lambda each: each.number)
    return seat


def store(tx: Tx, round_: Round, seat: Seat) -> None:
    format_ = format_of(round_)
    occupies = not (format_.anyone_may_move or format_.private or seat.user_id == BOT)
    balance = None if format_.uses_wallets else seat.balance
    rounds.add_seat(tx.db, round_.id, seat, round_.row.channel_id if occupies else None, balance)


def take(tx: Tx, lobby: Round, request: SeatRequest) -> None:
    store(tx, lobby, add(tx, lobby, request))


def move(tx: Tx, lobby: Round, seat: Seat, number: int) -> None:
    """This is for a lobby in which nobody else sits."""
    rounds.move_seat(tx.db, lobby.id, seat, number)
    lobby.seats[:] = [seat._replace(number=number)]


def leave(tx: Tx, lobby: Round, seat: Seat) -> None:
    """The seat's bet is returned."""
    if seat.bet:
        format_of(lobby).bank.release(tx, lobby.member_of(seat), lobby.id, seat.bet, None)
    lobby.seats.remove(seat)
    rounds.remove_seat(tx.db, lobby.id, seat)


def check_before_the_deal(tx: Tx, lobby: Round, caller: Caller) -> None:
    """Refuse the caller, or turn another member away, if they could not sit down now."""
    for seat in sorted(lobby.seats, key=lambda each: each.user_id):  # Or wallets could deadlock.
        if refusal := _refusal_at_the_deal(tx, lobby, seat):
            if seat.user_id == caller.user_id:
                raise refusal
            format_of(lobby).turn_away(tx, lobby, seat, refusal)


def excuse_those_on_a_break(tx: Tx, lobby: Round) -> bool:
    """Take their waiting stakes back, as they could have. Returns whether there were any."""
    staking = [seat for seat in lobby.seats if seat.bet or series_stake(lobby)]
    ends = {seat: tx.break_ends_at(seat.user_id) for seat in staking if not _is_agreed(lobby)}
    for seat, ends_at in ends.items():
        if ends_at:
            format_of(lobby).turn_away(tx, lobby, seat, refusals.OnABreak(ends_at))
    return any(ends.values())


def _refusal_at_the_deal(tx: Tx, lobby: Round, seat: Seat) -> refusals.Refusal | None:
    request = SeatRequest(seat.user_id, seat.bet or series_stake(lobby) or None, name=seat.name)
    try:
        admit(tx, lobby, request, Purpose.BE_DEALT)
    except refusals.Refusal as refusal:
        return refusal
    return None
