"""`blackjack serve`: making the database ready, and then running the bot."""

import asyncio
import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from bot.app.clock import Clock
from bot.cli import logs, setup
from bot.config import Config, wiped_disks
from bot.service.manage import exposure
from bot.service.transactions import Transactions, Unavailable
from bot.store import processes, sqlite_path
from bot.store.backups.automatic import AutomaticBackups

log = logging.getLogger(__name__)

_SIGN_OUT_SECONDS = 2


def serve(options: Namespace) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # Until the bot takes over, no move is in hand.
        signal.signal(stop, lambda *_: sys.exit(0))
    config = setup.read_config()
    token = setup.require_token(config)
    setup.require_a_lasting_database(config)
    logs.configure(config)
    path = sqlite_path(config.database_url)
    clock = Clock()
    backups = _automatic_backups(config, clock)
    with setup.redacting(config):
        backups.refuse_to_start_afresh()
    new_file = path if path and not path.exists() else None
    # The database comes before Discord, which resets the token of a bot in a crash loop.
    with ExitStack() as stack:
        transactions, loop = stack.enter_context(
            setup.open_database(config, clock, migrate=True, before_upgrade=backups.before_upgrade)
        )
        if new_file:
            log.info("Made a new, empty database at %s", new_file.resolve())
        from bot.chat import client, timekeeping  # The terminal games run without discord.py.

        loop.run(timekeeping.set_at_start(config, clock))
        if not config.uses_sqlite:  # An SQLite file has locks that tell.
            stack.enter_context(_known_to_run(config, transactions, loop))
        if (called_off := loop.run(exposure.renew_seeds(transactions))) is not None:
            log.info(
                "This database was restored, or not used for over %d minutes, so unused seeds were "
                "replaced. Rounds cancelled, with their bets refunded: %d",
                *(exposure.LONG_STOP_SECONDS // 60, called_off),
            )
        stack.enter_context(backups.running())
        loop.run(client.serve(config, token, transactions, clock))


def _automatic_backups(config: Config, clock: Clock) -> AutomaticBackups:
    if config.backup_days and (host := wiped_disks.host_that_wipes_backups(config)):
        log.info(
            "%s wipes this disk, so the bot makes no copies of PostgreSQL here. The backups of "
            "your database's host are the only ones, unless you make your own",
            host,
        )
    # Processes on several computers may share PostgreSQL. Those on one disk see each other's files.
    daily = config.uses_sqlite or 0 in (config.shard_ids or [0])
    return AutomaticBackups(
        config.database_url, wiped_disks.backup_days(config), clock, daily=daily
    )


@contextmanager
def _known_to_run(
    config: Config, transactions: Transactions, loop: asyncio.Runner
) -> Iterator[None]:
    """Meanwhile a restore is refused, even when the bot is idle and has no connection open."""
    first_shard = min(config.shard_ids or [0])
    loop.run(transactions.run(lambda tx: processes.sign_in(tx.db, first_shard, tx.now)))
    try:
        yield
    finally:
        with suppress(Unavailable, TimeoutError):
            signing_out = transactions.run(lambda tx: processes.sign_out(tx.db))
            loop.run(asyncio.wait_for(signing_out, _SIGN_OUT_SECONDS))
