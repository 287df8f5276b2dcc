"""Turning what a member typed into chips, and offering bets that they can make."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.model import refusals
from bot.model.bets import Percentage, Share, Suggestion, begins_word_for, fold, read_bet
from bot.model.buttons import COLLECT_DAILY, Action, BetOffer, Press
from bot.model.settings import Settings
from bot.model.wallets import Source
from bot.service.chips import bank
from bot.service.context import Caller, Tx

_IN_A_MENU = 7


def amount(tx: Tx, caller: Caller, typed: str | None, *, staked: int = 0) -> int | None:
    """`staked` is a bet that this one will replace, and so is theirs to use."""
    bet = None if typed is None else read_bet(typed, caller.language)
    if not isinstance(bet, Share | Percentage):
        return bet
    return _share(bet, bank.balance(tx, caller).free + staked, tx.settings_of(caller.guild_id))


def _share(share: Share | Percentage, balance: int, settings: Settings) -> int:
    return min(share.of(balance), settings.max_bet)


def fits(bet: int, balance: int, settings: Settings) -> bool:
    return settings.allows_bet(bet) and bet <= balance


def small_bets(balance: int, settings: Settings) -> list[int]:
    """Two bets for somebody who has none to repeat, or as many as they can make."""
    most = min(balance, settings.max_bet)
    ideas = {settings.min_bet, min(5 * settings.min_bet, most)}
    return [bet for bet in sorted(ideas) if fits(bet, balance, settings)]


def round_amounts(settings: Settings) -> tuple[int, ...]:
    """The smallest bet, and the next few round ones."""
    ladder = [5, *(step * 10**power for power in range(9) for step in (10, 25, 50))]
    ideas = sorted({settings.min_bet, *ladder})
    return tuple(filter(settings.allows_bet, ideas))[:_IN_A_MENU]


def suggest(tx: Tx, caller: Caller, typed: str) -> list[Suggestion]:
    """Bets that would be taken: what is typed so far, and then what it could become."""
    if tx.break_ends_at(caller.user_id):
        return []
    balance, settings = bank.balance(tx, caller).free, tx.settings_of(caller.guild_id)
    begun = fold(typed)
    ideas = [Suggestion(each) for each in round_amounts(settings)]
    ideas += [Suggestion(_share(share, balance, settings), share) for share in reversed(Share)]
    ideas = [
        idea
        for idea in ideas
        if (
            begins_word_for(idea.share, typed, caller.language)
            if idea.share
            else str(idea.amount).startswith(begun)
        )
    ]
    with suppress(refusals.UnreadableBet):
        bet = read_bet(typed, caller.language)
        share = bet if isinstance(bet, Share) else None
        ideas.insert(0, Suggestion(amount(tx, caller, typed) or 0, share))
    return [idea for idea in dict.fromkeys(ideas) if fits(idea.amount, balance, settings)]


@contextmanager
def with_retry_buttons(action: Action, offer_id: int, *, other_bets: bool = True) -> Iterator[None]:
    """Give a refused bet buttons: a bet that fits, today's chips, and a free round."""
    try:
        yield
    except (refusals.BettingOff, refusals.OnABreak) as refusal:
        refusal.offers = (BetOffer(action, offer_id, 0),)
        raise
    except refusals.BadBet as refusal:
        most = min(refusal.balance, refusal.highest)
        fitting = {refusal.lowest, min(max(refusal.bet, refusal.lowest), most)}
        bets = sorted(fitting) if other_bets and most >= refusal.lowest else []
        offers: list[Press] = [BetOffer(action, offer_id, bet) for bet in bets]
        if refusal.next_chips and refusal.next_chips.source is Source.DAILY_NOW:
            offers.append(COLLECT_DAILY)
        refusal.offers = (*offers, BetOffer(action, offer_id, 0))
        raise
