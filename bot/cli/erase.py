"""`blackjack erase`: deleting what is stored about servers."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from bot.app.clock import Clock
from bot.cli import setup
from bot.cli.rule_flags import BadUsage
from bot.config import BadConfig, Config
from bot.model.times import HISTORY_DAYS
from bot.service.context import Tx
from bot.service.manage import erasure
from bot.service.transactions import Transactions
from bot.store import registrations, rounds, servers

# The condition is tested again at the last moment, since somebody may play while the owner thinks.
_Choice = tuple[list[int], Callable[[Tx, int], bool]]


def arguments(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("server", nargs="?", type=int, metavar="SERVER_ID")
    which.add_argument(
        "--left",
        action="store_true",
        help=f"all that the bot is not in, and where nobody has played for {HISTORY_DAYS} days",
    )
    parser.add_argument("--yes", action="store_true", help="do not ask first")


def erase(options: Namespace) -> int:
    config, clock = setup.read_config(), Clock()
    with setup.open_database(config, clock) as (transactions, loop):
        choosing = (
            _those_left(config, transactions, clock)
            if options.left
            else _named(transactions, options.server)
        )
        guild_ids, condition = loop.run(choosing)
        if not guild_ids:
            print("There is no server to erase.")
            return 0
        print("This deletes all rounds, chips, statistics and settings of these servers, for good:")
        print(*guild_ids, sep="\n")
        if not options.yes and not setup.confirmed():
            print("Nothing was deleted.")
            return 1
        erased = loop.run(erasure.erase(transactions, guild_ids, condition))
    for guild_id in sorted(set(guild_ids) - set(erased)):
        print(f"Server {guild_id} is kept, because somebody has just played there.")
    print(f"Servers erased: {len(erased):,}")
    return 0


async def _named(transactions: Transactions, guild_id: int) -> _Choice:
    if guild_id not in await transactions.read(lambda tx: servers.all_ids(tx.db)):
        raise BadUsage(f"nothing is stored about a server with the id {guild_id}")
    if in_play := await transactions.read(lambda tx: rounds.count_open_in(tx.db, guild_id)):
        print(f"Rounds that are open in that server now, and will be deleted: {in_play:,}")
    return [guild_id], lambda tx, guild_id: True


async def _those_left(config: Config, transactions: Transactions, clock: Clock) -> _Choice:
    from bot.chat import login, timekeeping  # The other commands run without discord.py.

    # Read first, so that a server that is joined meanwhile is not taken for one that was left.
    known = await transactions.read(lambda tx: servers.all_ids(tx.db))
    async with login.logged_in(config, setup.require_token(config)) as client:
        await timekeeping.set_at_start(config, clock)
        application_id = client.application_id or 0
        have_run = await transactions.read(lambda tx: registrations.applications(tx.db))
        if have_run and application_id not in have_run:
            raise BadConfig(
                "DISCORD_TOKEN belongs to another application than the one that runs on this "
                "database, so nothing was deleted: use the token that the bot runs with"
            )
        absent = sorted(set(known) - await login.servers_joined(client))
    has_left = partial(erasure.has_left, application_id=application_id, quiet_days=HISTORY_DAYS)
    left = await transactions.read(lambda tx: [each for each in absent if has_left(tx, each)])
    if spared := len(absent) - len(left):
        print(
            f"Servers without the bot that are kept, because they have played in the last "
            f"{HISTORY_DAYS} days or through another application: {spared:,}"
        )
    return left, has_left
