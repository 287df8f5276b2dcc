"""/duel: challenges made, accepted, declined, and made again with the seats swapped."""

from bot.engine import Aces
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import FORGOTTEN, RoundView, Status
from bot.service.admin import settings
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.service.rounds import lifecycle, lookup, moves, settling
from bot.service.rounds.format import Format
from bot.service.rounds.lifecycle import Entrant
from bot.service.rounds.round import Round
from bot.store import rounds


def challenge(
    tx: Tx,
    caller: Caller,
    opponent: User | None = None,
    aces: Aces | None = None,
    bet: int | None = None,
    seat_number: int = 0,
) -> RoundView:
    invited_id = opponent.id if opponent else None
    if invited_id == caller.user_id:
        raise refusals.ChallengedSelf
    if opponent and opponent.is_bot:
        raise refusals.ChallengedBot
    if caller.guild_id == DIRECT_MESSAGES:
        raise refusals.ServerOnly
    house = settings.in_force(tx, caller)
    round_ = lifecycle.open_round(
        tx,
        caller.interaction_id,
        caller.place,
        DUEL,
        house.duel_rules(aces),
        house,
        [Entrant.of(caller, bet, seat_number)],
        token=caller.token,
        invited_id=invited_id,
    )
    if opponent and caller.channel_id in rounds.open_channels(tx.db, opponent.id):
        raise refusals.OpponentPlaying(opponent.id)
    return round_.view(ping=invited_id)


def _accept(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    if round_.admits(caller.user_id):
        raise refusals.OwnChallenge
    if round_.row.invited_id not in (None, caller.user_id):
        raise refusals.NotYourChallenge(round_.row.invited_id)
    entrant = Entrant.of(caller, round_.row.bet or None, 1 - round_.seats[0].number)
    lifecycle.take_seat(tx, round_, entrant, settings.in_force(tx, caller))
    return moves.deal_to_seats(tx, caller, round_)


def _decline(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    if round_.admits(caller.user_id):
        settling.end(tx, round_, Status.WITHDRAWN)
    elif round_.row.invited_id == caller.user_id:
        settling.end(tx, round_, Status.DECLINED)
    else:
        raise refusals.NotYourChallenge(round_.row.invited_id)
    return round_.view()


def _rematch(tx: Tx, caller: Caller, previous: Round) -> RoundView:
    """Challenge the same rival. If they asked first, this accepts."""
    if asked := lookup.following(tx, caller, previous):
        if asked.status is not Status.WAITING or asked.admits(caller.user_id):
            raise refusals.AlreadyReopened
        return _accept(tx, caller, asked)
    [rival] = [seat for seat in previous.seats if seat.user_id != caller.user_id]
    if rival.user_id == FORGOTTEN:
        raise refusals.OpponentForgotten
    bet = previous.row.bet or None
    view = challenge(tx, caller, User(rival.user_id), previous.rules.aces, bet, rival.number)
    rounds.link(tx.db, previous.id, view.id)
    return view


DUEL = Format(
    "duel",
    multiplayer=True,
    lobby_buttons={Action.ACCEPT: _accept, Action.DECLINE: _decline},
    result_buttons={Action.REMATCH: _rematch},
    latecomer_refusals=dict.fromkeys([Status.PLAYING, Status.FINISHED], refusals.ChallengeTaken),
)
