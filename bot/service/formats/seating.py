"""Who has a seat at a channel's table, and what becomes of it from one round to the next.

Between rounds the table is the next round's lobby. To be in for that round is to have a seat in
it, with the stake held. A member who sits it out keeps only their place here.
"""

from contextlib import suppress

from bot.engine.casino import MAX_SEATS
from bot.model import refusals
from bot.model.rounds import Status
from bot.model.series import Plan, Sitter
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.rounds import lifecycle
from bot.service.rounds.format import Settlement
from bot.service.rounds.lifecycle import SeatRequest
from bot.service.rounds.round import Round
from bot.store import bans, players, sitters

MOST_MISSED_DEALS = 2


def roster(tx: Tx, table: Round) -> dict[int, Sitter]:
    """By member, in the order of the seats.

    The round's seats overrule `sitters`, which an older release leaves as is during a deploy.
    """
    by_member = {
        seat.user_id: Sitter(seat.number, seat.user_id, seat.bet, name=seat.name)
        for seat in table.seats
    }
    for sitter in sitters.at(tx.db, table.row.channel_id, table.id):
        if table.admits(sitter.user_id) or sitter.plan is not Plan.STAY:
            by_member[sitter.user_id] = sitter
    return dict(sorted(by_member.items(), key=lambda pair: pair[1].number))


def keep(tx: Tx, table: Round, sitter: Sitter) -> None:
    sitters.save(tx.db, *table.place, table.id, sitter)


def find_a_seat(tx: Tx, caller: Caller, everyone: dict[int, Sitter], bet: int) -> Sitter:
    """For a newcomer, or for someone who was leaving."""
    if bans.has(tx.db, caller.owner):
        raise refusals.Banned
    if sum(each.plan is not Plan.LEAVE for each in everyone.values()) >= MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    players.enrol(tx.db, caller.owner, caller.name)
    if leaver := everyone.get(caller.user_id):
        return leaver._replace(bet=bet, plan=Plan.ASK)
    number = 1 + max((each.number for each in everyone.values()), default=-1)
    return Sitter(number, caller.user_id, bet, name=caller.name)


def put_in(tx: Tx, lobby: Round, sitter: Sitter) -> None:
    taken = [seat.number for seat in lobby.seats]
    number = max(taken) + 1 if sitter.number in taken else sitter.number  # only after a deploy
    request = SeatRequest(sitter.user_id, sitter.bet or None, number, sitter.name)
    lifecycle.take_seat(tx, lobby, request, settings.load(tx, lobby.row.guild_id))


def note_deal(tx: Tx, table: Round) -> None:
    for sitter in roster(tx, table).values():
        missed = 0 if table.admits(sitter.user_id) else sitter.missed + 1
        if missed >= MOST_MISSED_DEALS:
            sitters.remove(tx.db, table.row.channel_id, sitter.user_id)
        else:
            keep(tx, table, sitter._replace(missed=missed))


def timed_out(table: Round) -> set[int]:
    """Those whose latest move in the round was made for them."""
    latest = {
        table.seats[game.turn or 0].user_id: recorded.timed_out
        for game, recorded in zip(table.states, table.moves, strict=False)
    }
    return {user_id for user_id, was_late in latest.items() if was_late}


def carry_over(tx: Tx, table: Round, settlement: Settlement) -> None:
    """Open the next round's lobby, and put in those who have asked to be."""
    away = timed_out(table)
    staying = [
        sitter
        for sitter in roster(tx, table).values()
        if sitter.plan is Plan.QUEUED or not (sitter.plan is Plan.LEAVE or sitter.user_id in away)
    ]
    sitters.clear(tx.db, table.row.channel_id)
    if table.status is not Status.FINISHED or not staying:
        return
    house = settings.load(tx, table.row.guild_id)
    lobby = lifecycle.next_round(tx, table, table.format, house.casino_rules(), house)
    lifecycle.open_round(tx, lobby, [], house, None)
    for sitter in sorted(staying, key=lambda each: each.user_id):  # Or wallets could deadlock.
        if sitter.plan is not Plan.ASK:
            with suppress(refusals.Refusal):  # They have run short, or are busy elsewhere.
                put_in(tx, lobby, sitter)
        stays = sitter.plan is Plan.STAY and lobby.admits(sitter.user_id)
        keep(tx, lobby, sitter._replace(plan=Plan.STAY if stays else Plan.ASK))
