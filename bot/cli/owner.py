"""The commands that need the settings: serve, check, backup and audit."""

import asyncio
import logging
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.cli import logs
from bot.config import CannotStart, Config, load_config
from bot.service.admin import startup
from bot.service.context import TimeLimits
from bot.service.economy.audit import audit as audit_chips
from bot.service.transactions import Transactions
from bot.store import open_store, sqlite_path
from bot.store.backends import sqlite_file
from bot.store.base import CannotOpen

log = logging.getLogger(__name__)

# A variable that each host sets in its processes.
_HOSTS_THAT_WIPE = {
    "DYNO": "Heroku or Dokku",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
}


def read_config() -> Config:
    return load_config(os.environ, Path(".env"))


@contextmanager
def open_database(config: Config, *, create: bool = True) -> Iterator[Transactions]:
    try:
        store = open_store(config.database_url, create=create)
    except CannotOpen as error:
        raise CannotOpen(logs.redact(str(error), config)) from None
    with closing(store):
        yield Transactions(store, TimeLimits(config.turn_seconds, config.idle_seconds))


def _wiped_disk_warning(config: Config) -> str | None:
    host = next((name for key, name in _HOSTS_THAT_WIPE.items() if key in os.environ), None)
    if host is None or sqlite_path(config.database_url) is None:
        return None
    return (
        f"ALL ROUNDS AND CHIPS WILL BE LOST at the next restart: {host} wipes its disk, and the "
        "database is an SQLite file. Set DATABASE_URL to PostgreSQL, or keep it on a volume."
    )


def serve(options: Namespace) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # Until the bot takes over, no move is in hand.
        signal.signal(stop, lambda *_: sys.exit(0))
    config = read_config()
    token = config.require_token()
    logs.configure(config)
    # The database comes before Discord, which resets the token of a bot in a crash loop.
    with open_database(config) as transactions:
        if warning := _wiped_disk_warning(config):
            log.warning(warning)
        from bot.chat import serve as chat  # The terminal games run without discord.py.

        chat.serve(config, token, transactions)


def check(options: Namespace) -> None:
    config = read_config()
    print("Settings: ok", flush=True)
    path = sqlite_path(config.database_url)
    with open_database(config) as transactions:
        if path is not None:
            sqlite_file.check(path)
        asyncio.run(transactions.ping())
        print(f"Database: ok ({'PostgreSQL' if path is None else path.resolve()})", flush=True)
        if warning := _wiped_disk_warning(config):
            print(f"Warning: {warning}", flush=True)
        asyncio.run(_check_discord(config, transactions))


async def _check_discord(config: Config, transactions: Transactions) -> None:
    from bot.chat.login import look_up_application

    logging.getLogger("discord").addHandler(logging.NullHandler())
    place = config.dev_guild_id or startup.EVERYWHERE
    application = await look_up_application(config.require_token(), place)
    print(f"Token: ok ({application.name})")
    if application.has_endpoint_url:
        print(
            "Warning: the application has an Interactions Endpoint URL, so the bot will hear no "
            "command. Clear it in the developer portal, under General Information."
        )
    print(f"Invite the bot: {application.invite_link}", flush=True)
    # Before the first start, Discord has none yet.
    was_sent = await transactions.run(lambda tx: startup.was_sent(tx, application.id, place))
    if was_sent and application.missing_commands:
        names = ", ".join(f"/{name}" for name in application.missing_commands)
        raise CannotStart(f"Discord lacks the commands {names}: restart the bot to register them")


def backup(options: Namespace) -> None:
    path = sqlite_path(read_config().database_url)
    if path is None:
        raise CannotStart(
            "The database is PostgreSQL: back it up with pg_dump -Fc -f FILE postgres://..."
        )
    sqlite_file.backup(path, Path(options.file))
    print(f"Copied {path} to {options.file}")


def audit(options: Namespace) -> int:
    with open_database(read_config(), create=False) as transactions:
        report = asyncio.run(transactions.read(audit_chips))
    for difference in report.differences:
        print(difference)
    verdict = "FAILED" if report.differences else "clean"
    print(f"Audit {verdict}. Wallets: {report.wallets:,}. Chips in open rounds: {report.held:,}.")
    return 1 if report.differences else 0
