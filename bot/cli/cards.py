"""The commands that need only cards: play, duel and verify."""

from argparse import ArgumentParser, Namespace

from bot.cli import terminal
from bot.cli.rule_flags import DECK_COUNTS, BadUsage, add_rule_flags, rules_from
from bot.engine import Aces, GameName, Rules, commitment, open_shoe, parse_cards
from bot.engine.cards import initialize_cards
from bot.engine.draw import SEED_BYTES, challengers_seat, deal_cards
from bot.engine.rules import MAX_DECKS
from bot.model.rounds import MATCH_LENGTHS

_DECK_HELP = 'cards to put on top, in deal order, as in "KD 3S QD AS"; plays one round'


def play_arguments(parser: ArgumentParser) -> None:
    add_rule_flags(parser, GameName.CLASSIC)
    parser.set_defaults(rules=None)  # They depend on whether there is a bet.
    parser.add_argument("--deck", default="", metavar="CARDS", help=_DECK_HELP)
    parser.add_argument(
        "--bet",
        metavar="AMOUNT",
        help=f"play casino rules, and bet this much of your {terminal.STARTING_CHIPS} practice "
        "chips: 50, 10%%, half or all",
    )


def play(options: Namespace) -> None:
    has_bet = options.bet is not None
    options.rules = options.rules or (GameName.CASINO if has_bet else GameName.CLASSIC)
    if has_bet and options.rules != GameName.CASINO:
        raise BadUsage(f"{options.rules} rounds have no bets: leave out --rules or --bet")
    rules = rules_from(options)
    try:
        bet = terminal.chips_for(options.bet, terminal.STARTING_CHIPS) if has_bet else 0
    except terminal.BadAnswer as error:
        raise BadUsage(f"--bet: {error}") from error
    terminal.play(rules, parse_cards(options.deck, rules.decks), bet)


def duel_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--aces", choices=["eleven", "best"], default="eleven", type=str.lower)
    parser.add_argument(
        "--hands", type=int, choices=MATCH_LENGTHS, help="play a match of this many hands"
    )
    parser.add_argument("--deck", default="", metavar="CARDS", help=_DECK_HELP)


def duel(options: Namespace) -> None:
    rules, stacked = Rules.duel(Aces(options.aces)), parse_cards(options.deck)
    if options.hands:
        terminal.play_match(rules, options.hands, stacked)
    else:
        terminal.play(rules, stacked)


def verify_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", required=True, help="64 hex digits, from /verify")
    parser.add_argument("--salt", required=True, type=int)
    parser.add_argument(
        "--hash", "--commitment", help="the hash from before the deal, to check the seed against"
    )
    parser.add_argument("--decks", type=int, choices=DECK_COUNTS, default=1, metavar="N")
    parser.add_argument("--cards", type=int, default=20, metavar="N", help="how many to deal")
    parser.add_argument("--seats", action="store_true", help="draw the seats of a duel with a bet")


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
    print(f"Hash      : {commitment(seed)}")
    print("Cards     :", *cards)
    if options.seats:
        print(f"Challenger: Player {challengers_seat(seed, options.salt) + 1}")
    if options.hash is None:
        return 0
    matches = options.hash.strip().lower() == commitment(seed)
    print(f"The seed {'matches' if matches else 'DOES NOT match'} the hash that you gave.")
    return 0 if matches else 1
