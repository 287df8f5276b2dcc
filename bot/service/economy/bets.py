"""Turning what a member typed into chips, and offering bets that they can make."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.model import refusals
from bot.model.bets import Share, Suggestion, read_bet
from bot.model.buttons import Action, Press
from bot.model.settings import Settings
from bot.service.admin import settings
from bot.service.context import Caller, Tx
from bot.service.economy import chips

_ROUND_AMOUNTS = (10, 25, 50, 100, 250, 500, 1000)


def amount(tx: Tx, caller: Caller, typed: str | int | None, *, staked: int = 0) -> int | None:
    """`staked` is a bet that this one will replace, and so is theirs to use."""
    bet = None if typed is None else read_bet(typed, caller.language)
    if not isinstance(bet, Share):
        return bet
    return _share(bet, chips.balance(tx, caller).free + staked, settings.in_force(tx, caller))


def _share(share: Share, balance: int, house: Settings) -> int:
    return min(balance // share.value, house.max_bet)


def fits(bet: int, balance: int, house: Settings) -> bool:
    return house.allows_bet(bet) and bet <= balance


def suggest(tx: Tx, caller: Caller, typed: str) -> list[Suggestion]:
    """Bets that would be taken: what is typed so far, and then what it could become."""
    balance, house = chips.balance(tx, caller).free, settings.in_force(tx, caller)
    begun = typed.strip().lower()
    ideas = [Suggestion(each) for each in sorted({house.min_bet, *_ROUND_AMOUNTS})]
    ideas += [Suggestion(_share(share, balance, house), share) for share in reversed(Share)]
    ideas = [
        idea
        for idea in ideas
        if (idea.share.name.lower() if idea.share else str(idea.amount)).startswith(begun)
    ]
    with suppress(refusals.UnreadableBet):
        bet = read_bet(typed, caller.language)
        share = bet if isinstance(bet, Share) else None
        ideas.insert(0, Suggestion(amount(tx, caller, typed) or 0, share))
    return [idea for idea in dict.fromkeys(ideas) if fits(idea.amount, balance, house)]


@contextmanager
def with_retry_buttons(action: Action, subject: int, *, other_bets: bool = True) -> Iterator[None]:
    """Give a refused bet buttons: a bet that fits, today's chips, and a round for nothing."""
    try:
        yield
    except refusals.BettingOff as refusal:
        refusal.offers = (Press(subject, 0, action, 0),)
        raise
    except refusals.BadBet as refusal:
        most = min(refusal.balance, refusal.highest)
        fitting = {refusal.lowest, min(max(refusal.bet, refusal.lowest), most)}
        bets = sorted(fitting) if other_bets and most >= refusal.lowest else []
        refusal.offers = (
            *(Press(subject, 0, action, bet) for bet in bets),
            *[Press(0, 0, Action.DAILY)] * refusal.can_claim_daily,
            Press(subject, 0, action, 0),
        )
        raise
