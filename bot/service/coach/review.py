"""/review: the decisions that were made in a finished round."""

from dataclasses import replace

from bot.engine.advice import Advice
from bot.model import refusals
from bot.model.coaching import Decision, Review
from bot.model.rounds import Status
from bot.service.coach.odds import NeedsOdds
from bot.service.context import Caller, Tx
from bot.service.rounds import lookup


def review(tx: Tx, caller: Caller, typed_id: str | None = None) -> NeedsOdds[Review]:
    round_ = lookup.named_or_last(tx, caller, typed_id)
    if round_ is None:
        raise refusals.NothingFinished
    by_channel = round_.format.anyone_may_move
    seat = round_.seats[0] if by_channel else round_.seat_of(caller.user_id)
    if seat is None:
        raise refusals.NotYourRound
    if round_.status is not Status.FINISHED:
        raise refusals.NotFinished
    index = round_.seats.index(seat)
    positions, made = [], []
    for game, recorded in zip(round_.history[:-1], round_.moves, strict=True):
        if game.turn == index:
            offered = game.affordable_moves(0) if recorded.short_of_chips else game.legal_moves
            positions.append(replace(game.position(), moves=offered))
            made.append(recorded)
    outcome = round_.game.result(index).outcome

    def judged(advices: list[Advice]) -> Review:
        decisions = tuple(map(Decision, positions, made, advices))
        return Review(round_.id, seat.bet, outcome, decisions, by_channel)

    return NeedsOdds(positions, judged)
