"""`blackjack backup` and `blackjack restore`."""

import os
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from bot.cli import setup
from bot.cli.checks import print_audit
from bot.cli.rule_flags import BadUsage
from bot.config import Config, wiped_disks
from bot.service import restoring
from bot.store import backups, sqlite_path
from bot.store.backups import drafts, records, sqlite
from bot.store.backups.copies import Copies
from bot.store.backups.files import Progress
from bot.store.backups.records import Sources
from bot.store.base import CannotOpen


def backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_file, metavar="FILE", help="a file that does not exist yet")


def restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_file, metavar="FILE", help="a backup, which is not changed")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    parser.add_argument(
        "--stopped", action="store_true", help="go on although the bot did not stop cleanly"
    )


def backup(options: Namespace) -> None:
    config = setup.read_config()
    if os.path.lexists(options.file):
        raise CannotOpen(f"{options.file} exists already: name a new file")
    with _tidying_up_if_stopped(), setup.redacting(config), _step("Copying") as progress:
        backups.live(config.database_url).back_up(options.file, progress)
    print(f"Copied {_name(config)} to {options.file}")


def restore(options: Namespace) -> int:
    config, file = setup.read_config(), options.file
    setup.require_a_lasting_database(config)
    path = sqlite_path(config.database_url)
    if path and path.resolve() == file:
        raise BadUsage(f"{file} is the database itself: name a backup, or set DATABASE_URL")
    copies = Copies(config.database_url)
    with _tidying_up_if_stopped(), setup.redacting(config):
        destination = backups.live(config.database_url, is_stopped=options.stopped)
        destination.require_free()
        with _step("Checking the backup"):
            sqlite.check_backup(file)
            of_backup = records.of_file(file)
            of_copies = copies.records_of_the_same_bot(of_backup)
        _explain(config, file, Sources(of_backup, destination.read_record(), of_copies))
        if not options.yes and not setup.confirmed():
            print("Nothing was changed.")
            return 1
        with destination.workspace() as folder:
            # It is read again, because the bot may have run while the owner thought.
            sources = Sources(of_backup, destination.read_record(), of_copies)
            draft, aside = folder / drafts.FILE, copies.new_set_aside()
            called_off = _prepare(config, file, draft, sources)
            with _step("Restoring") as progress:
                destination.take(draft, aside, progress)
    print(f"Restored. Rounds cancelled and refunded: {called_off:,}.")
    if aside.exists():
        print(f"The old database is now {aside}.")
    with _step("Auditing"):
        if status := print_audit(config):
            print("That backup's chips do not add up. Restore another if you have one.")
    return status


def _explain(config: Config, file: Path, sources: Sources) -> None:
    if sources.replaced and (host := wiped_disks.host_that_wipes_backups(config)):
        raise CannotOpen(
            f"{host} wipes this disk, so the present data cannot be set aside here: "
            "restore from your own computer, or set DATABASE_URL to an empty database"
        )
    print(f"This puts {file} into {_name(config)}. Everything played since that backup is undone.")
    if sources.replaced:
        when = f"after BACKUP_DAYS ({config.backup_days})" if config.backup_days else "as it starts"
        print(f"The present database is kept under another name. The bot deletes that file {when}.")
    print(*_what_outlasts_it(sources), sep="\n")
    print("Unused seeds are replaced. Open rounds with bets are cancelled and refunded.")


def _what_outlasts_it(sources: Sources) -> Iterator[str]:
    if sources.replaced_knows:
        yield "Each /forget, /break and erasure of a server that the database records still holds."
    elif until := sources.copies_know_until:
        moment = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(until))
        yield (
            f"Each /forget, /break and erasure of a server up to {moment} is taken from the "
            "automatic copies, and still holds. Tell your members to repeat any since then."
        )
    else:
        yield (
            "Any /forget, /break or erasure of a server since that backup is lost, because neither "
            "the database nor a newer automatic copy tells of them. Tell your members."
        )
        return
    if not sources.backup.records_all_deletions:
        yield (
            "The release that made this backup recorded no erasure, and a /forget only for some "
            "days. Any between the backup and the upgrade may have to be repeated."
        )


def _prepare(config: Config, backup: Path, draft: Path, sources: Sources) -> int:
    """Make a copy of the backup fit to run on. Returns how many rounds were called off."""
    with _step("Copying") as progress:
        sqlite.make_draft(backup, draft, progress)
    of_the_draft = replace(config, database_url=f"sqlite:///{draft}")
    # The host's clock may be wrong, so all is dated when the backup's bot last ran.
    opening = setup.open_database(of_the_draft, lambda: sources.backup.moment, migrate=True)
    with _step("Preparing"), opening as opened:
        return opened.loop.run(restoring.prepare(opened.transactions, sources))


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
