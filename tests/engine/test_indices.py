"""Hi-Lo's indices, beside the 18 that Don Schlesinger published as the Illustrious 18."""

import pytest

from bot.engine import Move, Rules
from bot.service.odds import Odds
from tests.engine.charts import indices_for

# They are for several decks, a dealer who stands on soft 17, and no surrender.
PUBLISHED = {
    Move.INSURE: {(17, 1): 3},
    Move.STAND: {(16, 10): 0, (15, 10): 4, (16, 9): 5, (13, 2): -1, (13, 3): -2}
    | {(12, 2): 3, (12, 3): 2, (12, 4): 0, (12, 5): -2, (12, 6): -1},
    Move.DOUBLE: {(11, 1): 1, (10, 10): 4, (10, 1): 4, (9, 2): 1, (9, 7): 3},
    Move.SPLIT: {(20, 5): 5, (20, 6): 4},
}


def test_each_index_is_within_one_of_the_published():
    indices = indices_for(Rules.casino(surrender=False))
    assert len(indices) == 18
    for (hand, up, move, _), count in indices:
        assert abs(count - PUBLISHED[move][sum(hand), up]) <= 1, (hand, up, count)


@pytest.mark.slow
@pytest.mark.parametrize("decks", [1, 2, 8])
def test_other_rules_have_indices_of_their_own(decks):
    indices = indices_for(Rules.casino(decks, hit_soft_17=True))
    assert {index.play.move for index in indices} == {*PUBLISHED, Move.SURRENDER}
    assert indices != indices_for(Rules.casino(decks))


@pytest.mark.slow
async def test_the_odds_process_gives_them_and_leaves_the_one_for_hints_alone():
    odds = Odds()
    try:
        assert await odds.indices(Rules.casino()) == indices_for(Rules.casino())
        assert odds.quick.pid is None
    finally:
        odds.close()
