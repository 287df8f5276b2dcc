"""`blackjack backup` and `blackjack restore`."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.cli import setup
from bot.cli.checks import print_audit
from bot.cli.rule_flags import BadUsage
from bot.config import Config
from bot.service.chips import breaks
from bot.service.manage import exposure
from bot.store import backups, sqlite_path
from bot.store.backups import sqlite
from bot.store.backups.files import Progress
from bot.store.base import CannotOpen, Unavailable


def backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_file, metavar="FILE", help="a file that does not exist yet")


def restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_file, metavar="FILE", help="a backup, which is not changed")
    parser.add_argument("--yes", action="store_true", help="do not ask first")


def backup(options: Namespace) -> None:
    config = setup.read_config()
    with _tidying_up_if_stopped(), setup.redacting(config), _step("Copying") as progress:
        backups.back_up(config.database_url, options.file, progress)
    print(f"Copied {_name(config)} to {options.file}")


def restore(options: Namespace) -> int:
    config, file = setup.read_config(), options.file
    setup.require_a_lasting_database(config)
    path = sqlite_path(config.database_url)
    if path and path.resolve() == file:
        raise BadUsage(f"{file} is the database itself: name a backup, or set DATABASE_URL")
    with _tidying_up_if_stopped(), setup.redacting(config):
        destination = backups.destination(config.database_url)
        destination.require_free()
        with _step("Checking the backup"):
            sqlite.check_backup(file)
        print(f"This puts {file} into {_name(config)}.")
        if path and path.exists():
            print("The current database file is kept under another name.")
        print("Everything played or deleted since that backup is undone, even by /forget.")
        in_force = _breaks_in(config) if path else None
        if in_force is None:
            print("Any /break taken since then is lost too.")
        print("Unused seeds are replaced. Open rounds with bets are cancelled and refunded.")
        if not options.yes and not setup.confirmed():
            print("Nothing was changed.")
            return 1
        with destination.workspace() as folder:
            called_off = _prepare(config, file, folder / "restored.db", in_force or {})
            with _step("Restoring") as progress:
                aside = destination.take(folder / "restored.db", progress)
    print(f"Restored. Rounds cancelled and refunded: {called_off:,}.")
    if aside:
        print(f"The old database is now {aside}. Delete it once you are sure.")
    with _step("Auditing"):
        if status := print_audit(config):
            print("That backup's chips do not add up. Restore another if you have one.")
    return status


def _breaks_in(config: Config) -> dict[str, float] | None:
    """Returns None if the database is gone or damaged, which is what a restore is often for."""
    with suppress(CannotOpen, Unavailable), setup.open_database(config) as (transactions, loop):
        return loop.run(transactions.read(breaks.all_in_force))
    return None


def _prepare(config: Config, backup: Path, draft: Path, in_force: dict[str, float]) -> int:
    """Upgrade a copy of the backup and renew its seeds. Returns how many rounds were called off."""
    draft.touch(mode=0o600)
    with _step("Copying") as progress:
        sqlite.copy(backup, draft, progress)
    of_the_draft = replace(config, database_url=f"sqlite:///{draft}")
    with _step("Replacing seeds"), setup.open_database(of_the_draft, migrate=True) as opened:
        for step in (exposure.distrust, partial(breaks.carry_over, in_force=in_force)):
            opened.loop.run(opened.transactions.run(step))
        return opened.loop.run(exposure.renew_seeds(opened.transactions)) or 0


def _file(text: str) -> Path:
    return Path(text).resolve()  # app.py may change the working directory afterwards.


def _name(config: Config) -> str:
    path = sqlite_path(config.database_url)
    return str(path.resolve()) if path else "the PostgreSQL database"


@contextmanager
def _tidying_up_if_stopped() -> Iterator[None]:
    """These signals then act as Ctrl-C does, which leaves no half-written file behind."""
    with ExitStack() as stack:
        for number in signal.valid_signals():
            # Under nohup, a dropped connection is ignored already.
            is_a_stop = getattr(number, "name", "") in ("SIGTERM", "SIGHUP")
            if is_a_stop and signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


@contextmanager
def _step(name: str) -> Iterator[Progress]:
    """Show a bar on a terminal, and nothing elsewhere. It pulses until it is given a share."""
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    bars = rich.progress.Progress(
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )
    with bars:
        bar = bars.add_task(name, total=None)
        yield lambda share: bars.update(bar, total=1, completed=share)
