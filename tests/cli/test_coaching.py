"""`blackjack odds`, `chart` and `practice`, and a hint in a game."""

import io
import json

import pytest

from bot.cli import main
from tests.engine.charts import chart_for, indices_for


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("bot.engine.odds.chart_for", chart_for)
    monkeypatch.setattr("bot.engine.odds.indices.indices_for", indices_for)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(arguments), *capsys.readouterr()

    return run


@pytest.mark.parametrize("hand", ["TH 6S", "10 6", "k,6", "10♥ 6♠"])
def test_odds_read_cards_as_people_write_them(run, hand):
    casino = ("odds", "--rules", "casino", "--hand")
    assert run(*casino, hand, "--dealer", "T") == run(*casino, "10H 6S", "--dealer", "KD")


def test_the_chart_as_json_follows_the_rule_flags(run):
    moves = json.loads(run("chart", "--json")[1])
    assert list(moves) == ["hard", "soft", "pair", "indices"]
    assert {"hand": "any", "dealer": "A", "move": "insure", "from": 3} in moves["indices"]
    assert list(moves["pair"]["A"]) == [*map(str, range(2, 11)), "A"]
    cells = moves["hard"]["16"]["10"], moves["soft"]["18"]["9"], moves["pair"]["8"]["A"]
    assert cells == ("surrender", "hit", "split")
    flags = ("--rules", "casino", "--no-surrender")
    assert json.loads(run("chart", "--json", *flags)[1])["hard"]["16"]["10"] == "hit"


def test_counting_moves_between_its_steps_and_scores_each(run):
    typed = "99\nstep 2\nwhat\n99\nstep 3\n99\nstep 4\n"
    status, printed, errors = run("practice", "--topic", "counting", typed=typed)
    assert (status, printed.count("Wrong:"), printed.count("fresh cards")) == (0, 3, 1)
    assert printed.endswith("True count: 0 of 1 right\nIndex plays: 0 of 0 right\n")
    assert errors.startswith("Please answer a whole number.")


def test_the_printed_chart_has_a_key_and_the_edge_and_is_for_casino_only(run):
    status, printed, _ = run("chart")
    assert (status, printed.isascii()) == (0, True)
    assert "16       S  S  S  S  S  H  H  R  R  R" in printed
    assert ("P Split" in printed, "house has an edge of 0.33%" in printed) == (True, True)
    assert run("chart", "--rules", "classic")[0] == 2


def test_practice_judges_each_answer_until_the_input_ends(run):
    status, printed, errors = run("practice", "--topic", "pairs", typed="su\nwhat\nsurrender\n")
    assert (status, printed.count("Wrong."), printed.count("You have cards")) == (0, 2, 3)
    assert printed.endswith("0 of 2 right. Best streak: 0\n")
    assert errors == "Please answer hit, stand, double, split or surrender.\n"


@pytest.mark.parametrize(
    ("game", "typed"), [("play", "h\ns\n"), ("duel", "n\nn\n"), ("play --rules casino", "s\n")]
)
def test_a_hint_is_an_aside_that_leaves_the_transcript_as_it_is(run, game, typed):
    arguments = (*game.split(), "--deck", "KD 3S QD 5S 2D KS")
    _, transcript, aside = run(*arguments, typed=f" Hint\n{typed}")
    assert transcript == run(*arguments, typed=typed)[1]
    assert ("is best" in aside, "%" in aside) == (True, True)
