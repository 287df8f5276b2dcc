"""/deal and its Play again: rounds against the dealer that wait for nobody."""

from bot.engine import Aces, GameName, Rules
from bot.service import lifecycle, refusals, settings
from bot.service.context import Caller, Tx
from bot.service.round import Kind, Note, Round, Shown
from bot.service.settings import Settings
from bot.store import rounds


def deal(
    tx: Tx,
    caller: Caller,
    *,
    shared: bool = False,
    game: GameName | None = None,
    aces: Aces | None = None,
    bet: int | None = None,
) -> Shown:
    current = lifecycle.channel_round(tx, caller.channel_id, Kind.SHARED) if shared else None
    current = current or lifecycle.own_round(tx, caller.user_id, caller.channel_id)
    if current is not None:
        return lifecycle.show_again(tx, current, caller)
    house = settings.in_force(tx, caller)
    rules = _choose_rules(house, shared, game, aces, bet)
    kind = Kind.SHARED if shared else Kind.SOLO
    return Shown(lifecycle.open_round(tx, caller, kind, rules, house, bet))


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
            game = GameName(house.game)
    if game is GameName.CLASSIC:
        if bet is not None:
            raise refusals.NoBetsInClassic
        return house.classic_rules(aces)
    if shared:
        raise refusals.SharedIsClassic
    if aces is Aces.ONE:
        raise refusals.CasinoAcesAreBest
    return house.casino_rules()


def play_again(tx: Tx, caller: Caller, round_id: int) -> Shown:
    """The same game and bet, once: a second press shows what the first one dealt."""
    previous = lifecycle.round_here(tx, caller, round_id)
    if previous.multiplayer:
        raise refusals.UnknownButton
    if not previous.admits(caller.user_id):
        raise refusals.NotYourRound
    if previous.row.next_id is not None:
        following = lifecycle.round_here(tx, caller, previous.row.next_id)
        if following.row.next_id is not None:
            raise refusals.AlreadyReopened
        return Shown(following, Note.DEALT_BEFORE if following.game.over else Note.LATE)
    shown = _deal_like(tx, caller, previous)
    if shown.note is None:
        rounds.link(tx.db, previous.id, shown.round.id)
    elif shown.round.kind is not previous.kind:
        raise refusals.AlreadyPlaying  # This message is no place to show a different game.
    return shown


def _deal_like(tx: Tx, caller: Caller, previous: Round) -> Shown:
    return deal(
        tx,
        caller,
        shared=previous.kind is Kind.SHARED,
        game=previous.rules.game,
        aces=previous.rules.aces,
        bet=previous.row.bet or None,
    )
