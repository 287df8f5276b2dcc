"""`blackjack serve`: making the database ready, and then running the bot."""

import logging
import signal
import sys
from argparse import Namespace
from contextlib import ExitStack

from bot.app.clock import Clock
from bot.cli import logs, setup
from bot.service.manage import exposure
from bot.store import sqlite_path
from bot.store.backups.automatic import AutomaticBackups

log = logging.getLogger(__name__)


def serve(options: Namespace) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # Until the bot takes over, no move is in hand.
        signal.signal(stop, lambda *_: sys.exit(0))
    config = setup.read_config()
    token = setup.require_token(config)
    setup.require_a_lasting_database(config)
    logs.configure(config)
    path = sqlite_path(config.database_url)
    clock = Clock()
    backups = AutomaticBackups(path, config.backup_days, clock) if path else None
    if backups:
        backups.refuse_to_start_afresh()
    new_file = path if path and not path.exists() else None
    before_upgrade = backups.before_upgrade if backups else None
    # The database comes before Discord, which resets the token of a bot in a crash loop.
    with ExitStack() as stack:
        transactions, loop = stack.enter_context(
            setup.open_database(config, clock, migrate=True, before_upgrade=before_upgrade)
        )
        if new_file:
            log.info("Made a new, empty database at %s", new_file.resolve())
        from bot.chat import client, timekeeping  # The terminal games run without discord.py.

        loop.run(timekeeping.set_at_start(config, clock))
        if (called_off := loop.run(exposure.renew_seeds(transactions))) is not None:
            log.info(
                "This database was restored, or not used for over %d minutes, so unused seeds were "
                "replaced. Rounds cancelled, with their bets refunded: %d",
                *(exposure.LONG_STOP_SECONDS // 60, called_off),
            )
        if backups:
            stack.enter_context(backups.running())
        loop.run(client.serve(config, token, transactions, clock))
