"""A challenge or a table that has not been dealt."""

from bot.engine import commitment
from bot.engine.casino import MAX_SEATS
from bot.service.round import Kind, Round, Status
from bot.text.narrators import NARRATORS
from bot.text.words import PLAY_MONEY, chips, countdown, mention, small


def lobby_lines(round_: Round) -> list[str]:
    if round_.status is not Status.WAITING:
        refund = " The stakes are returned." if any(seat.bet for seat in round_.seats) else ""
        return [_why_called_off(round_) + refund]
    rules = NARRATORS[round_.rules.game].describe(round_.rules)
    lapses = countdown(round_.row.deadline or 0)
    return [
        *(_challenge(round_) if round_.kind is Kind.DUEL else _table(round_)),
        small(f"{rules} · lapses {lapses} · round `{round_.id}`"),
        small(f"Commitment, for /verify: `{commitment(round_.seed)}`"),
    ]


def _challenge(round_: Round) -> list[str]:
    challenger, invited = round_.seats[0], round_.row.invited_id
    whom = "anyone" if invited is None else mention(invited)
    stakes = f" for {chips(round_.row.bet)} each" if round_.row.bet else ""
    return [
        f"{mention(challenger.user_id)} challenges {whom} to a duel of 21{stakes}.",
        f"The challenger is Player {challenger.number + 1}. "
        "Player 2 plays knowing Player 1's total.",
    ]


def _table(round_: Round) -> list[str]:
    lines = [f"**The table is open**, with {len(round_.seats)} of {MAX_SEATS} seats taken."]
    for number, seat in enumerate(round_.seats, start=1):
        bet = chips(seat.bet) if seat.bet else "no bet"
        lines.append(f"Seat {number}: {mention(seat.user_id)}, {bet}")
    stake = f"for {chips(round_.row.bet)}" if round_.row.bet else "with no bet"
    lines.append(
        f"**Join** takes a seat {stake}, and `/table bet:` one with a bet of your own. "
        "Anyone seated may **Start**."
    )
    if any(seat.bet for seat in round_.seats):
        lines.append(small(PLAY_MONEY))
    return lines


def _why_called_off(round_: Round) -> str:
    if round_.kind is Kind.TABLE:
        why = "nobody pressed Start" if round_.status is Status.LAPSED else "everyone left"
        return f"The table {'lapsed' if round_.seats else 'closed'}: {why}. `/table` opens another."
    challenger = mention(round_.seats[0].user_id)
    match round_.status:
        case Status.DECLINED:
            return f"{mention(round_.row.invited_id or 0)} declined the challenge of {challenger}."
        case Status.WITHDRAWN:
            return f"{challenger} withdrew the challenge."
        case _:
            return f"The challenge of {challenger} lapsed: nobody accepted it in time."
