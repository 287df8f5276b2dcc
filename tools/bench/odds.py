"""How much quicker the odds are than plain memoised recursion, on each game's slowest position.

    python -m tools.bench.odds

Neither side remembers anything from one position to the next. Exits 1 if the slowest position of
all is less than 30 times quicker. Also times a whole strategy chart.
"""

import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import combinations_with_replacement, product
from typing import TypeVar

from bot.engine import Aces, Move, Rules
from bot.engine.game import Position
from tests.engine.brute_force import brute_force

TARGET = 30
HIT_OR_STAND = (Move.HIT, Move.STAND)
# Work grows with the room left to draw, so the slowest position is a deal of small cards.
SMALL_HANDS = list(combinations_with_replacement(range(1, 5), 2))

Solver = Callable[[Position], object]
Problem = TypeVar("Problem")


def casino_deal(rules: Rules, hand: tuple[int, ...], up: int) -> Position:
    split = (Move.SPLIT,) if hand[0] == hand[1] else ()
    return Position(rules, (*HIT_OR_STAND, Move.DOUBLE, *split, Move.SURRENDER), hand, (up,))


def candidates() -> Iterator[list[Position]]:
    yield [
        Position(Rules.classic(aces), HIT_OR_STAND, hand, dealer)
        for aces, hand, dealer in product((Aces.ONE, Aces.BEST), SMALL_HANDS, SMALL_HANDS)
    ]
    yield [
        Position(Rules.duel(aces), HIT_OR_STAND, hand, ())
        for aces, hand in product((Aces.ELEVEN, Aces.BEST), SMALL_HANDS)
        if (aces, hand) != (Aces.ELEVEN, (1, 1))
    ]
    yield [
        casino_deal(Rules.casino(8, hit_soft_17=hits), hand, up)
        for hits, hand, up in product((False, True), SMALL_HANDS, range(1, 11))
    ]


def seconds(solve: Callable[[Problem], object], problem: Problem, runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        solve(problem)
        times.append(time.perf_counter() - began)
    return min(times)


def describe(position: Position) -> str:
    rules = position.rules
    hand, against = (
        " ".join("A" if value == 1 else str(value) for value in cards)
        for cards in (position.hand, position.against)
    )
    casino = f"{rules.decks} decks, {'H' if rules.hit_soft_17 else 'S'}17"
    variant = casino if rules.decks > 1 else f"aces {rules.aces}"
    return f"{rules.game}, {variant}: {hand} against {against or 'Player 2'}"


def compare(evaluate: Solver, position: Position) -> tuple[float, float]:
    quick, plain = seconds(evaluate, position), seconds(brute_force, position)
    print(f"{describe(position):44}{quick * 1000:7.1f} ms{plain:8.2f} s{plain / quick:7.0f}x")
    return quick, plain


def time_charts(chart_for: Callable[[Rules], object]) -> None:
    """More decks allow more hands, and a dealer who hits soft 17 has more to play out."""
    for decks, hits in ((1, False), (6, False), (8, True)):
        took = seconds(chart_for, Rules.casino(decks, hit_soft_17=hits))
        print(f"chart, {decks}-deck shoe, {'H' if hits else 'S'}17: {took:.2f} s")


def main() -> int:
    reference = casino_deal(Rules.casino(), (2, 3), 2)
    began = time.perf_counter()
    import_module("numpy")
    loaded = time.perf_counter()
    evaluate: Solver = import_module("bot.engine.odds").evaluate
    built = time.perf_counter()
    first = seconds(evaluate, reference, runs=1)
    print(
        f"first call: {(loaded - began) * 1000:.0f} ms to load NumPy, "
        f"{(built - loaded) * 1000:.0f} ms for the package and its table, "
        f"{first * 1000:.0f} ms for 2 3 against 2\n"
    )

    print(f"{'best of 3 runs':44}{'odds':>10}{'plain':>10}{'ratio':>8}")
    compare(evaluate, reference)
    slowest = [max(game, key=lambda each: seconds(evaluate, each)) for game in candidates()]
    quick, plain = max(compare(evaluate, position) for position in slowest)
    print(f"\nslowest of all: {quick * 1000:.1f} ms, {plain / quick:.0f}x (target {TARGET}x)\n")
    time_charts(import_module("bot.engine.odds").chart_for)
    return 0 if plain / quick >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
