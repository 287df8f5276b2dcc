"""/duel: challenges made, accepted, declined, and made again as a rematch."""

from itertools import permutations
from typing import ClassVar

from bot.engine import Aces, Move, Outcome, duel_bot
from bot.engine.draw import challengers_seat
from bot.model import refusals
from bot.model.buttons import Action, RoundPress
from bot.model.options import User
from bot.model.rounds import BOT, FORGOTTEN, RoundView, Seat, Status
from bot.model.standings import Rivalry
from bot.model.wallets import Member
from bot.service.chips import bets
from bot.service.context import Caller, Tx
from bot.service.formats import match
from bot.service.play import lifecycle, lookup, messages, seats, turns
from bot.service.play.format import (
    FORMATS,
    Buttons,
    Format,
    Players,
    ShowContext,
    format_of,
    plain_view,
    register,
    show,
)
from bot.service.play.round import Round
from bot.service.play.seats import Purpose, SeatRequest
from bot.store import cooldowns, opening, players, rounds

# A challenger who was not taken up does not ping that member again for this long.
QUIET_SECONDS = 10 * 60


def challenge(
    tx: Tx,
    caller: Caller,
    opponent: User | None = None,
    aces: Aces | None = None,
    bet: str | None = None,
    hands: int | None = None,
    seat_number: int = 0,
) -> RoundView:
    format_ = _choose_format(caller, opponent, hands, staked=bet is not None)
    if opponent and (theirs := _challenge_from(tx, caller, opponent.id)):
        return lifecycle.show_again(tx, theirs, caller)
    stake, rules = bets.amount(tx, caller, bet), tx.settings_of(caller.guild_id).duel_rules(aces)
    round_ = lifecycle.new_round(tx, caller.interaction_id, caller, format_, rules, stake)
    if hands:
        match.begin(round_, hands)
    if format_ is AGAINST_BOT:
        both = [
            seats.request_of(tx, caller, None, seat_number),
            SeatRequest(BOT, None, 1 - seat_number),
        ]
        lifecycle.open_round(tx, round_, both, caller, salt=caller.interaction_id)
        return show(tx, round_)
    round_.row.invited_id = opponent.id if opponent else None
    lifecycle.open_round(tx, round_, shown_to=caller)
    _sit_down(tx, caller, round_, stake, seat_number)
    if opponent is None:
        return show(tx, round_)
    _require_free_to_accept(tx, round_, opponent.id)
    return show(tx, round_, ping=opponent.id if _may_ping(tx, round_, opponent.id) else None)


def _challenge_from(tx: Tx, caller: Caller, rival_id: int) -> Round | None:
    """One of the rival's that waits in this channel, and that the caller could accept."""
    row = opening.read(tx.db, Member(rival_id, caller.guild_id), caller.channel_id, None).round
    if row is None or row.guild_id != caller.guild_id or row.status != Status.WAITING:
        return None
    is_a_challenge = Action.ACCEPT in FORMATS[row.kind].lobby_buttons
    is_for_them = row.invited_id in (None, caller.user_id)
    return lookup.by_id(tx, row.id) if is_a_challenge and is_for_them else None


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
    if not caller.place.has_other_players:
        raise refusals.NoRivalHere
    if hands:
        return MATCH
    return DRAWN_DUEL if staked else DUEL


def _sit_down(tx: Tx, caller: Caller, lobby: Round, stake: int | None, number: int) -> None:
    with bets.with_retry_buttons(Action.DEAL_FOR, caller.interaction_id, other_bets=False):
        seats.take(tx, lobby, seats.request_of(tx, caller, stake, number))


def _require_free_to_accept(tx: Tx, lobby: Round, user_id: int) -> None:
    try:
        seats.admit(tx, lobby, SeatRequest(user_id), Purpose.TAKE_PART)
    except refusals.Banned:
        raise refusals.OpponentBanned from None
    if not tx.preferences_of(user_id).challenges:
        raise refusals.TakesNoChallenges(user_id)
    if lobby.row.channel_id in rounds.open_channels(tx.db, user_id):
        raise refusals.OpponentPlaying(user_id)


def _may_ping(tx: Tx, lobby: Round, rival_id: int) -> bool:
    """While one challenge waits, a second in another channel is silent too."""
    mark = cooldowns.of_challenges(lobby.seats[0].user_id, rival_id)
    if cooldowns.ends_at(tx.db, mark) > tx.now:
        return False
    cooldowns.set_end(tx.db, mark, tx.now + tx.limits.idle_seconds + QUIET_SECONDS)
    return not (lobby.row.bet and tx.break_ends_at(rival_id))


