"""Failing to start, and the owner's commands."""

import asyncio
import os
import time

import pytest

from bot.cli import main
from bot.store import open_store
from tests.databases import contents, sql
from tests.postgres import free_port
from tests.released import load_released
from tests.standin import payloads
from tests.standin.process import environment


def damage_the_middle(path):
    open_store(f"sqlite:///{path}").close()
    content = bytearray(path.read_bytes())
    content[16384:32768] = b"\xff" * 16384
    path.write_bytes(content)


def from_the_future(path):
    open_store(f"sqlite:///{path}").close()
    sql(f"sqlite:///{path}", "INSERT INTO schema_versions VALUES (999)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("not a database " * 100), "damaged"),
        (damage_the_middle, "damaged"),
        (from_the_future, "newer release"),
        (lambda path: sql(f"sqlite:///{path}", "CREATE TABLE seats (a)"), "another program"),
    ],
)
async def test_an_unusable_file_is_left_alone_and_discord_is_not_contacted(
    blackjack, discord, tmp_path, spoil, cause
):
    path = tmp_path / "blackjack.db"
    spoil(path)
    before = path.read_bytes()
    status, log = await blackjack("serve")
    assert (status, log.count("\n"), discord.requests) == (1, 1, 0)
    assert cause in log
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://u:hunter2@127.0.0.1:{port}/d", "server is running"),
        ("postgres://u:hunter2%zz@127.0.0.1:{port}/d", "not a valid PostgreSQL URL"),
        ("sqlite:///no/such/folder.db", "folder exists"),
        ("sqlite:///~no-such-user/blackjack.db", "folder exists"),
    ],
)
async def test_an_unreachable_database_is_one_line(blackjack, url, cause):
    status, log = await blackjack("serve", DATABASE_URL=url.format(port=free_port()))
    assert (status, log.count("\n"), "hunter2" in log) == (1, 1, False)
    assert cause in log


@pytest.mark.parametrize("command", ["serve", "check"])
async def test_a_wrong_token(blackjack, command):
    status, log = await blackjack(command, DISCORD_TOKEN="hunter2")
    assert (status, "Traceback" in log, "hunter2" in log) == (1, False, False)
    assert log.splitlines()[-1].startswith("blackjack: Discord rejected DISCORD_TOKEN")


async def test_a_gateway_that_refuses_is_not_tried_again(blackjack, discord):
    discord.gateway.close_code = 4011
    status, log = await blackjack("serve")
    assert (status, "Traceback" in log, len(discord.gateway.identifies)) == (1, False, 1)
    assert "raise SHARD_COUNT" in log


async def test_check_spends_no_login_and_creates_no_database(
    blackjack, discord, database_url, tmp_path
):
    status, log = await blackjack("check", DATABASE_URL=database_url)
    assert (status, discord.gateway.identifies) == (0, [])
    topics = [line.partition(":")[0] for line in log.splitlines()]
    assert topics[:4] == ["Settings", "Database", "Token", "Invite the bot"]
    assert log.endswith("&integration_type=1\n")
    assert "Database: none yet" in log
    assert list(tmp_path.iterdir()) == []
    assert "There is no database" in (await blackjack("audit", DATABASE_URL=database_url))[1]

    open_store(database_url).close()
    assert "Database: ok" in (await blackjack("check", DATABASE_URL=database_url))[1]


async def test_check_names_a_folder_that_does_not_exist(blackjack):
    status, log = await blackjack("check", DATABASE_URL="sqlite:///no/such/folder.db")
    assert (status, "folder exists" in log) == (1, True)


async def test_only_serve_upgrades_a_database(blackjack, database_url):
    load_released(database_url, 3)
    before = contents(database_url)
    for command, status in [("check", 0), ("audit", 1), ("erase 900 --yes", 1)]:
        ended, log = await blackjack(*command.split(), DATABASE_URL=database_url)
        assert (ended, "from an older release" in log) == (status, True)
    assert contents(database_url) == before


async def test_audit_does_not_pass_a_database_that_is_not_the_bots(blackjack, database_url):
    sql(database_url, "CREATE TABLE notes (body TEXT)")
    status, log = await blackjack("audit", DATABASE_URL=database_url)
    assert (status, "There is no database of the bot's" in log) == (1, True)
    assert sql(database_url, "CREATE TABLE wallets (body TEXT)") is None  # The name is still free.


