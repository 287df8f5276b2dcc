"""/daily: the day's chips, which grow with a streak, and a rescue for a member who is broke."""

from bot.model import refusals
from bot.model.buttons import SEE_LEADERBOARD, Action, Press
from bot.model.settings import Settings
from bot.model.times import DAY
from bot.model.wallets import BEST_STREAK_DAY, Daily, Member, Reason
from bot.service.chips import bank, bets
from bot.service.context import Caller, Tx
from bot.store import players, wallets
from bot.store.wallets import LedgerEntry


def collect(tx: Tx, caller: Caller) -> Daily:
    member, settings = caller.member, tx.settings_of(caller.guild_id)
    if tx.profile_of(caller).banned:
        raise refusals.Banned
    if not settings.daily_chips:
        raise refusals.DailyOff
    today = int(tx.now // DAY)
    bank.open_wallet(tx, member, settings)
    players.enrol(tx.db, member, caller.name)
    if streak := wallets.claim_day(tx.db, member, today):
        gift = LedgerEntry(Reason.DAILY, _on_day(streak, settings))
    else:
        gift = _rescue(tx, member, settings)
    balance, tomorrow = bank.credit(tx, member, gift), (today + 1) * DAY
    amounts = bets.small_bets(balance, settings) or [0]
    offers = [Press(caller.interaction_id, 0, Action.BLACKJACK_FOR, bet) for bet in amounts]
    offers += [SEE_LEADERBOARD] * caller.in_server
    days = streak or 0
    next_amount = _on_day(days + 1, settings)
    return Daily(caller.user_id, gift.amount, balance, tomorrow, days, next_amount, tuple(offers))


def _on_day(streak: int, settings: Settings) -> int:
    steps = min(streak, BEST_STREAK_DAY) - 1
    return settings.daily_chips + settings.daily_chips * steps // (BEST_STREAK_DAY - 1)


def _rescue(tx: Tx, member: Member, settings: Settings) -> LedgerEntry:
    """The member's own lock keeps a second press out until this one has committed."""
    wallet = bank.wallet_of(tx, member)
    if (next_at := bank.next_gift_at(tx, wallet, settings)) > tx.now:
        raise refusals.DailyClaimed(int(next_at))
    rescued = wallet.kept_from_duels(tx.now) + settings.rescue_chips
    wallets.note_rescue(tx.db, member, rescued, tx.now)
    return LedgerEntry(Reason.RESCUE, settings.rescue_chips)