def _accept(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    if lobby.has_seated(caller.user_id):
        raise refusals.OwnChallenge
    if lobby.row.invited_id not in (None, caller.user_id):
        raise refusals.NotYourChallenge(lobby.row.invited_id)
    [challenger] = lobby.seats
    if lobby.row.bet and seats.excuse_those_on_a_break(tx, lobby):
        messages.retire(tx, lobby, caller)
        return show(tx, lobby, caller.message_id)
    if lobby.row.invited_id:
        cooldowns.clear(tx.db, cooldowns.of_challenges(challenger.user_id, caller.user_id))
    if format_of(lobby) is DRAWN_DUEL:
        seats.move(tx, lobby, challenger, challengers_seat(lobby.seed, caller.interaction_id))
    _sit_down(tx, caller, lobby, lobby.row.bet or None, 1 - lobby.seats[0].number)
    return turns.deal_to_seats(tx, caller, lobby)


def _decline(tx: Tx, caller: Caller, lobby: Round) -> RoundView:
    messages.hand_over(tx, lobby, caller)
    if lobby.has_seated(caller.user_id):
        lifecycle.end(tx, lobby, Status.WITHDRAWN)
    elif lobby.row.invited_id == caller.user_id:
        lifecycle.end(tx, lobby, Status.DECLINED)
    else:
        raise refusals.NotYourChallenge(lobby.row.invited_id)
    return show(tx, lobby, caller.message_id)


def _rematch(tx: Tx, caller: Caller, previous: Round) -> RoundView:
    """Challenge the same rival. If they asked first, this accepts."""
    if not previous.is_present:
        raise refusals.AlreadyReopened
    asked = lookup.following(tx, caller, previous)
    if asked and asked.status in (Status.WAITING, Status.PLAYING, Status.FINISHED):
        if asked.status is not Status.WAITING or asked.has_seated(caller.user_id):
            raise refusals.AlreadyReopened
        return _accept(tx, caller, asked)
    [rival] = [seat for seat in previous.seats if seat.user_id != caller.user_id]
    if rival.user_id == FORGOTTEN:
        raise refusals.OpponentForgotten
    score, bet = match.score_of(previous), previous.row.bet
    terms = (previous.rules.aces, str(bet) if bet else None, score.hands if score else None)
    view = challenge(tx, caller, User(rival.user_id), *terms, rival.number)
    if view.reason is None:  # Or else it is a challenge of the rival's, on terms of its own.
        rounds.link(tx.db, previous.id, caller.interaction_id)
    return view


class Duel(Format):
    name = "duel"
    players = Players.SEVERAL
    lobby_buttons: ClassVar[Buttons] = {Action.ACCEPT: _accept, Action.DECLINE: _decline}
    result_buttons: ClassVar[Buttons] = {Action.REMATCH: _rematch}

    def press(self, tx: Tx, caller: Caller, round_: Round, pressed: RoundPress) -> RoundView | None:
        if pressed.action in self.lobby_buttons and not round_.has_seated(caller.user_id):
            if pressed.action is Action.NEXT_HAND:
                raise refusals.NotYourRound
            if round_.states:
                raise refusals.ChallengeTaken
        # A match that nobody played on has ended between two hands.
        has_lapsed = round_.status is Status.LAPSED and len(round_.seats) > 1
        if pressed.action is Action.REMATCH and has_lapsed and round_.has_seated(caller.user_id):
            return _rematch(tx, caller, round_)
        return None

    def turn_away(self, tx: Tx, lobby: Round, seat: Seat, refusal: refusals.Refusal) -> None:
        """A challenge whose maker has taken a break is withdrawn, as if they had done it."""
        if isinstance(refusal, refusals.OnABreak) and lobby.seats == [seat]:
            lifecycle.end(tx, lobby, Status.WITHDRAWN)
        elif isinstance(refusal, refusals.OnABreak | refusals.Banned):
            raise refusals.OpponentBanned  # Their break is not told to the rival.
        else:
            raise refusal

    def after(self, tx: Tx, round_: Round) -> None:
        if round_.row.invited_id and not round_.states:
            mark = cooldowns.of_challenges(round_.seats[0].user_id, round_.row.invited_id)
            cooldowns.set_end(tx.db, mark, tx.now + QUIET_SECONDS)
        if round_.status is not Status.FINISHED or self is AGAINST_BOT:
            return
        for seat, rival in permutations(sorted(round_.seats, key=lambda each: each.user_id)):
            result = round_.result_of(seat)
            won, lost = result.outcome is Outcome.WIN, result.outcome is Outcome.LOSS
            more = Rivalry(int(won), int(lost), int(not (won or lost)), result.net)
            players.add_rivalry(tx.db, round_.member_of(seat), rival.user_id, more)


class DrawnDuel(Duel):
    """One hand for chips. Player 2 has an edge of about 12%, so neither side may choose a seat."""

    name = "drawn-duel"

    def view(self, tx: Tx, round_: Round, context: ShowContext) -> RoundView:
        return plain_view(tx, round_, context)._replace(draws_seats=True)


class Match(Duel):
    name = "match"
    is_match = True

    def after(self, tx: Tx, round_: Round) -> None:
        super().after(tx, round_)
        match.go_on(tx, round_, AGAINST_BOT if self is AGAINST_BOT else LATER_HAND)

    def view(self, tx: Tx, round_: Round, context: ShowContext) -> RoundView:
        view = match.view(tx, round_, context)
        if view.previous and view.status is Status.LAPSED and not view.place.everyone_has_commands:
            return view._replace(offers=(RoundPress(Action.REMATCH, view.id, 0),))
        return view


class LaterHand(Match):
    """It has no Decline, with which whoever is ahead could stop."""

    name = "later-hand"
    lobby_buttons: ClassVar[Buttons] = {Action.NEXT_HAND: turns.deal_to_seats}


class AgainstBot(LaterHand):
    name = "bot"
    players = Players.WITH_THE_BOT

    def automatic_move(self, tx: Tx, round_: Round) -> Move | None:
        return duel_bot.choose(round_.game.position()) if round_.mover.user_id == BOT else None


DUEL, DRAWN_DUEL, MATCH = register(Duel()), register(DrawnDuel()), register(Match())
LATER_HAND, AGAINST_BOT = register(LaterHand()), register(AgainstBot())
