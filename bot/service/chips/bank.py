"""Play chips: opening a wallet, staking, and paying out."""

from bot.model import refusals
from bot.model.options import User
from bot.model.settings import Settings
from bot.model.times import DAY, next_month
from bot.model.wallets import (
    RESCUE_LOCK_SECONDS,
    RESCUE_SECONDS,
    Balance,
    Member,
    NextChips,
    Reason,
    Source,
    Wallet,
)
from bot.service.context import Caller, Tx
from bot.store import forgotten, players, seasons, wallets
from bot.store.wallets import LedgerEntry


def _starting(settings: Settings) -> Wallet:
    return Wallet(settings.starting_chips, held=0, daily_day=0)


def _new_wallet(tx: Tx, member: Member, settings: Settings) -> Wallet:
    """A recently forgotten member comes back with no more than they left with."""
    before = forgotten.find(tx.db, member)
    if before is None:
        return _starting(settings)
    return before._replace(balance=min(before.balance, settings.starting_chips))


def open_wallet(tx: Tx, member: Member, settings: Settings) -> Wallet:
    """Make sure that there is one, and that it is of this season."""
    wallet = wallets.find(tx.db, member)
    if wallet is not None:
        _join_the_season(tx, member)
        return wallet
    wallet = _new_wallet(tx, member, settings)
    if wallets.create_empty(tx.db, member, wallet):
        credit(tx, member, LedgerEntry(Reason.START, wallet.balance))
    return wallet


def _open_in_their_absence(tx: Tx, member: Member) -> Wallet:
    """As `open_wallet`, for an act of somebody else's, which must show no forgotten balance.

    It opens as a stranger's would. `remove_excess` puts that right when the member comes back.
    """
    settings = tx.settings_of(member.guild_id)
    before = forgotten.find(tx.db, member)
    if before is not None and wallets.create_empty(tx.db, member, before):
        credit(tx, member, LedgerEntry(Reason.START, settings.starting_chips))
        forgotten.set_excess(tx.db, member, max(0, settings.starting_chips - before.balance))
    return open_wallet(tx, member, settings)


def remove_excess(tx: Tx, member: Member, excess: int) -> None:
    _take_up_to(tx, member, Reason.START, excess)
    forgotten.set_excess(tx.db, member, 0)


def _join_the_season(tx: Tx, member: Member) -> None:
    ended = seasons.latest(tx.db, member.guild_id)
    if ended.number:
        wallets.reset_for_season(tx.db, member.guild_id, [member.user_id], *ended, tx.now)


def credit(tx: Tx, member: Member, entry: LedgerEntry) -> int:
    balance = wallets.post(tx.db, member, entry, tx.now)
    if balance is None:
        raise LookupError(f"no wallet to pay into for {member}")
    return balance


def give(tx: Tx, member: Member, amount: int) -> int:
    _open_in_their_absence(tx, member)
    return credit(tx, member, LedgerEntry(Reason.GIVEN, amount))


def pay_prize(tx: Tx, member: Member, amount: int) -> None:
    """They have come back to win it, so a forgotten member gets their own wallet."""
    open_wallet(tx, member, tx.settings_of(member.guild_id))
    credit(tx, member, LedgerEntry(Reason.PRIZE, amount))
    players.note_prize(tx.db, member, amount)


def take_up_to(tx: Tx, member: Member, most: int) -> tuple[int, int]:
    """What was taken, and the balance left. Stakes in open rounds are not touched."""
    taken, left = _take_up_to(tx, member, Reason.TAKEN, most)
    forgotten.limit_excess(tx.db, member, left)  # Or a later gift would be removed in its place.
    return taken, left


def _take_up_to(tx: Tx, member: Member, reason: Reason, most: int) -> tuple[int, int]:
    for _ in range(3):
        amount = min(most, _open_in_their_absence(tx, member).balance)
        left = wallets.post(tx.db, member, LedgerEntry(reason, -amount), tx.now)
        if left is not None:  # Otherwise they have just staked some, in another channel.
            return amount, left
    raise refusals.Overloaded


def stake(tx: Tx, member: Member, round_id: int, amount: int) -> int | None:
    """Hold chips for a round. The balance left, or None when there are too few."""
    return wallets.post(tx.db, member, LedgerEntry(Reason.STAKE, -amount, amount, round_id), tx.now)


