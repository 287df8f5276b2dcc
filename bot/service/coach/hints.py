"""Who may have a hint, and about which position; and /chart, which could serve as one."""

from contextlib import suppress

from bot.engine import GameName
from bot.engine.chart import Chart
from bot.model import refusals
from bot.model.coaching import Hint
from bot.model.rounds import RoundView, Seat, Status
from bot.service.context import Caller, Tx
from bot.service.database import Database, Deferred
from bot.service.odds import Odds
from bot.service.play import lookup, seats, turns, unseen_deals
from bot.service.play.format import format_of
from bot.service.play.round import Round
from bot.store import rounds


def by_command(tx: Tx, caller: Caller) -> Deferred[Hint]:
    return _hint(tx, caller, lookup.current(tx, caller))


def by_button(tx: Tx, caller: Caller, round_id: int, step: int) -> Deferred[Hint] | RoundView:
    round_ = lookup.here(tx, caller, round_id)
    return turns.late_view(tx, caller, round_, step) or _hint(tx, caller, round_)


def _hint(tx: Tx, caller: Caller, round_: Round) -> Deferred[Hint]:
    if format_of(round_).private:
        raise refusals.UnknownButton
    if not tx.settings_of(caller.guild_id).hints:
        raise refusals.HintsOff
    seat, game = turns.decision_of(round_, caller)
    unseen_deals.note_seen(tx, [round_.id])  # A hint shows the cards too.
    _note_hint(tx, round_, seat)
    position, affordable = game.position(), seats.moves_open_to(tx, seat, game)

    async def finish(_: Database, odds: Odds) -> Hint:
        advice = await odds.advise(position)
        if affordable != game.affordable_moves(seat.balance or 0) and not position.asks_insurance:
            advice = advice.among(affordable)  # They are on a break, and not short of chips.
        return Hint(position, advice, affordable, seat.bet)

    return Deferred(finish)


def _note_hint(tx: Tx, round_: Round, seat: Seat) -> None:
    if seat == round_.mover:
        rounds.note_hint(tx.db, round_.id, round_.step)
    else:
        rounds.note_hint_ahead(tx.db, round_.id, seat)


def chart(tx: Tx, caller: Caller) -> Deferred[Chart]:
    settings = tx.settings_of(caller.guild_id)
    for round_ in lookup.by_ids(tx, rounds.open_of(tx.db, caller.user_id)):
        in_play_here = round_.row.guild_id == caller.guild_id and round_.status is Status.PLAYING
        if not (in_play_here and round_.rules.game is GameName.CASINO):
            continue
        if not settings.hints or format_of(round_).private:
            raise refusals.ChartWouldBeAHint
        with suppress(refusals.NotYourTurn):  # Their hand is over.
            _note_hint(tx, round_, turns.decision_of(round_, caller)[0])
    return Deferred(lambda _, odds: odds.chart(settings.casino_rules()))
