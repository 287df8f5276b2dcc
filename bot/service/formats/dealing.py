"""/deal: rounds against the dealer that wait for nobody, a member's own or the channel's."""

from enum import StrEnum

from bot.engine import Aces, GameName, Rules
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.rounds import RoundView, ShowReason
from bot.model.settings import Settings
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.rounds import lifecycle, lookup
from bot.service.rounds.format import Format, Settlement
from bot.service.rounds.lifecycle import Entrant
from bot.service.rounds.round import Round
from bot.store import players, rounds


class Scope(StrEnum):
    ME = "me"
    CHANNEL = "channel"


def deal(
    tx: Tx,
    caller: Caller,
    scope: Scope = Scope.ME,
    game: GameName | None = None,
    aces: Aces | None = None,
    bet: int | None = None,
) -> RoundView:
    format_ = SHARED if scope is Scope.CHANNEL else SOLO
    current = _channel_round(tx, caller, format_) or lookup.own(tx, caller)
    if current is not None:
        return lifecycle.show_again(tx, current, caller.token)
    return _deal(tx, caller, format_, game, aces, bet)


def _play_again(tx: Tx, caller: Caller, previous: Round) -> RoundView:
    """The same game and bet, once, in place of the result. No other round takes that place."""
    if following := lookup.following(tx, caller, previous):
        dealt_elsewhere = previous.row.replaced_in not in (None, caller.message_id)
        if dealt_elsewhere or following.row.next_id is not None:
            raise refusals.AlreadyReopened
        return following.view(ShowReason.DEALT_BEFORE if following.game.over else ShowReason.LATE)
    if _channel_round(tx, caller, previous.format):
        raise refusals.SharedRoundOpen
    rules = previous.rules
    view = _deal(tx, caller, previous.format, rules.game, rules.aces, previous.row.bet or None)
    rounds.link(tx.db, previous.id, view.id, caller.message_id)
    return view


def _channel_round(tx: Tx, caller: Caller, format_: Format) -> Round | None:
    return lookup.of_channel(tx, caller.channel_id, SHARED) if format_ is SHARED else None


def _deal(
    tx: Tx,
    caller: Caller,
    format_: Format,
    game: GameName | None,
    aces: Aces | None,
    bet: int | None,
) -> RoundView:
    house = settings.in_force(tx, caller)
    return lifecycle.open_round(
        tx,
        caller.interaction_id,
        caller.place,
        format_,
        _choose_rules(house, format_ is SHARED, game, aces, bet),
        house,
        [Entrant.of(caller, bet)],
        token=caller.token,
        salt=caller.interaction_id,
    ).view()


def _choose_rules(
    house: Settings, shared: bool, game: GameName | None, aces: Aces | None, bet: int | None
) -> Rules:
    """An option that only one game has chooses that game; otherwise the server's default does."""
    if game is None:
        if bet is not None:
            game = GameName.CASINO
        elif shared or aces is Aces.ONE:
            game = GameName.CLASSIC
        else:
            game = house.game
    if game is GameName.CLASSIC:
        if bet is not None:
            raise refusals.NoBetsInClassic if house.betting else refusals.BettingOff
        return house.classic_rules(aces)
    if shared:
        raise refusals.SharedIsClassic
    if aces is Aces.ONE:
        raise refusals.CasinoAcesAreBest
    return house.casino_rules()


def _welcome_a_newcomer(tx: Tx, round_: Round, settlement: Settlement) -> None:
    """The classic game's ace looks like a fault to someone who came for blackjack."""
    [(owner, _)] = settlement.seats
    is_classic = settlement.game is GameName.CLASSIC
    if is_classic and players.rounds_played(tx.db, owner.user_id, settlement.game) == 1:
        round_.row.welcomes = True
        rounds.mark_welcoming(tx.db, round_.id)


def _try_casino(tx: Tx, caller: Caller, _: Round) -> RoundView:
    return deal(tx, caller, game=GameName.CASINO)


SOLO = Format(
    "solo",
    result_buttons={Action.PLAY_AGAIN: _play_again, Action.TRY_CASINO: _try_casino},
    follow=_welcome_a_newcomer,
)
SHARED = Format("shared", anyone_may_move=True, result_buttons={Action.PLAY_AGAIN: _play_again})
