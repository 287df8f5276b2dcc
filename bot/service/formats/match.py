"""A match: several hands of a duel, with the seats swapped each time and one stake for them all.

Each hand is a round with no bet of its own, and the series keeps the score. The stake is held from
the challenge until the match is decided, or until the wait for the next one lapses.
"""

import json

from bot.model.rounds import RoundView, Score, Seat, ShowReason, Status
from bot.model.standings import Rivalry
from bot.service.context import Tx
from bot.service.play import lifecycle, lookup
from bot.service.play.format import Format, ShowContext, format_of, plain_view
from bot.service.play.round import Round
from bot.service.play.seats import SeatRequest
from bot.store import players
from bot.store.series import Series


def begin(first_hand: Round, hands: int) -> None:
    first_hand.join_series(Series(first_hand.id, first_hand.id, score=json.dumps(Score(hands))))


def score_of(round_: Round) -> Score | None:
    """The score at a match's present hand, which counts once it is finished."""
    if round_.series is None or round_.series.score is None or not round_.is_present:
        return None
    hands, played, (first, second) = json.loads(round_.series.score)
    score = Score(hands, played, (first, second))
    if round_.status is not Status.FINISHED:
        return score
    return score.after(round_.game.result(0).outcome)


def stake_won(round_: Round, seat: Seat) -> int:
    """What a seat won or lost of a match's stake, if this round was the match's last hand."""
    score = score_of(round_)
    if score is None or round_.status is not Status.FINISHED:
        return 0
    return score.net(seat.number, round_.row.bet)


def go_on(tx: Tx, round_: Round, later_hands: Format) -> None:
    """After any of its rounds has ended, open the next hand or settle the match as it stands."""
    score = score_of(round_)
    if score is None or round_.series is None:
        return
    if round_.status is not Status.FINISHED or score.decided:
        _settle(tx, round_, score)
        return
    round_.series.score = json.dumps(score.swapped())
    following = lifecycle.next_round(tx, round_, later_hands, round_.rules)
    requests = [
        SeatRequest(each.user_id, None, 1 - each.number, each.name) for each in round_.seats
    ]
    lifecycle.open_round(tx, following, requests)


def _settle(tx: Tx, round_: Round, score: Score) -> None:
    stake, bank = round_.row.bet, format_of(round_).bank
    if not stake:
        return
    for seat in sorted(round_.seats, key=lambda each: each.user_id):
        member = round_.member_of(seat)
        if not score.played or round_.status.called_off:
            round_.note_balance(seat, bank.release(tx, member, round_.id, stake, None))
            continue
        net = score.net(seat.number, stake)
        round_.note_balance(seat, bank.release(tx, member, round_.id, stake, net))
        players.add_net(tx.db, member, round_.rules.game, net)
        players.add_rivalry(tx.db, member, round_.seats[1 - seat.number].user_id, Rivalry(net=net))


def view(tx: Tx, round_: Round, context: ShowContext) -> RoundView:
    """Show the present hand, whichever was pressed, with the score and the result before it."""
    hand = lookup.present(tx, round_)
    if hand is not round_:
        context = ShowContext(reason=ShowReason.LATE if context.reason else None)
    previous = lookup.result_before(tx, hand)
    return plain_view(tx, hand, context)._replace(score=score_of(hand), previous=previous)
