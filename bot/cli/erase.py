"""`blackjack erase`: deleting what is stored about servers."""

import asyncio
from argparse import ArgumentParser, Namespace
from functools import partial

from bot.cli.owner import open_database, read_config
from bot.cli.rule_flags import BadUsage
from bot.config import Config
from bot.service.community import erasure
from bot.service.locks import whole_server
from bot.service.transactions import Transactions


def arguments(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("server", nargs="?", type=int, metavar="SERVER_ID")
    which.add_argument("--left", action="store_true", help="all that the bot is no longer in")
    parser.add_argument("--yes", action="store_true", help="do not ask first")


def erase(options: Namespace) -> int:
    config = read_config()
    with open_database(config, create=False) as transactions:
        guild_ids = asyncio.run(_choose(config, transactions, options.server))
        if not guild_ids:
            print("The bot is still in every server that it stores anything about.")
            return 0
        print("This deletes all rounds, chips, statistics and settings of these servers, for good:")
        print(*guild_ids, sep="\n")
        if not options.yes and not _confirmed():
            print("Nothing was deleted.")
            return 1
        asyncio.run(_erase(transactions, guild_ids))
    print(f"Servers erased: {len(guild_ids):,}")
    return 0


async def _choose(config: Config, transactions: Transactions, named: int | None) -> list[int]:
    # Read first, so that a server that is joined meanwhile is not taken for one that was left.
    known = await transactions.read(erasure.known_servers)
    if named is None:
        from bot.chat.login import servers_joined  # The other commands run without discord.py.

        return sorted(set(known) - await servers_joined(config.require_token()))
    if named not in known:
        raise BadUsage(f"nothing is stored about a server with the id {named}")
    return [named]


def _confirmed() -> bool:
    try:
        return input("Type yes to go on: ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


async def _erase(transactions: Transactions, guild_ids: list[int]) -> None:
    for guild_id in guild_ids:
        erase_some = partial(erasure.erase_some, guild_id=guild_id)
        while not await transactions.run(erase_some, whole_server(guild_id)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)  # A running bot's moves get their turn at SQLite's one lock.
