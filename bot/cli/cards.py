"""The commands that need only cards: play, duel, odds and verify."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable

from bot.cli import terminal
from bot.engine import Aces, GameName, Payout, Rules, commitment, open_shoe, parse_cards
from bot.engine.cards import initialize_cards
from bot.engine.draw import SEED_BYTES, deal_cards
from bot.engine.rules import CASINO_DECKS, MAX_DECKS
from bot.engine.setups import NoSuchPosition, position_of
from bot.model.series import MATCH_LENGTHS
from bot.text.messages.coaching import odds_table, recommendation
from bot.text.reader import Reader
from bot.text.words import rules_in_force

Run = Callable[[Namespace], int | None]

_DECK_COUNTS = range(1, MAX_DECKS + 1)
_DECK_HELP = 'cards to put on top, in deal order, as in "KD 3S QD AS"; plays one round'
_CASINO_FLAGS = ("decks", "hit_soft_17", "blackjack_pays", "double_after_split", "surrender")


class BadUsage(Exception):
    """Arguments that parse, but make no sense together."""


def _rules_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", choices=["classic", "casino"], default="classic", type=str.lower)
    parser.add_argument("--aces", choices=["one", "best"], type=str.lower, help="default: one")
    casino = parser.add_argument_group("casino rules")
    casino.add_argument(
        "--decks", type=int, choices=_DECK_COUNTS, metavar="N", help=f"default: {CASINO_DECKS}"
    )
    casino.add_argument("--hit-soft-17", action=BooleanOptionalAction, help="default: stands")
    casino.add_argument("--blackjack-pays", type=Payout, choices=list(Payout), help="default: 3:2")
    casino.add_argument("--double-after-split", action=BooleanOptionalAction, help="default: yes")
    casino.add_argument("--surrender", action=BooleanOptionalAction, help="default: yes")


def _rules(options: Namespace) -> Rules:
    given = {name: value for name in _CASINO_FLAGS if (value := vars(options)[name]) is not None}
    if options.rules == GameName.CASINO:
        if options.aces == Aces.ONE:
            raise BadUsage("under casino rules an ace always counts 1 or 11: leave out --aces")
        return Rules.casino(**given)
    if given and given != {"decks": 1}:
        flag = next(iter(given)).replace("_", "-")
        raise BadUsage(f"--{flag} is a casino rule: add --rules casino")
    return Rules.classic(Aces(options.aces or Aces.ONE))


def play_arguments(parser: ArgumentParser) -> None:
    _rules_arguments(parser)
    parser.add_argument("--deck", default="", metavar="CARDS", help=_DECK_HELP)
    parser.add_argument(
        "--bet", type=int, help=f"casino: stake this of {terminal.STARTING_CHIPS} practice chips"
    )


def play(options: Namespace) -> None:
    rules = _rules(options)
    if options.bet is not None:
        if rules.game is not GameName.CASINO:
            raise BadUsage("classic rounds take no bet: add --rules casino")
        if not 1 <= options.bet <= terminal.STARTING_CHIPS:
            raise BadUsage(f"--bet must be from 1 to {terminal.STARTING_CHIPS}")
    terminal.play(rules, parse_cards(options.deck, rules.decks), options.bet or 0)


def duel_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--aces", choices=["eleven", "best"], default="eleven", type=str.lower)
    parser.add_argument("--hands", type=int, choices=MATCH_LENGTHS, help="a match of so many hands")
    parser.add_argument("--deck", default="", metavar="CARDS", help=_DECK_HELP)


def duel(options: Namespace) -> None:
    rules, stacked = Rules.duel(Aces(options.aces)), parse_cards(options.deck)
    if options.hands:
        terminal.play_match(rules, options.hands, stacked)
    else:
        terminal.play(rules, stacked)


def odds_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--hand", required=True, metavar="CARDS", help='as in "10H 6S"')
    parser.add_argument(
        "--dealer", required=True, metavar="CARDS", help="classic: both cards; casino: the up card"
    )
    parser.add_argument("--json", action="store_true", help="one object of unrounded values")
    _rules_arguments(parser)


def odds(options: Namespace) -> None:
    from bot.engine.odds import evaluate  # NumPy is loaded only where odds are wanted.

    rules = _rules(options)
    parse_cards(f"{options.hand} {options.dealer}", rules.decks)  # One shoe must hold them all.
    hand, dealer = (parse_cards(text, rules.decks) for text in (options.hand, options.dealer))
    try:
        advice = evaluate(position_of(rules, hand, dealer))
    except NoSuchPosition as error:
        raise BadUsage(error) from error
    if options.json:
        print(json.dumps(advice.values))
    else:
        reader = Reader()
        print(rules_in_force(reader, rules), "", *odds_table(reader, advice, digits=6), sep="\n")
        print(recommendation(reader, advice))


def verify_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", required=True, help="64 hex digits, from /verify")
    parser.add_argument("--salt", required=True, type=int)
    parser.add_argument("--commitment", help="the one shown before the deal; checked if given")
    parser.add_argument("--decks", type=int, choices=_DECK_COUNTS, default=1, metavar="N")
    parser.add_argument("--cards", type=int, default=20, metavar="N", help="how many to deal")


def verify(options: Namespace) -> int:
    try:
        seed = bytes.fromhex(options.seed)
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES:
        raise BadUsage(f"--seed must be {SEED_BYTES * 2} hex digits, as /verify shows it")
    most = len(initialize_cards(MAX_DECKS))
    if not 1 <= options.cards <= most:
        raise BadUsage(f"--cards must be from 1 to {most}")
    cards, _ = deal_cards(open_shoe(seed, options.salt, options.decks), options.cards)
    print(f"Commitment: {commitment(seed)}")
    print("Cards     :", *cards)
    if options.commitment is None:
        return 0
    matches = options.commitment.strip().lower() == commitment(seed)
    print(f"The seed {'matches' if matches else 'DOES NOT match'} the commitment that you gave.")
    return 0 if matches else 1
