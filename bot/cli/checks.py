"""`blackjack check` and `blackjack audit`. Neither creates or upgrades a database."""

import asyncio
import logging
import os
from argparse import Namespace
from contextlib import ExitStack

from bot.cli import setup
from bot.config import CannotStart, Config
from bot.service import startup
from bot.service.manage.audit import audit as audit_chips
from bot.service.transactions import Transactions
from bot.store import schema, sqlite_path
from bot.store.backups.automatic import AutomaticBackups


def check(options: Namespace) -> None:
    config = setup.read_config()
    setup.require_a_lasting_database(config)
    print("Settings: ok", flush=True)
    with ExitStack() as stack:
        if opened := _check_database(config, stack):
            opened.loop.run(_check_discord(config, opened.transactions))
        else:
            asyncio.run(_check_discord(config, None))


def _check_database(config: Config, stack: ExitStack) -> setup.Opened | None:
    """Returns None for one that `serve` has yet to create or upgrade."""
    path = sqlite_path(config.database_url)
    place = "PostgreSQL" if path is None else path.resolve()
    opened = None
    try:
        opened = stack.enter_context(setup.open_database(config))
        opened.loop.run(opened.transactions.ping())
        state = "ok"
    except schema.Missing:
        with setup.redacting(config):
            AutomaticBackups(config.database_url, config.backup_days).refuse_to_start_afresh()
        if path and (
            path.is_dir() or not (path.parent.is_dir() and os.access(path.parent, os.W_OK))
        ):
            raise CannotStart(
                f"Cannot create the database {place}: check DATABASE_URL, "
                "and that the folder exists and is writable"
            ) from None
        state = "none yet; the bot creates it at its first start"
    except schema.Outdated:
        state = "from an older release, and left as it is; the bot upgrades it at its next start"
    print(f"Database: {state} ({place})", flush=True)
    return opened


async def _check_discord(config: Config, transactions: Transactions | None) -> None:
    from discord.app_commands import CommandTree  # The other commands run without discord.py.

    from bot.chat import login, registration

    logging.getLogger("discord").addHandler(logging.NullHandler())
    async with login.logged_in(config, setup.require_token(config)) as client:
        application = await client.application_info()
        print(f"Token: ok ({application.name})", flush=True)
        login.refuse_an_endpoint_url(application)
        print(f"Invite the bot: {login.invite_link(application.id)}", flush=True)
        tree = CommandTree(client)
        place = await registration.choose_place(tree, config.dev_guild_id, transactions)
        if config.dev_guild_id and place == startup.EVERYWHERE:
            print(f"Warning: {registration.DEV_GUILD_IGNORED}", flush=True)
        print(login.any_chat_advice(application, is_global=place == startup.EVERYWHERE), flush=True)
        missing = registration.missing_from(await registration.listed_commands(tree, place))
    if transactions is None or not missing:
        return
    # Before the first start, Discord has none yet.
    if await transactions.read(lambda tx: startup.was_sent(tx, application.id, place)):
        names = ", ".join(f"/{name}" for name in missing)
        raise CannotStart(f"Discord lacks the commands {names}: restart the bot to register them")


def audit(options: Namespace) -> int:
    return print_audit(setup.read_config())


def print_audit(config: Config) -> int:
    """Returns the exit status."""
    with setup.open_database(config) as (transactions, loop):
        report = loop.run(transactions.read(audit_chips))
    for difference in report.differences:
        print(difference)
    verdict = "FAILED" if report.differences else "clean"
    print(f"Audit {verdict}. Wallets: {report.wallets:,}. Chips in open rounds: {report.held:,}.")
    return 1 if report.differences else 0
