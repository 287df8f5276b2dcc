"""/review of the decisions in a finished round."""

from collections.abc import Awaitable, Callable

from bot.engine.advice import Advice
from bot.engine.game import Game, Position
from bot.model import refusals
from bot.model.coaching import Decision, Hint, Review
from bot.model.rounds import RecordedMove, Seat, Status
from bot.service.context import Caller, Tx
from bot.service.database import Database, Deferred
from bot.service.odds import Odds
from bot.service.play import lookup
from bot.service.play.format import format_of
from bot.service.play.round import Round


def review(tx: Tx, caller: Caller, round_id: str | int | None = None) -> Deferred[Review]:
    round_ = lookup.named_or_last(tx, caller, round_id)
    if round_ is None:
        raise refusals.NothingFinished
    by_channel = format_of(round_).anyone_may_move
    seat = round_.seats[0] if by_channel else round_.seat_of(caller.user_id)
    if seat is None:
        raise refusals.DidNotPlay
    if round_.status is not Status.FINISHED:
        raise refusals.NotFinished if round_.row.ended_at is None else refusals.NeverFinished
    outcome = round_.result_of(seat).outcome

    async def finish(_: Database, odds: Odds) -> Review:
        made = await decisions(round_, seat, odds.advise)
        cut_short = any(recorded.cut_short for recorded in round_.moves)
        left = any(recorded.automatic for _, recorded in _moves_of(round_, seat))
        facts = (by_channel, cut_short, not caller.place.everyone_has_commands, left)
        return Review(round_.id, seat.bet, outcome, made, *facts)

    return Deferred(finish)


async def decisions(
    round_: Round, seat: Seat, advise: Callable[[Position], Awaitable[Advice]]
) -> tuple[Decision, ...]:
    made = []
    for game, recorded in _moves_of(round_, seat):
        if not (recorded.cut_short or recorded.automatic):
            position = game.position()
            affordable = game.affordable_moves(0) if recorded.short_of_chips else game.legal_moves
            hint = Hint(position, await advise(position), affordable, seat.bet)
            made.append(Decision(hint, recorded))
    return tuple(made)


def _moves_of(round_: Round, seat: Seat) -> list[tuple[Game, RecordedMove]]:
    every = zip(round_.states[:-1], round_.moves, strict=True)
    return [(game, move) for game, move in every if game.turn == round_.seats.index(seat)]
