"""/daily: the day's chips, which grow with a streak, and a rescue for a member who is broke."""

from bot.model import refusals
from bot.model.buttons import SEE_LEADERBOARD, Action, BetOffer, Press
from bot.model.settings import Settings
from bot.model.times import DAY
from bot.model.wallets import BEST_STREAK_DAY, Daily, Member, Reason, Source, Streak, Wallet
from bot.service import streaks
from bot.service.chips import bank, bets
from bot.service.context import Caller, Tx
from bot.store import players, wallets
from bot.store.wallets import LedgerEntry


def collect(tx: Tx, caller: Caller) -> Daily:
    member, settings = caller.member, tx.settings_of(caller.guild_id)
    if tx.profile_of(caller).banned:
        raise refusals.Banned
    wallet = bank.open_wallet(tx, member, settings)
    if not settings.daily_chips:
        refusal = refusals.DailyOff()
        refusal.next_chips = bank.if_broke(tx, member, wallet)
        raise refusal
    players.enrol(tx.db, member, caller.name)
    today = int(tx.now // DAY)
    before, streak = wallets.streak(tx.db, member), Streak()
    # Tomorrow may be today on another process's clock. Any later day was a wrong clock's.
    if before.last_day in (today, today + 1):
        gift = _rescue(tx, member, wallet, settings)
    else:
        streak = streaks.with_today(tx, member.guild_id, before, today)
        wallets.save_streak(tx.db, member, streak)
        gift = LedgerEntry(Reason.DAILY, _on_day(streak.days, settings))
    balance = bank.credit(tx, member, gift)
    return Daily(
        caller.user_id,
        gift.amount,
        balance,
        next_at=(today + 1) * DAY,
        streak=streak.days,
        next_amount=_on_day(streak.days + 1, settings),
        offers=_offers(tx, caller, balance),
        was_forgiven=streak.forgiven_day > before.forgiven_day,
        next_chips=bank.if_broke(tx, member, bank.wallet_of(tx, member)),
    )


def _offers(tx: Tx, caller: Caller, balance: int) -> tuple[Press, ...]:
    amounts = bets.small_bets(balance, tx.settings_of(caller.guild_id))
    if not amounts or tx.break_ends_at(caller.user_id):
        amounts = [0]
    offers = tuple(BetOffer(Action.BLACKJACK_FOR, caller.interaction_id, bet) for bet in amounts)
    return (*offers, SEE_LEADERBOARD) if caller.place.is_server else offers


def _on_day(streak: int, settings: Settings) -> int:
    steps = min(streak, BEST_STREAK_DAY) - 1
    return settings.daily_chips + settings.daily_chips * steps // (BEST_STREAK_DAY - 1)


def _rescue(tx: Tx, member: Member, wallet: Wallet, settings: Settings) -> LedgerEntry:
    """The member's own lock keeps a second press out until this one has committed."""
    if (coming := bank.next_chips(tx, wallet, settings)).source is not Source.DAILY_NOW:
        refusal = refusals.DailyClaimed(int(coming.at))
        refusal.next_chips = coming
        raise refusal
    rescued = wallet.kept_from_duels(tx.now) + settings.rescue_chips
    wallets.note_rescue(tx.db, member, rescued, tx.now)
    return LedgerEntry(Reason.RESCUE, settings.rescue_chips)
