"""Challenges: made, accepted, declined, and made again with the seats swapped."""

from bot.engine import Aces
from bot.service import lifecycle, moves, refusals, settings
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.service.round import FORGOTTEN, Kind, Note, Round, Shown, Status
from bot.store import rounds


def challenge(
    tx: Tx,
    caller: Caller,
    opponent_id: int | None = None,
    *,
    opponent_is_bot: bool = False,
    aces: Aces | None = None,
    bet: int | None = None,
    seat_number: int = 0,
) -> Shown:
    if opponent_id == caller.user_id:
        raise refusals.ChallengedSelf
    if opponent_is_bot:
        raise refusals.ChallengedBot
    if caller.guild_id == DIRECT_MESSAGES:
        raise refusals.ServerOnly
    house = settings.in_force(tx, caller)
    round_ = lifecycle.open_round(
        tx,
        caller,
        Kind.DUEL,
        house.duel_rules(aces),
        house,
        bet,
        seat_number=seat_number,
        invited_id=opponent_id,
    )
    if opponent_id is not None and caller.channel_id in rounds.open_channels(tx.db, opponent_id):
        raise refusals.OpponentPlaying(opponent_id)
    return Shown(round_, notify=opponent_id)


def accept(tx: Tx, caller: Caller, round_id: int) -> Shown:
    round_ = _pressed_duel(tx, caller, round_id)
    if round_.status is not Status.WAITING:
        return Shown(round_, Note.LATE)
    if round_.admits(caller.user_id):
        raise refusals.OwnChallenge
    if round_.row.invited_id not in (None, caller.user_id):
        raise refusals.NotYourChallenge(round_.row.invited_id)
    free_seat = 1 - round_.seats[0].number
    house = settings.in_force(tx, caller)
    lifecycle.take_seat(tx, caller, round_, free_seat, round_.row.bet or None, house)
    return moves.deal_to_seats(tx, caller, round_)


def decline(tx: Tx, caller: Caller, round_id: int) -> Shown:
    round_ = _pressed_duel(tx, caller, round_id)
    if round_.status is not Status.WAITING:
        return Shown(round_, Note.LATE)
    if round_.admits(caller.user_id):
        lifecycle.call_off(tx, round_, Status.WITHDRAWN)
    elif round_.row.invited_id == caller.user_id:
        lifecycle.call_off(tx, round_, Status.DECLINED)
    else:
        raise refusals.NotYourChallenge(round_.row.invited_id)
    return Shown(round_)


def rematch(tx: Tx, caller: Caller, round_id: int) -> Shown:
    """Challenge the same rival. If they asked first, this accepts."""
    previous = lifecycle.round_here(tx, caller, round_id)
    seat = previous.seat_of(caller.user_id)
    if seat is None:
        raise refusals.NotYourRound
    if previous.kind is not Kind.DUEL or previous.status is not Status.FINISHED:
        raise refusals.UnknownButton
    if previous.row.next_id is not None:
        asked = lifecycle.round_here(tx, caller, previous.row.next_id)
        if asked.status is not Status.WAITING or asked.admits(caller.user_id):
            raise refusals.AlreadyReopened
        return accept(tx, caller, asked.id)
    rival = previous.seats[1 - seat.number]
    if rival.user_id == FORGOTTEN:
        raise refusals.OpponentForgotten
    shown = challenge(
        tx,
        caller,
        rival.user_id,
        aces=previous.rules.aces,
        bet=previous.row.bet or None,
        seat_number=rival.number,
    )
    rounds.link(tx.db, previous.id, shown.round.id)
    return shown


def _pressed_duel(tx: Tx, caller: Caller, round_id: int) -> Round:
    round_ = lifecycle.round_here(tx, caller, round_id)
    if round_.kind is not Kind.DUEL:
        raise refusals.UnknownButton
    if round_.history and not round_.admits(caller.user_id):
        raise refusals.ChallengeTaken
    return round_