def place_bet(tx: Tx, member: Member, round_id: int, bet: int) -> int:
    """Hold a seat's first stake, within the server's limits, and return the balance left."""
    settings = tx.settings_of(member.guild_id)
    if not settings.betting:
        raise refusals.BettingOff
    allowed = settings.allows_bet(bet)
    left = stake(tx, member, round_id, bet) if allowed else None
    if left is None:
        wallet = open_wallet(tx, member, settings)  # It may be their first bet.
        left = stake(tx, member, round_id, bet) if allowed else None
        if left is None:
            raise _bad_bet(tx, bet, wallet, settings)
    return left


def require_bet(tx: Tx, member: Member, bet: int, *, is_held: bool) -> None:
    """Refuse what `place_bet` would refuse now, and hold nothing."""
    settings = tx.settings_of(member.guild_id)
    if not settings.betting:
        raise refusals.BettingOff
    if is_held and settings.allows_bet(bet):
        return
    wallet = wallet_of(tx, member)
    if not settings.allows_bet(bet) or bet > wallet.balance:
        raise _bad_bet(tx, bet, wallet, settings)


def require_own_chips(tx: Tx, member: Member, bet: int) -> None:
    """Refuse a stake that could pass a rescue on to another member."""
    wallet = wallet_of(tx, member)
    most = wallet.balance - wallet.kept_from_duels(tx.now)
    if most < bet <= wallet.balance:
        raise refusals.RescueIsNotForDuels(max(0, most), wallet.rescued_at + RESCUE_LOCK_SECONDS)


def _bad_bet(tx: Tx, bet: int, wallet: Wallet, settings: Settings) -> refusals.BadBet:
    refusal = refusals.BadBet(bet, settings.min_bet, settings.max_bet, wallet.balance)
    if wallet.balance < settings.min_bet or can_claim_daily(tx, wallet, settings):
        refusal.next_chips = next_chips(tx, wallet, settings)
    return refusal


def release(tx: Tx, member: Member, round_id: int, staked: int, net: int | None) -> int:
    """End a hold: paid out by the round's `net`, or refunded when there is none."""
    reason = Reason.REFUND if net is None else Reason.PAYOUT
    return credit(tx, member, LedgerEntry(reason, staked + (net or 0), -staked, round_id))


def balance(tx: Tx, caller: Caller, user: User | None = None) -> Balance:
    """Looking stores nothing about the member looked at."""
    member = Member(user.id, caller.guild_id) if user else caller.member
    if member != caller.member:
        caller.require_server()
        # What is kept of a forgotten wallet is shown to that member alone.
        wallet = wallets.find(tx.db, member) or _starting(tx.settings_of(caller.guild_id))
        return Balance(member.user_id, wallet.balance, wallet.held)
    wallet = wallet_of(tx, member)
    settings, coming = tx.settings_of(member.guild_id), None
    if settings.betting and wallet.balance < settings.min_bet and not tx.profile_of(caller).banned:
        coming = next_chips(tx, wallet, settings)
    return Balance(member.user_id, wallet.balance, wallet.held, coming)


def wallet_of(tx: Tx, member: Member) -> Wallet:
    """The one that they have, or else the one that they would be given."""
    return wallets.find(tx.db, member) or _new_wallet(tx, member, tx.settings_of(member.guild_id))


def can_claim_daily(tx: Tx, wallet: Wallet, settings: Settings) -> bool:
    return next_chips(tx, wallet, settings).source is Source.DAILY_NOW


def if_broke(tx: Tx, member: Member, wallet: Wallet) -> NextChips | None:
    settings = tx.settings_of(member.guild_id)
    return next_chips(tx, wallet, settings) if _is_broke(wallet, settings) else None


def _is_broke(wallet: Wallet, settings: Settings) -> bool:
    return settings.betting and wallet.balance < settings.min_bet and not wallet.held


def next_chips(tx: Tx, wallet: Wallet, settings: Settings) -> NextChips:
    """`/daily` pays on the next day, or sooner for a member who is broke."""
    if not settings.daily_chips:
        if settings.seasons == "monthly" and settings.starting_chips >= settings.min_bet:
            return NextChips(Source.SEASON, next_month(tx.now))
        return NextChips(Source.MANAGER)
    soonest = NextChips(Source.DAILY, (min(wallet.daily_day, tx.now // DAY) + 1) * DAY)
    if _is_broke(wallet, settings) and wallet.rescued_at + RESCUE_SECONDS < soonest.at:
        soonest = NextChips(Source.COMEBACK, wallet.rescued_at + RESCUE_SECONDS)
    return soonest if soonest.at > tx.now else NextChips(Source.DAILY_NOW)
