"""The commands that teach: odds, chart and practice. NumPy is loaded only when one of them runs."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from random import Random

from bot.cli import counting, terminal
from bot.cli.rule_flags import BadUsage, add_rule_flags, rules_from
from bot.engine import GameName, Rules
from bot.engine.chart import Chart, Section, value_name
from bot.engine.play import NoSuchPosition, game_of
from bot.engine.written_cards import read_cards
from bot.model.coaching import Hint
from bot.model.counting import COUNTING
from bot.model.training import Problem, Topic
from bot.service.coach.learner import Learner, is_charted
from bot.text.markup import plain
from bot.text.messages.chart import chart_table, edge, key
from bot.text.messages.hints import counsel, odds_table
from bot.text.messages.training import exact_lines, feedback
from bot.text.reader import Reader
from bot.text.words import rules_in_force

_ENGLISH = Reader()


def odds_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--hand", required=True, metavar="CARDS", help='as in "10H 6S" or "10 6"')
    parser.add_argument(
        "--dealer", required=True, metavar="CARDS", help="classic: both cards; casino: the up card"
    )
    parser.add_argument("--json", action="store_true", help="one object of unrounded values")
    add_rule_flags(parser, GameName.CLASSIC)


def odds(options: Namespace) -> None:
    from bot.engine.odds import evaluate

    rules = rules_from(options)
    hand, dealer = read_cards([options.hand, options.dealer], rules.decks)
    try:
        position = game_of(rules, hand, dealer).position()
    except NoSuchPosition as error:
        raise BadUsage(error) from error
    hint = Hint(position, evaluate(position), position.moves)
    if options.json:
        print(json.dumps(hint.advice.values))
    else:
        print(
            rules_in_force(_ENGLISH, rules),
            "",
            *odds_table(hint, digits=6, in_percent=False),
            sep="\n",
        )
        _print_prose(*counsel(_ENGLISH, hint))


def chart_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="moves by section, hand and up card")
    add_rule_flags(parser, GameName.CASINO)


def chart(options: Namespace) -> None:
    strategy = _chart_for(rules_from(options))
    if options.json:
        from bot.engine.odds.indices import indices_for

        indices = [counting.as_json(index) for index in indices_for(strategy.rules)]
        print(json.dumps({**_as_json(strategy), "indices": indices}))
        return
    print(rules_in_force(_ENGLISH, strategy.rules), "", *chart_table(strategy), sep="\n")
    _print_prose(*map(plain, key(_ENGLISH, strategy)), edge(_ENGLISH, strategy.house_edge))


def _chart_for(rules: Rules) -> Chart:
    from bot.engine.odds import chart_for

    return chart_for(_casino_only(rules))


def _casino_only(rules: Rules) -> Rules:
    if rules.game is not GameName.CASINO:
        raise BadUsage("basic strategy is for casino rules: leave out --rules")
    return rules


def _as_json(strategy: Chart) -> dict[str, dict[str, dict[str, str]]]:
    sections: dict[str, dict[str, dict[str, str]]] = {section: {} for section in Section}
    for (section, row, up), move in strategy.moves.items():
        sections[section].setdefault(value_name(row), {})[value_name(up)] = move
    return sections


def practice_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--topic", choices=[*map(str, Topic), COUNTING], default="all", type=str.lower
    )
    add_rule_flags(parser, GameName.CASINO)


def practice(options: Namespace) -> None:
    """Until the player quits or the input ends. Weak spots are remembered for this run only."""
    from bot.engine.odds import evaluate

    if options.topic == COUNTING:
        counting.practice(_casino_only(rules_from(options)))
        return
    strategy, learner, chance = _chart_for(rules_from(options)), Learner(), Random()
    problem: Problem | None = None
    if sys.stdin.isatty():
        terminal.aside(f"{rules_in_force(_ENGLISH, strategy.rules)}. Type q to quit.\n")
    try:
        with suppress(EOFError):
            while True:
                problem = learner.choose(strategy, Topic(options.topic), problem, chance)
                print(*exact_lines(problem.scene), sep="\n")
                question = "Insurance       ?" if problem.asks_insurance else "Your move       ?"
                move = terminal.ask_move(question, GameName.CASINO, problem.position.moves)
                advice = None if is_charted(problem) else evaluate(problem.position)
                lines = feedback(_ENGLISH, learner.answer(strategy, problem, move, advice))
                _print_prose(*map(plain, lines), f"Streak: {learner.streak}\n")
    finally:
        right, total = learner.accuracy
        print(f"\n{right} of {total} right. Best streak: {learner.best_streak}")


def _print_prose(*lines: str) -> None:
    print(terminal.wrapped("\n".join(lines), sys.stdout))
