"""Who has a seat at a channel's table, and what becomes of it from one round to the next.

Between rounds the table is the next round's lobby. To be in for that round is to have a seat in
it, with the stake held. A member who sits it out keeps only their place in the series.
"""

from bot.engine.casino import MAX_SEATS
from bot.model import refusals
from bot.model.rounds import Plan, SeatLoss, Sitter, Status, Unseated
from bot.service.context import Caller, Tx
from bot.service.play import lifecycle, messages, seats
from bot.service.play.format import format_of
from bot.service.play.round import Round
from bot.service.play.seats import Purpose, SeatRequest
from bot.store import series

MOST_MISSED_DEALS = 2


def roster(tx: Tx, table: Round) -> dict[int, Sitter]:
    """Those who sit at the table, by member and in the order of their seats."""
    return series.sitters(tx.db, table.series_id, table.row.guild_id)


def keep(tx: Tx, table: Round, sitter: Sitter) -> None:
    series.save_sitter(tx.db, table.series_id, sitter)


def remove(tx: Tx, table: Round, user_id: int) -> None:
    series.remove_sitter(tx.db, table.series_id, user_id)


def tell(tx: Tx, table: Round, sitter: Sitter, why: SeatLoss) -> None:
    messages.tell_the_unseated(tx, table, Unseated(sitter, why))


def tell_not_dealt(tx: Tx, lobby: Round, sitter: Sitter, refusal: refusals.Refusal) -> None:
    """A break is nobody else's business, so such a member just seems to sit the round out."""
    if not isinstance(refusal, refusals.OnABreak):
        tell(tx, lobby, sitter, SeatLoss.NOT_DEALT)


def find_a_seat(caller: Caller, everyone: dict[int, Sitter], bet: int) -> Sitter:
    """Find one for a newcomer. Someone who was leaving gets their own back."""
    if sum(each.plan is not Plan.LEAVE for each in everyone.values()) >= MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    if leaver := everyone.get(caller.user_id):
        return leaver._replace(bet=bet, plan=Plan.ASK)
    number = 1 + max((each.number for each in everyone.values()), default=-1)
    return Sitter(number, caller.user_id, bet, name=caller.name)


def require_welcome(tx: Tx, table: Round, sitter: Sitter, bet: int | None) -> None:
    """Refuse now what would keep them out of the next deal."""
    seats.admit(tx, table, SeatRequest(sitter.user_id, bet, name=sitter.name), Purpose.QUEUE)


def put_in(tx: Tx, lobby: Round, sitter: Sitter) -> None:
    request = SeatRequest(sitter.user_id, sitter.bet or None, sitter.number, sitter.name)
    seats.take(tx, lobby, request)


def note_deal(tx: Tx, table: Round) -> None:
    for sitter in roster(tx, table).values():
        missed = 0 if table.has_seated(sitter.user_id) else sitter.missed + 1
        if missed >= MOST_MISSED_DEALS:
            remove(tx, table, sitter.user_id)
            tell(tx, table, sitter, SeatLoss.SAT_OUT)
        elif missed != sitter.missed:
            keep(tx, table, sitter._replace(missed=missed))


def away(table: Round) -> set[int]:
    """The members whose latest move in the round was made for them."""
    latest = {
        table.seats[game.turn or 0].user_id: recorded.made_for_them
        for game, recorded in zip(table.states, table.moves, strict=False)
    }
    return {user_id for user_id, was_away in latest.items() if was_away}


def carry_over(tx: Tx, table: Round) -> None:
    """Open the next round's lobby, and put in those who have asked to be."""
    gone, staying = away(table), []
    was_played_out = table.status is Status.FINISHED and not any(m.cut_short for m in table.moves)
    for sitter in roster(tx, table).values():
        if sitter.plan is Plan.LEAVE:
            continue
        if sitter.plan is Plan.QUEUED or sitter.user_id not in gone:
            staying.append(sitter)
        elif was_played_out:
            tell(tx, table, sitter, SeatLoss.TIMED_OUT)
    series.clear_sitters(tx.db, table.series_id)
    if table.status is not Status.FINISHED or not staying:
        return
    rules = tx.settings_of(table.row.guild_id).casino_rules()
    lobby = lifecycle.next_round(tx, table, format_of(table), rules)
    lifecycle.open_round(tx, lobby)
    for sitter in sorted(staying, key=lambda each: each.user_id):  # Or wallets could deadlock.
        if sitter.plan is not Plan.ASK:
            try:
                put_in(tx, lobby, sitter)
            except refusals.Refusal as refusal:  # They may have run short, or be busy elsewhere.
                tell_not_dealt(tx, lobby, sitter, refusal)
        stays = sitter.plan is Plan.STAY and lobby.has_seated(sitter.user_id)
        keep(tx, lobby, sitter._replace(plan=Plan.STAY if stays else Plan.ASK))
