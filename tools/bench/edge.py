"""The edge of each game under best play, and a check of the casino's through the real engine.

    python -m tools.bench.edge [--rounds N] [--seed TEXT]

Exits 1 if the rounds played land more than three standard errors from the published house edge.
"""

import argparse
import hashlib
import math
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from bot.engine import Aces, Move, Rules, initialize_cards, open_shoe, start
from bot.engine.game import Position, values_of
from bot.engine.odds import evaluate

# Wizard of Odds, house edge calculator: best play from a fresh shoe of six decks.
PUBLISHED = {
    "default rules": (Rules.casino(), 0.00331),
    "no surrender": (Rules.casino(surrender=False), 0.00403),
    "dealer hits soft 17": (Rules.casino(hit_soft_17=True), 0.00527),
}
BET = 100
HIT_OR_STAND = (Move.HIT, Move.STAND)
BLACKJACK = (1, 10)

Shoe = Counter[int]


def fresh_shoe(rules: Rules) -> Shoe:
    return Counter(values_of(initialize_cards(rules.decks)))


def deals(shoe: Shoe, size: int) -> Iterator[tuple[float, tuple[int, ...], Shoe]]:
    """Each hand of that size, with its chance and the shoe that it leaves."""
    for hand in combinations_with_replacement(sorted(shoe), size):
        cards = Counter(hand)
        ways = math.prod(math.comb(shoe[value], count) for value, count in cards.items())
        yield ways / math.comb(shoe.total(), size), hand, shoe - cards


def best_value(position: Position) -> float:
    return max(evaluate(position).values.values())


def classic_player_edge(rules: Rules) -> float:
    return sum(
        dealer_chance * chance * best_value(Position(rules, HIT_OR_STAND, hand, dealer))
        for dealer_chance, dealer, shoe in deals(fresh_shoe(rules), 2)
        for chance, hand, _ in deals(shoe, 2)
    )


def duel_player_2_edge(rules: Rules) -> float:
    edge = 0.0
    for chance, hand, shoe in deals(fresh_shoe(rules), 2):
        if hand == (1, 1) and rules.aces is Aces.ELEVEN:
            # Bust on the deal: Player 2 wins unless dealt the other two aces.
            edge += chance * (1 - 1 / math.comb(shoe.total(), 2))
        else:
            edge -= chance * best_value(Position(rules, HIT_OR_STAND, hand, ()))
    return edge


def casino_house_edge(rules: Rules) -> float:
    """Insurance is left out: from a fresh shoe it is never worth taking."""
    edge = 0.0
    for up_chance, up, rest in deals(fresh_shoe(rules), 1):
        for chance, hand, shoe in deals(rest, 2):
            moves = (*HIT_OR_STAND, Move.DOUBLE)
            moves += (Move.SPLIT,) if hand[0] == hand[1] else ()
            moves += (Move.SURRENDER,) if rules.surrender else ()
            dealer_blackjack = shoe[11 - up[0]] / shoe.total() if up[0] in BLACKJACK else 0.0
            lost = 0.0 if hand == BLACKJACK else dealer_blackjack
            won = (1 - dealer_blackjack) * best_value(Position(rules, moves, hand, up))
            edge += up_chance * chance * (lost - won)
    return edge


@cache
def best_move(position: Position) -> Move:
    return evaluate(position).best


def play_round(rules: Rules, seed: bytes, number: int) -> int:
    game = start(rules, open_shoe(seed, number, rules.decks), (BET,))
    while not game.over:
        # The other hands of a split are ignored, or few positions would ever come up twice.
        game = game.play(best_move(replace(game.position(), others=())))
    return game.result(0).net


def played_house_edge(rules: Rules, rounds: int, seed: bytes) -> tuple[float, float]:
    """The house's mean win per unit bet, and its standard error."""
    nets = squares = 0
    for number in range(1, rounds + 1):
        net = play_round(rules, seed, number)
        nets += net
        squares += net * net
        if number % 20_000 == 0 or number == rounds:
            progress = f"{number:,} of {rounds:,} rounds, house edge {-nets / number / BET:.3%} "
            print(progress, end="\r", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    variance = (squares - nets * nets / rounds) / (rounds - 1)
    return -nets / rounds / BET, math.sqrt(variance / rounds) / BET


def print_computed_edges() -> None:
    for aces in (Aces.ONE, Aces.BEST):
        print(f"classic, aces {aces}: player's edge {classic_player_edge(Rules.classic(aces)):.4%}")
    for aces in (Aces.ELEVEN, Aces.BEST):
        print(f"duel, aces {aces}: Player 2's edge {duel_player_2_edge(Rules.duel(aces)):.4%}")
    for name, (rules, published) in PUBLISHED.items():
        edge = casino_house_edge(rules)
        print(f"casino, {name}: house edge {edge:.4%} (published {published:.3%})", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="The edge of each game under best play.")
    parser.add_argument("--rounds", type=int, default=2_000_000, help="casino rounds to play")
    parser.add_argument("--seed", default="blackjack", help="any text; it fixes every card")
    options = parser.parse_args()
    if options.rounds < 100:
        parser.error("a standard error needs at least 100 rounds")

    print_computed_edges()
    rules, published = PUBLISHED["default rules"]
    seed = hashlib.sha256(options.seed.encode()).digest()
    edge, error = played_house_edge(rules, options.rounds, seed)
    distance = abs(edge - published) / error
    print(
        f"casino, {options.rounds:,} rounds played: house edge {edge:.3%}, "
        f"standard error {error:.3%}, {distance:.2f} standard errors from {published:.3%}"
    )
    return 0 if distance <= 3 else 1


if __name__ == "__main__":
    sys.exit(main())
