"""The flags that choose a game's rules."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from bot.engine import Aces, GameName, Payout, Rules
from bot.engine.rules import CASINO_DECKS, DEALER_GAMES, MAX_DECKS

DECK_COUNTS = range(1, MAX_DECKS + 1)
_CASINO_FLAGS = ("decks", "hit_soft_17", "blackjack_pays", "double_after_split", "surrender")


class BadUsage(Exception):
    """Arguments that parse, but make no sense together."""


def add_rule_flags(parser: ArgumentParser, default: GameName) -> None:
    parser.add_argument(
        "--rules", choices=list(map(str, DEALER_GAMES)), default=default, type=str.lower
    )
    parser.add_argument("--aces", choices=["one", "best"], type=str.lower, help="default: one")
    casino = parser.add_argument_group("casino rules")
    casino.add_argument(
        "--decks", type=int, choices=DECK_COUNTS, metavar="N", help=f"default: {CASINO_DECKS}"
    )
    casino.add_argument("--hit-soft-17", action=BooleanOptionalAction, help="default: stands")
    casino.add_argument("--blackjack-pays", type=Payout, choices=list(Payout), help="default: 3:2")
    casino.add_argument("--double-after-split", action=BooleanOptionalAction, help="default: yes")
    casino.add_argument("--surrender", action=BooleanOptionalAction, help="default: yes")


def rules_from(options: Namespace) -> Rules:
    given = {name: value for name in _CASINO_FLAGS if (value := vars(options)[name]) is not None}
    if options.rules == GameName.CASINO:
        if options.aces == Aces.ONE:
            raise BadUsage("under casino rules an ace always counts 1 or 11: leave out --aces")
        return Rules.casino(**given)
    if given and given != {"decks": 1}:
        flag = next(iter(given)).replace("_", "-")
        raise BadUsage(f"--{flag} is a casino rule: add --rules casino")
    return Rules.classic(Aces(options.aces or Aces.ONE))
