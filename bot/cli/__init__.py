"""The command line: reads arguments and settings, wires the parts, and starts one front end."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from bot.cli import backups, cards, checks, coaching, demo, erase, serve, setup, terminal
from bot.cli.home import go_home
from bot.cli.rule_flags import BadUsage
from bot.config import BadConfig, CannotStart
from bot.engine import BadCard
from bot.store.base import CannotOpen, Unavailable

_NO_TOKEN = """\
No DISCORD_TOKEN is set, so here is a round in the terminal. To play in Discord:
1. Create an application at https://discord.com/developers/applications, then Bot > Reset Token.
2. Put DISCORD_TOKEN=<that token> in a file named .env here, and run this again.
"""
_TRY_THE_DEMO = (
    "\nTo try the whole bot in your browser, with no token: make demo, or blackjack demo"
)


def main(arguments: Sequence[str] | None = None, home: Path | None = None) -> int:
    """`home` is the folder with the settings and the database, if not the working directory."""
    options = _parser().parse_args(arguments)
    sys.stdin = sys.stdin or io.StringIO()  # A closed input is an empty one.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # Stray bytes are just a wrong answer.
    try:
        if home is not None and options.run is not demo.demo:  # The demo must not read `.env`.
            go_home(home)
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except (BadConfig, BadCard, BadUsage) as error:
        return _fail(error, 2)
    except (CannotStart, CannotOpen) as error:
        return _fail(error, 1)
    except Unavailable as error:
        fix = "check that it is running, has room, and lets the bot's user write"
        return _fail(f"The database failed ({error}): {fix}", 1)
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _serve_or_play(_: argparse.Namespace) -> None:
    if setup.has_token(setup.read_config()):
        serve.serve(_parser().parse_args(["serve"]))
        return
    terminal.aside(_NO_TOKEN)
    cards.play(_parser().parse_args(["play"]))
    terminal.aside(_TRY_THE_DEMO)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackjack",
        description="Blackjack for Discord. With no command: serve if a token is set, else play.",
    )
    parser.set_defaults(run=_serve_or_play)
    commands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, summary: str, run: Callable[..., int | None]) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(run=run)
        return command

    add("serve", "run the Discord bot", serve.serve)
    demo.arguments(add("demo", "try the bot in a browser, without Discord", demo.demo))
    cards.play_arguments(add("play", "play the dealer in the terminal", cards.play))
    cards.duel_arguments(add("duel", "play 21, two at one keyboard", cards.duel))
    coaching.odds_arguments(add("odds", "show the expected value of each move", coaching.odds))
    coaching.chart_arguments(add("chart", "show basic strategy and the house edge", coaching.chart))
    coaching.practice_arguments(add("practice", "practise basic strategy", coaching.practice))
    cards.verify_arguments(add("verify", "deal a round again from its seed", cards.verify))
    add("check", "test the settings, the database and the token", checks.check)
    backups.backup_arguments(
        add("backup", "copy the database, even while the bot runs", backups.backup)
    )
    backups.restore_arguments(add("restore", "put a backup into the database", backups.restore))
    add("audit", "check every balance against its ledger and open rounds", checks.audit)
    erase.arguments(add("erase", "delete a server's data", erase.erase))
    return parser


def _fail(error: object, status: int) -> int:
    print(terminal.wrapped(f"blackjack: {error}", sys.stderr), file=sys.stderr)
    return status
