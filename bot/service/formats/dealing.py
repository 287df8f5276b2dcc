"""/deal: rounds against the dealer that wait for nobody, a member's own or the channel's."""

from collections.abc import Iterator
from enum import StrEnum

from bot.engine import Aces, GameName, Rules
from bot.model import refusals
from bot.model.buttons import Action, Press
from bot.model.rounds import RoundView, ShowReason, Status
from bot.model.settings import Settings
from bot.model.wallets import Owner, Wallet
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.economy import bets, chips
from bot.service.rounds import lifecycle, lookup
from bot.service.rounds.format import Format, Settlement
from bot.service.rounds.lifecycle import SeatRequest
from bot.service.rounds.round import Round
from bot.store import players, rounds, wallets


class Scope(StrEnum):
    ME = "me"
    CHANNEL = "channel"


def deal(
    tx: Tx,
    caller: Caller,
    scope: Scope = Scope.ME,
    game: GameName | None = None,
    aces: Aces | None = None,
    bet: str | int | None = None,
) -> RoundView:
    format_ = SHARED if scope is Scope.CHANNEL else SOLO
    current = _channel_round(tx, caller, format_) or lookup.own(tx, caller)
    if current is not None:
        return lifecycle.show_again(tx, current, caller)
    return _deal(tx, caller, format_, game, aces, bets.amount(tx, caller, bet))


def deal_instead(tx: Tx, caller: Caller, pressed: Press) -> RoundView:
    """For the buttons on a refused bet. The round takes the refused id, so they deal only once."""
    if lookup.by_id(tx, pressed.subject):
        raise refusals.AlreadyReopened
    bet = pressed.amount or None
    return _deal(tx, caller, SOLO, GameName.CASINO, None, bet, round_id=pressed.subject)


def _play_again(tx: Tx, caller: Caller, previous: Round, bet: int | None = None) -> RoundView:
    """The same game, once, in place of the result. No other round takes that place."""
    if following := lookup.following(tx, caller, previous):
        dealt_elsewhere = previous.row.replaced_in not in (None, caller.message_id)
        if dealt_elsewhere or following.row.next_id is not None:
            raise refusals.AlreadyReopened
        return following.view(ShowReason.DEALT_BEFORE if following.game.over else ShowReason.LATE)
    if _channel_round(tx, caller, previous.format):
        raise refusals.SharedRoundOpen
    rules, bet = previous.rules, previous.row.bet if bet is None else bet
    view = _deal(tx, caller, previous.format, rules.game, rules.aces, bet or None)
    rounds.link(tx.db, previous.id, view.id, caller.message_id)
    return view


def _channel_round(tx: Tx, caller: Caller, format_: Format) -> Round | None:
    return lookup.of_channel(tx, caller.place, SHARED) if format_ is SHARED else None


def _deal(
    tx: Tx,
    caller: Caller,
    format_: Format,
    game: GameName | None,
    aces: Aces | None,
    bet: int | None,
    round_id: int | None = None,
) -> RoundView:
    house, salt = settings.in_force(tx, caller), caller.interaction_id
    with bets.with_retry_buttons(Action.DEAL_FOR, caller.interaction_id):
        rules = _choose_rules(house, format_ is SHARED, game, aces, bet)
        round_ = lifecycle.new_round(round_id or salt, caller, format_, rules, house, bet)
        lifecycle.open_round(tx, round_, [SeatRequest.of(caller, bet)], house, caller, salt=salt)
    return round_.view()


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
    match game:
        case GameName.CLASSIC:
            if bet is not None:
                raise refusals.NoBetsInClassic if house.betting else refusals.BettingOff
            return house.classic_rules(aces)
        case GameName.CASINO:
            if shared:
                raise refusals.SharedIsClassic
            if aces is Aces.ONE:
                raise refusals.CasinoAcesAreBest
            return house.casino_rules()
        case GameName.DUEL:
            raise ValueError("a duel has no dealer")


def _welcome_a_newcomer(tx: Tx, round_: Round, settlement: Settlement) -> None:
    """The classic game's ace looks like a fault to someone who came for blackjack."""
    [(owner, _)] = settlement.seats
    is_classic = settlement.game is GameName.CLASSIC
    if is_classic and players.rounds_played(tx.db, owner.user_id, settlement.game) == 1:
        round_.row.welcomes = True
        rounds.mark_welcoming(tx.db, round_.id)


def _try_casino(tx: Tx, caller: Caller, _: Round) -> RoundView:
    return deal(tx, caller, game=GameName.CASINO)


def _top_up(tx: Tx, caller: Caller, round_: Round) -> RoundView:
    chips.daily(tx, caller)
    return lookup.newest_in(tx, round_, caller.message_id).view(ShowReason.LATE)


def _offer_next_bets(tx: Tx, view: RoundView, message_id: int | None) -> RoundView:
    if view.status is not Status.FINISHED:
        return view
    if not view.bet:
        return view.offering(Action.PLAY_AGAIN, *[Action.TRY_CASINO] * view.welcomes)
    wallet = wallets.find(tx.db, Owner(view.seats[0].user_id, view.guild_id)) or Wallet(0, 0, 0)
    offers = _next_bets(tx, view, wallet, settings.load(tx, view.guild_id))
    return view._replace(offers=tuple(offers), balance_now=wallet.balance)


def _next_bets(tx: Tx, view: RoundView, wallet: Wallet, house: Settings) -> Iterator[Press]:
    def offer(action: Action, amount: int | None = None) -> Press:
        return Press(view.id, view.step, action, amount)

    def fits(bet: int) -> bool:
        return bets.fits(bet, wallet.balance, house)

    if fits(view.bet):
        yield offer(Action.PLAY_AGAIN)
    yield from (offer(Action.BET, bet) for bet in (view.bet // 2, view.bet * 2) if fits(bet))
    if wallet.balance < view.bet * 2 and fits(wallet.balance):
        yield offer(Action.ALL_IN, wallet.balance)
    if not fits(view.bet):
        if house.betting and chips.can_claim_daily(tx, wallet, house):
            yield offer(Action.DAILY_ON_RESULT)
        yield offer(Action.BET, 0)


SOLO = Format(
    "solo",
    result_buttons={
        Action.PLAY_AGAIN: _play_again,
        Action.BET: _play_again,
        Action.ALL_IN: _play_again,
        Action.DAILY_ON_RESULT: _top_up,
        Action.TRY_CASINO: _try_casino,
    },
    follow=_welcome_a_newcomer,
    complete_view=_offer_next_bets,
)
SHARED = Format("shared", anyone_may_move=True, result_buttons={Action.PLAY_AGAIN: _play_again})
