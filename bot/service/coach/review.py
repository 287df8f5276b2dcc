"""/review and its button: the decisions that were made in a finished round."""

from collections.abc import Awaitable, Callable

from bot.engine.advice import Advice
from bot.engine.game import Position
from bot.model import refusals
from bot.model.buttons import Press
from bot.model.coaching import Decision, Hint, Review
from bot.model.rounds import Seat, Status
from bot.service.coach.coach import Coach
from bot.service.context import Caller, Tx
from bot.service.later import Later
from bot.service.rounds import lookup
from bot.service.rounds.round import Round
from bot.service.transactions import Transactions


def review(tx: Tx, caller: Caller, typed_id: str | None = None) -> Later[Review]:
    round_ = lookup.named_or_last(tx, caller, typed_id)
    if round_ is None:
        raise refusals.NothingFinished
    by_channel = round_.format.anyone_may_move
    seat = round_.seats[0] if by_channel else round_.seat_of(caller.user_id)
    if seat is None:
        raise refusals.DidNotPlay
    if round_.status is not Status.FINISHED:
        raise refusals.NotFinished
    outcome = round_.result_of(seat).outcome

    async def finish(_: Transactions, coach: Coach) -> Review:
        made = await decisions(round_, seat, coach.advise)
        return Review(round_.id, seat.bet, outcome, made, by_channel)

    return Later(finish)


def by_button(tx: Tx, caller: Caller, pressed: Press) -> Later[Review]:
    return review(tx, caller, str(pressed.subject))


async def decisions(
    round_: Round, seat: Seat, advise: Callable[[Position], Awaitable[Advice]]
) -> tuple[Decision, ...]:
    made = []
    for game, recorded in zip(round_.states[:-1], round_.moves, strict=True):
        if game.turn == round_.seats.index(seat):
            position = game.position()
            affordable = game.affordable_moves(0) if recorded.short_of_chips else game.legal_moves
            hint = Hint(position, await advise(position), affordable, seat.bet)
            made.append(Decision(hint, recorded))
    return tuple(made)
