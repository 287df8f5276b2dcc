import pytest

from bot.engine import Aces, Rules, open_shoe, start
from bot.engine.duel_bot import choose
from bot.engine.odds import evaluate


@pytest.mark.parametrize("aces", [Aces.ELEVEN, Aces.BEST])
def test_it_gives_away_next_to_nothing_against_the_exact_odds(aces):
    costs = []
    for salt in range(60):
        game = start(Rules.duel(aces), open_shoe(bytes(32), salt), (0, 0))
        while not game.over:
            move = choose(game.position())
            costs.append(evaluate(game.position()).cost_of(move))
            game = game.play(move)
    assert len(costs) > 150
    assert sum(costs) / len(costs) < 0.001