async def test_audit_and_backup_say_what_is_wrong(blackjack, tmp_path):
    for command in (["audit"], ["backup", "copy.db"]):
        status, log = await blackjack(*command)
        assert (status, "There is no database" in log) == (1, True)
    assert list(tmp_path.iterdir()) == []

    url = f"sqlite:///{tmp_path}/blackjack.db"
    open_store(url).close()
    sql(url, "INSERT INTO wallets (user_id, guild_id, daily_day, balance) VALUES (5, 6, 0, 7)")
    status, log = await blackjack("audit")
    assert status == 1
    assert "member 5 in server 6: the balance is 7, the ledger adds up to 0" in log


async def test_erase_asks_first_and_takes_a_named_server_or_those_that_were_left(
    blackjack, discord, tmp_path
):
    url = f"sqlite:///{tmp_path}/blackjack.db"
    open_store(url).close()
    for guild_id in range(300):  # More than one page of Discord's list, and direct messages too.
        sql(url, f"INSERT INTO players (user_id, guild_id) VALUES (1, {guild_id})")
    sql(url, f"INSERT INTO server_use SELECT guild_id, {payloads.APPLICATION_ID}, 0 FROM players")
    discord.servers = set(range(3, 300))

    def gone():
        return set(range(300)) - {each for (each,) in sql(url, "SELECT guild_id FROM players")}

    status, log = await blackjack("erase", "--left")
    assert (status, "for good:\n1\n2\nType yes" in log, gone()) == (1, True, set())
    assert ((await blackjack("erase", "--left", "--yes"))[0], gone()) == (0, {1, 2})
    assert ((await blackjack("erase", "7", "--yes"))[0], gone()) == (0, {1, 2, 7})
    status, log = await blackjack("erase", "7", "--yes")
    assert (status, "nothing is stored" in log) == (2, True)


async def test_erase_left_spares_a_server_that_plays_without_the_bot(
    blackjack, launch, ann, tmp_path
):
    url = f"sqlite:///{tmp_path}/blackjack.db"
    await (await launch()).ready()
    await ann.command("daily")
    status, log = await blackjack("erase", "--left", "--yes")
    assert (status, "that are kept" in log) == (0, True)
    assert "1,200 chips" in (await ann.command("balance")).content

    sql(url, "UPDATE server_use SET used_at = used_at - 31 * 86400")
    assert "Servers erased: 1" in (await blackjack("erase", "--left", "--yes"))[1]
    assert "1,000 chips" in (await ann.command("balance")).content


async def test_erase_left_refuses_another_applications_token(blackjack, tmp_path):
    url = f"sqlite:///{tmp_path}/blackjack.db"
    open_store(url).close()
    sql(url, "INSERT INTO players (user_id, guild_id) VALUES (1, 5)")
    sql(url, "INSERT INTO registrations VALUES (77, 0, 'digest', NULL)")
    status, log = await blackjack("erase", "--left", "--yes")
    assert (status, "another application" in log) == (2, True)
    assert sql(url, "SELECT guild_id FROM players") == [(5,)]


async def test_erase_lets_a_running_bot_tell_the_players(blackjack, launch, ann, discord):
    await (await launch()).ready()
    table = await ann.command("table")
    assert "Servers erased: 1" in (await blackjack("erase", ann.guild_id, "--yes"))[1]
    await discord.until(lambda: "has been deleted" in table.live.content)


async def test_erase_left_looks_again_after_its_question(discord, tmp_path, monkeypatch, capsys):
    def play_meanwhile():
        sql(url, f"UPDATE server_use SET used_at = {time.time()}")
        return True

    url = f"sqlite:///{tmp_path}/blackjack.db"
    open_store(url).close()
    sql(url, "INSERT INTO players (user_id, guild_id) VALUES (1, 5)")
    sql(url, f"INSERT INTO server_use VALUES (5, {payloads.APPLICATION_ID}, 0)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment(discord))
    monkeypatch.setattr("discord.http.Route.BASE", f"{discord.url}/api")
    monkeypatch.setattr("bot.cli.setup.confirmed", play_meanwhile)
    assert await asyncio.to_thread(main, ["erase", "--left"]) == 0
    assert "Server 5 is kept" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["folder", "file/blackjack.db"])
async def test_check_names_a_path_that_cannot_be_a_database(blackjack, tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    status, log = await blackjack("check", DATABASE_URL=f"sqlite:///{name}")
    assert (status, "Cannot create the database" in log) == (1, True)
