"""Carrying out the events of `model.seating`, so that stakes and stored seats follow the states.

Between rounds the table is the next round's lobby. To be in for that round is to have a seat in
it, with the stake held.
"""

from bot.engine import Outcome
from bot.engine.casino import MAX_SEATS
from bot.model import refusals
from bot.model.rounds import Status
from bot.model.seating import Event, SeatLoss, Sitter, State, Unseated
from bot.service.context import Caller, Tx
from bot.service.play import lifecycle, messages, seats
from bot.service.play.format import format_of
from bot.service.play.round import Round
from bot.service.play.seats import Purpose, SeatRequest
from bot.store import series


def everyone(tx: Tx, table: Round) -> dict[int, Sitter]:
    """By member and in the order of their seats, with those who have gone."""
    if table.series_id not in tx.stored_sitters:
        found = series.sitters(tx.db, table.series_id, table.row.guild_id)
        tx.stored_sitters[table.series_id] = found
    return tx.stored_sitters[table.series_id]


def present(tx: Tx, table: Round) -> list[Sitter]:
    return [each for each in everyone(tx, table).values() if each.state is not State.GONE]


def sitter_for(tx: Tx, table: Round, caller: Caller) -> Sitter:
    known = everyone(tx, table)
    number = 1 + max((each.number for each in known.values()), default=-1)
    return known.get(caller.user_id) or Sitter(number, caller.user_id, name=caller.name)


def choose(tx: Tx, table: Round, caller: Caller, event: Event, bet: int | None) -> None:
    """The caller asks for a seat, or a round, at that bet."""
    sitter, request = sitter_for(tx, table, caller), seats.request_of(tx, caller, bet)
    taken = sum(each.state.has_a_seat for each in present(tx, table))
    if taken >= MAX_SEATS and not sitter.state.has_a_seat:
        raise refusals.TableFull(MAX_SEATS)
    seat = table.seat_of(caller.user_id)
    if table.status is Status.PLAYING:
        seats.admit(tx, table, request, Purpose.QUEUE)
    elif seat is None:
        seats.take(tx, table, request._replace(seat_number=sitter.number))
    elif bet != (seat.bet or None):
        seats.leave(tx, table, seat)
        seats.take(tx, table, SeatRequest(sitter.user_id, bet, sitter.number, sitter.name))
    apply(tx, table, sitter._replace(bet=bet or 0), event)


def apply(tx: Tx, table: Round, sitter: Sitter, event: Event) -> Sitter:
    """In a lobby, whoever is no longer in gets their stake back."""
    sitter, known = sitter.after(event), everyone(tx, table)
    seat = table.seat_of(sitter.user_id)
    if seat and table.status is Status.WAITING and not sitter.state.is_in:
        seats.leave(tx, table, seat)
    if sitter != known.get(sitter.user_id):
        known[sitter.user_id] = sitter
        series.save_sitter(tx.db, table.series_id, sitter)
    return sitter


def turn_away(tx: Tx, lobby: Round, user_id: int, refusal: refusals.Refusal) -> None:
    sitter = apply(tx, lobby, everyone(tx, lobby)[user_id], Event.TURN_AWAY)
    if not isinstance(refusal, refusals.OnABreak):  # A break is nobody else's business.
        messages.tell_the_unseated(tx, lobby, Unseated(sitter, SeatLoss.NOT_DEALT))


def note_deal(tx: Tx, lobby: Round) -> None:
    for sitter in present(tx, lobby):
        if apply(tx, lobby, sitter, Event.DEAL).state is State.GONE:
            messages.tell_the_unseated(tx, lobby, Unseated(sitter, SeatLoss.SAT_OUT))


def away(table: Round) -> set[int]:
    """The members whose latest move in the round was made for them."""
    latest = {
        table.seats[game.turn or 0].user_id: recorded.made_for_them
        for game, recorded in zip(table.states, table.moves, strict=False)
    }
    return {user_id for user_id, was_away in latest.items() if was_away}


def carry_over(tx: Tx, table: Round) -> None:
    """Count the round towards the evening, and open the next one's lobby if anybody is left."""
    if table.status is not Status.FINISHED:
        for sitter in present(tx, table):
            apply(tx, table, sitter, Event.LEAVE)
        return
    timed_out, was_cut_short = away(table), any(each.cut_short for each in table.moves)
    for sitter in present(tx, table):
        event = Event.TIMED_OUT if sitter.user_id in timed_out else Event.ROUND_END
        now = apply(tx, table, _with_the_result(table, sitter), event)
        if sitter.state.is_in and now.state is State.GONE and not was_cut_short:
            messages.tell_the_unseated(tx, table, Unseated(sitter, SeatLoss.TIMED_OUT))
    if staying := present(tx, table):
        _open_the_next(tx, table, [each for each in staying if each.state.is_in])


def _with_the_result(table: Round, sitter: Sitter) -> Sitter:
    if (seat := table.seat_of(sitter.user_id)) is None:
        return sitter
    result = table.result_of(seat)
    wins = sitter.wins + (result.outcome is Outcome.WIN)
    return sitter._replace(played=sitter.played + 1, wins=wins, net=sitter.net + result.net)


def _open_the_next(tx: Tx, table: Round, are_in: list[Sitter]) -> None:
    rules = tx.settings_of(table.row.guild_id).casino_rules()
    lobby = lifecycle.next_round(tx, table, format_of(table), rules)
    lifecycle.open_round(tx, lobby)
    for each in sorted(are_in, key=lambda each: each.user_id):  # Or wallets could deadlock.
        try:
            seats.take(
                tx, lobby, SeatRequest(each.user_id, each.bet or None, each.number, each.name)
            )
        except refusals.Refusal as refusal:  # They may have run short, or be busy elsewhere.
            turn_away(tx, lobby, each.user_id, refusal)
