"""/duel: challenges made, accepted, declined, and made again with the seats swapped."""

from dataclasses import replace
from itertools import permutations

from bot.engine import Aces, Move, Outcome, duel_bot
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import BOT, FORGOTTEN, RoundView, Status
from bot.model.series import Score
from bot.model.settings import Settings
from bot.model.standings import Rivalry
from bot.model.times import DAY, born_at
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.economy import bets, chips
from bot.service.formats import matches
from bot.service.rounds import lifecycle, lookup, moves, settling
from bot.service.rounds.format import Format, Settlement
from bot.service.rounds.lifecycle import SeatRequest
from bot.service.rounds.round import Round
from bot.store import bans, rivalries, rounds


def challenge(
    tx: Tx,
    caller: Caller,
    opponent: User | None = None,
    aces: Aces | None = None,
    bet: str | int | None = None,
    hands: int | None = None,
    seat_number: int = 0,
) -> RoundView:
    invited_id = opponent.id if opponent else None
    format_ = _choose_format(caller, opponent, hands, staked=bet is not None)
    house, stake = settings.in_force(tx, caller), bets.amount(tx, caller, bet)
    rules = house.duel_rules(aces)
    round_ = lifecycle.new_round(caller.interaction_id, caller, format_, rules, house, stake)
    if hands:
        matches.keep_score(round_, Score(hands))
    if format_.against_bot:
        requests = [
            SeatRequest.of(caller, None, seat_number),
            SeatRequest(BOT, None, 1 - seat_number),
        ]
        salt = caller.interaction_id
        return lifecycle.open_round(tx, round_, requests, house, caller, salt=salt).view()
    round_.row.invited_id = invited_id
    lifecycle.open_round(tx, round_, [], house, caller)
    _sit_down(tx, caller, round_, stake, seat_number, house)
    if opponent and bans.has(tx.db, caller.owner._replace(user_id=opponent.id)):
        raise refusals.OpponentBanned
    if opponent and caller.channel_id in rounds.open_channels(tx.db, opponent.id):
        raise refusals.OpponentPlaying(opponent.id)
    return round_.view(ping=invited_id)


def _choose_format(
    caller: Caller, opponent: User | None, hands: int | None, *, staked: bool
) -> Format:
    if opponent and opponent.id == BOT:
        if staked:
            raise refusals.BotTakesNoBet
        return AGAINST_BOT
    if opponent and opponent.id == caller.user_id:
        raise refusals.ChallengedSelf
    if opponent and opponent.is_bot:
        raise refusals.ChallengedBot
    if not caller.in_server:
        raise refusals.NoRivalHere
    return MATCH if hands else DUEL


def _sit_down(
    tx: Tx, caller: Caller, round_: Round, stake: int | None, number: int, house: Settings
) -> None:
    if stake is not None:
        for user_id in (caller.user_id, round_.row.invited_id, *(s.user_id for s in round_.seats)):
            _require_an_older_account(tx, user_id, house)
    is_match = round_.format is MATCH
    with bets.with_retry_buttons(Action.DEAL_FOR, caller.interaction_id, other_bets=False):
        request = SeatRequest.of(caller, None if is_match else stake, number)
        lifecycle.take_seat(tx, round_, request, house)
        if is_match and stake is not None:
            chips.place_bet(tx, caller.owner, round_.id, stake, house)


def _require_an_older_account(tx: Tx, user_id: int | None, house: Settings) -> None:
    """A new account's starting chips would otherwise be one lost duel from anyone's wallet."""
    if user_id and house.new_account_days:
        old_enough_at = born_at(user_id) + house.new_account_days * DAY
        if tx.now < old_enough_at:
            raise refusals.AccountTooNew(user_id, house.new_account_days, old_enough_at)


def _accept(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    if round_.admits(caller.user_id):
        raise refusals.OwnChallenge
    if round_.row.invited_id not in (None, caller.user_id):
        raise refusals.NotYourChallenge(round_.row.invited_id)
    free_seat = 1 - round_.seats[0].number
    _sit_down(tx, caller, round_, round_.row.bet or None, free_seat, settings.in_force(tx, caller))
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
    score = matches.score_of(previous)
    terms = (previous.rules.aces, previous.row.bet or None, score.hands if score else None)
    view = challenge(tx, caller, User(rival.user_id), *terms, rival.number)
    rounds.link(tx.db, previous.id, view.id)
    return view


def _after_a_hand(tx: Tx, round_: Round, settlement: Settlement) -> None:
    against_bot = round_.format.against_bot
    if round_.status is Status.FINISHED and not against_bot:
        for (owner, result), (rival, _) in permutations(settlement.seats):
            assert result is not None
            won, lost = result.outcome is Outcome.WIN, result.outcome is Outcome.LOSS
            more = Rivalry(int(won), int(lost), int(not (won or lost)), result.net)
            rivalries.add(tx.db, owner, rival.user_id, more)
    matches.go_on(tx, round_, AGAINST_BOT if against_bot else LATER_HAND)


def _bots_move(tx: Tx, round_: Round) -> Move | None:
    return duel_bot.choose(round_.game.position()) if round_.mover.user_id == BOT else None


DUEL = Format(
    "duel",
    multiplayer=True,
    lobby_buttons={Action.ACCEPT: _accept, Action.DECLINE: _decline},
    result_buttons={Action.REMATCH: _rematch},
    latecomer_refusals=dict.fromkeys([Status.PLAYING, Status.FINISHED], refusals.ChallengeTaken),
    stakes_go_to_the_rival=True,
    follow=_after_a_hand,
)
MATCH = replace(DUEL, name="match", holds_one_stake=True, complete_view=matches.complete_view)
# It has no Decline, with which whoever is ahead could stop.
LATER_HAND = replace(
    MATCH,
    name="later-hand",
    lobby_buttons={Action.NEXT_HAND: matches.next_hand},
    latecomer_refusals=dict.fromkeys(Status, refusals.NotYourRound),
)
AGAINST_BOT = replace(LATER_HAND, name="bot", against_bot=True, automatic_move=_bots_move)
