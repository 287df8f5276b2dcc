"""The steps that every round goes through: opened, seated, saved, and settled or called off."""

from bot.engine import Outcome, Rules
from bot.service import chips, refusals, seeds
from bot.service.context import Caller, Tx
from bot.service.round import Kind, Note, Round, Shown, Status, write_rules
from bot.service.settings import Settings
from bot.store import players, rounds
from bot.store.rounds import RoundRow, Seat
from bot.store.wallets import Owner

MAX_OPEN_ROUNDS = 25

_SIGNS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}


def own_round(tx: Tx, user_id: int, channel_id: int) -> Round | None:
    row = rounds.of_member(tx.db, user_id, channel_id)
    return Round(row) if row else None


def channel_round(tx: Tx, channel_id: int, kind: Kind) -> Round | None:
    row = rounds.of_channel(tx.db, channel_id, kind)
    return Round(row) if row else None


def round_here(tx: Tx, caller: Caller, round_id: int) -> Round:
    """The round that a button names. It must be in the channel whose lock the caller holds."""
    row = rounds.by_id(tx.db, round_id)
    if row is None or row.channel_id != caller.channel_id:
        raise refusals.UnknownButton
    return Round(row)


def open_round(
    tx: Tx,
    caller: Caller,
    kind: Kind,
    rules: Rules,
    house: Settings,
    bet: int | None,
    *,
    seat_number: int = 0,
    invited_id: int | None = None,
) -> Round:
    """Store a new round with the caller in it. One that waits for nobody is dealt at once."""
    row = RoundRow(
        id=caller.interaction_id,
        guild_id=caller.guild_id,
        channel_id=caller.channel_id,
        kind=kind,
        rules=write_rules(rules),
        hints=int(house.hints),
        bet=bet or 0,
        seed="",
        invited_id=invited_id,
        status=Status.WAITING,
    )
    round_ = Round(row)
    seat = _admit(tx, caller, round_, seat_number, bet, house)
    if round_.multiplayer:
        row.seed = seeds.fresh()
    else:
        row.seed = seeds.take_committed(tx, caller.owner)
        round_.deal(caller.interaction_id)
    _restart_clock(tx, round_)
    _keep_token(tx, round_, caller)
    rounds.insert(tx.db, row)
    rounds.add_seat(tx.db, row.id, seat, None if kind is Kind.SHARED else row.channel_id)
    if round_.history and round_.game.over:
        _end(tx, round_, Status.FINISHED)
    return round_


def take_seat(
    tx: Tx, caller: Caller, round_: Round, number: int, bet: int | None, house: Settings
) -> None:
    seat = _admit(tx, caller, round_, number, bet, house)
    rounds.add_seat(tx.db, round_.id, seat, caller.channel_id)


def _admit(
    tx: Tx, caller: Caller, round_: Round, number: int, bet: int | None, house: Settings
) -> Seat:
    channels = rounds.open_channels(tx.db, caller.user_id)
    if caller.channel_id in channels:
        raise refusals.AlreadyPlaying
    if len(channels) >= MAX_OPEN_ROUNDS:
        raise refusals.TooManyRounds(MAX_OPEN_ROUNDS)
    seat = Seat(number, caller.user_id, bet or 0)
    if bet is not None:
        seat.balance = chips.place_bet(tx, caller.owner, round_.id, bet, house)
    if round_.multiplayer:
        seeds.committed(tx, caller.owner)  # Their result will need this row.
    round_.seats.append(seat)
    round_.seats.sort(key=lambda each: each.number)
    return seat


def save(tx: Tx, round_: Round, caller: Caller | None) -> None:
    """Store a change: settle the round if it is over, or else give the next player their time."""
    if round_.history and round_.game.over:
        _end(tx, round_, Status.FINISHED)
        return
    _restart_clock(tx, round_)
    if caller is not None:
        _keep_token(tx, round_, caller)
    rounds.update(tx.db, round_.row)


def show_again(tx: Tx, round_: Round, caller: Caller) -> Shown:
    """The new message becomes the one that a timeout edits. It buys no time."""
    _keep_token(tx, round_, caller)
    rounds.update(tx.db, round_.row)
    return Shown(round_, Note.RESUMED)


def call_off(tx: Tx, round_: Round, status: Status) -> None:
    """End a round that was never dealt, and return its stakes."""
    _end(tx, round_, status)


def _restart_clock(tx: Tx, round_: Round) -> None:
    others_wait = round_.multiplayer and round_.status is Status.PLAYING
    allowed = tx.patience.turn_seconds if others_wait else tx.patience.idle_seconds
    round_.row.deadline = tx.now + allowed
    round_.row.counted_to = tx.now


def _keep_token(tx: Tx, round_: Round, caller: Caller) -> None:
    round_.row.token = caller.token
    round_.row.token_at = tx.now


def _end(tx: Tx, round_: Round, status: Status) -> None:
    row = round_.row
    row.status, row.ended_at, row.deadline, row.token = status, tx.now, None, None
    rounds.update(tx.db, row)
    # In the order of the members' ids, so that two tables never wait for each other's wallets.
    for index, seat in sorted(enumerate(round_.seats), key=lambda pair: pair[1].user_id):
        owner = Owner(seat.user_id, row.guild_id)
        result = round_.game.result(index) if status is Status.FINISHED else None
        if seat.bet:
            net = result.net if result else None
            seat.balance = chips.release(tx, owner, row.id, round_.stake(index), net)
        rounds.close_seat(tx.db, row.id, seat)
        if result is None:
            continue
        counts = round_.kind is not Kind.SHARED  # Anyone may have played a shared hand.
        players.note_round(tx.db, owner, row.id, won=counts and result.outcome is Outcome.WIN)
        if counts:
            players.add_result(tx.db, owner, round_.rules.game, _SIGNS[result.outcome], result.net)
