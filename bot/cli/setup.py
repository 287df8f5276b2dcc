"""What the owner's commands all begin with: the settings, the token and the database."""

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.cli import logs
from bot.config import BadConfig, Config, load_config
from bot.config.misplaced_token import find_misplaced_token
from bot.config.wiped_disks import refuse_a_wiped_disk
from bot.service.context import TimeLimits
from bot.service.transactions import Transactions
from bot.store import open_store, sqlite_path
from bot.store.base import CannotOpen

_ENV_FILE = Path(".env")


def read_config() -> Config:
    return load_config(os.environ, _ENV_FILE)


def has_token(config: Config) -> bool:
    """Raises BadConfig if there is none, but the owner seems to have tried to give one."""
    if config.discord_token is None and (advice := find_misplaced_token(os.environ, _ENV_FILE)):
        raise BadConfig(f"DISCORD_TOKEN is not set, but {advice}")
    return config.discord_token is not None


def require_token(config: Config) -> str:
    if has_token(config) and config.discord_token:
        return config.discord_token
    raise BadConfig(
        "DISCORD_TOKEN is not set: copy your bot's token from "
        "https://discord.com/developers/applications into .env or the environment"
    )


def require_a_lasting_database(config: Config) -> None:
    if (path := sqlite_path(config.database_url)) and not config.throwaway_database:
        refuse_a_wiped_disk(os.environ, path)


@contextmanager
def redacting(config: Config) -> Iterator[None]:
    """A driver's complaint may quote a piece of the password."""
    try:
        yield
    except CannotOpen as error:
        error.args = (logs.redact(str(error), config),)
        raise


class Opened(NamedTuple):
    transactions: Transactions
    loop: asyncio.Runner  # All work on the database belongs in this one.


@contextmanager
def open_database(
    config: Config,
    clock: Callable[[], float] = time.time,
    *,
    migrate: bool = False,
    before_upgrade: Callable[[int], None] | None = None,
) -> Iterator[Opened]:
    with redacting(config):
        store = open_store(config.database_url, migrate=migrate, before_upgrade=before_upgrade)
    limits = TimeLimits(config.turn_seconds, config.idle_seconds)
    # psycopg cannot use the loop that is the default on Windows.
    kind_of_loop = None if config.uses_sqlite else asyncio.SelectorEventLoop
    with asyncio.Runner(loop_factory=kind_of_loop) as loop:
        try:
            yield Opened(Transactions(store, limits, clock), loop)
        finally:
            loop.run(store.aclose())


def confirmed() -> bool:
    try:
        return input("Type yes to go on: ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
