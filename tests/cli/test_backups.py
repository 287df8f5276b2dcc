"""`blackjack backup` and `blackjack restore`, and the copies that `serve` makes."""

import os
import pty
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.cli import main, serve
from bot.config import Config
from bot.model.times import DAY
from bot.store import open_store, schema, sqlite_path
from bot.store.backups import sqlite
from bot.store.backups.automatic import AutomaticBackups
from tests.databases import contents, lose, on_postgres, sql
from tests.pgbouncer import pgbouncer
from tests.released import load_released
from tests.standin.process import environment


def url_of(path):
    return f"sqlite:///{path}"


@pytest.fixture
def old_backup(tmp_path):
    load_released(url_of(tmp_path / "old.db"), 3)
    return tmp_path / "old.db"


@pytest.mark.parametrize("version", [1, 3])
async def test_an_older_database_is_copied_as_it_is(blackjack, database_url, tmp_path, version):
    load_released(database_url, version)
    before = contents(database_url)
    assert (await blackjack("backup", "copy.db", DATABASE_URL=database_url))[0] == 0
    assert contents(database_url) == before
    next_seeds = [player["next_seed"] for player in before["players"] if player["next_seed"]]
    before["players"] = [player | {"next_seed": None} for player in before["players"]]
    copy = tmp_path / "copy.db"
    assert contents(url_of(copy)) == before
    assert next_seeds
    assert [seed for seed in next_seeds if seed.encode() in copy.read_bytes()] == []
    assert copy.stat().st_mode & 0o777 == 0o600
    status, log = await blackjack("backup", "copy.db", DATABASE_URL=database_url)
    assert (status, "exists already" in log) == (1, True)


@pytest.mark.parametrize("by_hand", [False, True])
async def test_no_card_of_a_backup_is_played_for_chips(
    blackjack, launch, ann, bob, cat, tmp_path, by_hand
):
    bot = await (await launch()).ready()
    promised = (await ann.command("verify")).blocks[-1]
    duel = await bob.press(await ann.command("duel", bet="100", aces="best"), "Accept")
    challenge = await cat.command("duel", bet="50")
    lobby_hash = (await bob.press(challenge, "Verify")).blocks[0]
    assert (await blackjack("backup", "copy.db"))[0] == 0
    await (ann if duel.pings == [ann.id] else bob).press(duel, "Stand")  # The seats are drawn.
    await bot.kill()

    if by_hand:
        for leftover in tmp_path.glob("blackjack.db*"):
            leftover.unlink()
        (tmp_path / "copy.db").rename(tmp_path / "blackjack.db")
    else:
        status, log = await blackjack("restore", "copy.db", "--yes")
        assert status == 0
        assert log.endswith("Audit clean. Wallets: 3. Chips in open rounds: 50.\n")
        [aside] = tmp_path.glob("blackjack-before-restore-*.db")
        assert sql(url_of(aside), "SELECT MAX(moves) FROM rounds") == [("stand",)]
        assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("*.db*")} == {0o600}

    await (await launch()).ready()
    await ann.discord.message_with("This round was called off")
    assert "has 1,000 chips." in (await bob.command("balance")).content
    proof = await ann.command("verify")
    assert (proof.blocks[-1] != promised, "The seed was replaced" in proof.content) == (
        True,
        True,
    )
    await bob.press(challenge, "Accept")
    proof = await cat.command("verify", round=challenge.round_id)
    assert proof.blocks[0] != lobby_hash


@on_postgres
async def test_a_database_moves_to_postgres_and_back_through_a_pooler(
    blackjack, database_url, old_backup, tmp_path
):
    async def restored(file, url):
        assert (await blackjack("restore", file, "--yes", DATABASE_URL=url))[0] == 0
        of_the_moment = {"seed", "seed_replaced_at", "ended_at", "at", "due_at"}
        return {
            table: sorted(
                repr([row[name] for name in row if name not in of_the_moment]) for row in rows
            )
            for table, rows in contents(url).items()
            if table != "origin"
        }

    before = old_backup.read_bytes()
    directly = await restored(old_backup, url_of(tmp_path / "direct.db"))
    with pgbouncer(database_url, pool_size=2) as pooled:
        assert await restored(old_backup, pooled) == directly
        assert (await blackjack("backup", "copy.db", DATABASE_URL=pooled))[0] == 0
    assert contents(url_of(tmp_path / "copy.db")) == contents(database_url)
    assert await restored("copy.db", url_of(tmp_path / "back.db")) == directly
    assert old_backup.read_bytes() == before


async def test_restore_refuses_while_the_bot_runs(blackjack, launch, database_url, old_backup, ann):
    bot = await (await launch(DATABASE_URL=database_url)).ready()
    await ann.command("help")
    status, log = await blackjack("restore", old_backup, "--yes", DATABASE_URL=database_url)
    assert (status, "The bot is running" in log) == (1, True)
    count = "SELECT COUNT(*) FROM processes"
    assert sql(database_url, count) == [(0 if sqlite_path(database_url) else 1,)]
    assert (await blackjack("backup", "copy.db", DATABASE_URL=database_url))[0] == 0
    assert (await bot.stop(), sql(database_url, count)) == (0, [(0,)])
    assert (await blackjack("restore", "copy.db", "--yes", DATABASE_URL=database_url))[0] == 0
    assert sql(database_url, count) == [(0,)]


@on_postgres
def test_postgres_is_not_replaced_from_a_disk_that_would_lose_the_old_data(
    owner, database_url, old_backup
):
    assert owner("restore", old_backup, "--yes", REPLIT_DEPLOYMENT=1)[0] == 0
    status, log = owner("restore", old_backup, "--yes", REPLIT_DEPLOYMENT=1)
    assert (status, "restore from your own computer" in log) == (1, True)


def test_the_bot_deletes_what_a_restore_has_set_aside(owner, database_url, old_backup, clock):
    load_released(database_url, 6)
    log = owner("restore", old_backup, "--yes")[1]
    aside = Path(re.search(r"The old database is now (.*)\.", log)[1])
    backups = AutomaticBackups(database_url, 7, clock)
    for is_there in (True, False):
        backups.keep_up()
        assert aside.exists() == is_there
        clock.now += 7 * DAY


async def test_restore_asks_first(blackjack, old_backup, tmp_path):
    status, log = await blackjack("restore", old_backup)
    assert (status, "Nothing was changed" in log) == (1, True)
    assert not (tmp_path / "blackjack.db").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "none of the bot's tables"),
        (lambda file: file.write_bytes(b"PGDMP" * 1000), "damaged or is no backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-20_000]), "damaged or is no backup"),
        (lambda file: sql(url_of(file), "DROP TABLE bans"), "no such table"),
        (lambda file: sql(url_of(file), "INSERT INTO schema_versions VALUES (99)"), "newer"),
    ],
)
async def test_a_bad_copy_is_refused(blackjack, old_backup, tmp_path, spoil, cause):
    live = tmp_path / "blackjack.db"
    open_store(url_of(live)).close()
    before = live.read_bytes()
    spoil(old_backup)
    status, log = await blackjack("restore", old_backup, "--yes")
    assert (status, log.count("\n"), live.read_bytes()) == (1, 1, before)
    assert cause in log


async def test_a_damaged_database_is_set_aside(blackjack, old_backup, tmp_path):
    (tmp_path / "blackjack.db").write_text("damaged " * 1000)
    assert (await blackjack("restore", old_backup, "--yes"))[0] == 0
    [aside] = tmp_path.glob("blackjack-before-restore-*.db")
    assert aside.read_text() == "damaged " * 1000


def test_a_restore_that_is_cut_off_leaves_all_as_it_was(
    database_url, old_backup, tmp_path, monkeypatch
):
    def cut_off(*arguments):
        raise KeyboardInterrupt

    def state():
        return contents(database_url), {*tmp_path.glob("*.db*")} - {*tmp_path.glob("*-lock")}

    load_released(database_url, 1)
    before = state()
    # These are the last moment on SQLite, and the middle of the rows on PostgreSQL.
    monkeypatch.setattr("bot.store.backups.sqlite._give_a_second_name", cut_off)
    monkeypatch.setattr("psycopg.Copy.write_row", cut_off)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", database_url)
    assert main(["restore", str(old_backup), "--yes"]) == 130
    assert state() == before


@pytest.mark.slow
def test_progress_is_shown_on_a_terminal(old_backup, tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "bot", "restore", old_backup, "--yes"]
    variables = environment(TERM="xterm")
    with subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb") as terminal, suppress(OSError):
            while chunk := terminal.read1():
                shown += chunk
    assert all(each in shown for each in (b"Checking the backup", b"Restoring", b"Audit clean"))


async def test_serve_keeps_a_copy_before_an_upgrade_and_one_for_the_day(
    launch, blackjack, database_url, tmp_path, ann
):
    load_released(database_url, 3)
    bot = await (await launch(DATABASE_URL=database_url)).logs("Backed up the database")
    await bot.ready()
    assert "backups keep it for 7 more days" in (await privacy_page(ann)).content
    assert await bot.stop() == 0
    copies = sorted((tmp_path / "backups").glob("*.db"))
    versions = [sql(url_of(copy), "SELECT MAX(version) FROM schema_versions") for copy in copies]
    assert versions == [[(3,)], [(schema.latest(),)]]

    lose(database_url)
    for command in ("serve", "check"):
        status, log = await blackjack(command, DATABASE_URL=database_url)
        assert (status, f"blackjack restore {copies[-1]}" in log) == (1, True)
    assert not (sqlite_path(database_url) or tmp_path / "none").exists()


async def privacy_page(member):
    return await member.press(await member.command("help"), "Privacy")


@on_postgres
async def test_on_a_wiped_disk_postgres_is_not_copied_and_the_log_says_so_once(
    launch, database_url, tmp_path, ann
):
    load_released(database_url, 3)
    bot = await (await launch(DATABASE_URL=database_url, REPLIT_DEPLOYMENT=1)).ready()
    assert "backups keep it" not in (await privacy_page(ann)).content
    assert await bot.stop() == 0
    assert bot.log.count("The backups of your database's host are the only ones") == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("shard_ids", "copies"), [(None, 1), ([0, 1], 1), ([2, 3], 0)])
@on_postgres
def test_only_the_process_with_shard_0_copies_postgres_daily(
    database_url, tmp_path, monkeypatch, clock, shard_ids, copies
):
    monkeypatch.chdir(tmp_path)
    open_store(database_url).close()
    serve._automatic_backups(
        Config(database_url=database_url, shard_ids=shard_ids), clock
    ).keep_up()
    assert len(list(tmp_path.glob("backups/*"))) == copies


def test_a_backup_that_is_put_in_place_is_distrusted_only_once(old_backup):
    sql(url_of(old_backup), "PRAGMA user_version = 1")
    open_store(url_of(old_backup)).close()
    assert sql(url_of(old_backup), "SELECT seen_at FROM shards") == [(0,)]
    sql(url_of(old_backup), "UPDATE shards SET seen_at = 5")
    open_store(url_of(old_backup)).close()
    assert sql(url_of(old_backup), "SELECT seen_at FROM shards") == [(5,)]


def test_a_bot_that_starts_while_the_owner_thinks_stops_the_restore(
    old_backup, tmp_path, monkeypatch, capsys
):
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment())
    monkeypatch.setattr(
        "bot.cli.setup.confirmed", lambda: not started.append(open_store("sqlite:///blackjack.db"))
    )
    status = main(["restore", str(old_backup)])
    started[0].close()
    assert (status, "The bot is running" in capsys.readouterr().err) == (1, True)


async def test_the_database_is_not_restored_from_itself(blackjack, old_backup):
    before = old_backup.read_bytes()
    status, log = await blackjack("restore", old_backup, "--yes", DATABASE_URL=url_of(old_backup))
    assert (status, "is the database itself" in log, old_backup.read_bytes()) == (2, True, before)


async def test_a_file_that_was_in_use_just_now_has_its_rounds_called_off_too(blackjack, old_backup):
    sql(url_of(old_backup), "DELETE FROM shards")
    sql(url_of(old_backup), f"INSERT INTO shards VALUES (1, {time.time()})")
    assert "cancelled and refunded: 4." in (await blackjack("restore", old_backup, "--yes"))[1]


async def test_a_first_restore_speaks_of_no_old_file_and_no_rounds(blackjack, tmp_path):
    open_store(url_of(tmp_path / "empty.db")).close()
    _, log = await blackjack("restore", "empty.db", "--yes")
    assert "cancelled and refunded: 0." in log
    assert "kept under another name" not in log


async def test_nothing_is_restored_to_a_disk_that_will_be_wiped(blackjack, old_backup, tmp_path):
    status, _ = await blackjack("restore", old_backup, "--yes", DYNO="worker.1")
    assert status != 0
    assert not (tmp_path / "blackjack.db").exists()


def test_the_old_database_is_kept_on_a_disk_with_no_links(old_backup, tmp_path, monkeypatch):
    live, aside = tmp_path / "blackjack.db", tmp_path / "aside.db"
    live.write_text("old " * 1000)
    monkeypatch.setattr("pathlib.Path.hardlink_to", Mock(side_effect=PermissionError))
    sqlite.Live(live).take(old_backup, aside, Mock())
    assert aside.read_text() == "old " * 1000


@pytest.mark.slow
def test_two_restores_in_one_second_lose_no_database(
    owner, database_url, old_backup, tmp_path, monkeypatch
):
    load_released(database_url, 1)
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)
    assert [owner("restore", old_backup, "--yes")[0] for _ in range(2)] == [0, 0]
    asides = sorted(tmp_path.rglob("*-before-restore-*.db"))
    versions = [sql(url_of(each), "SELECT MAX(version) FROM schema_versions") for each in asides]
    assert versions == [[(1,)], [(schema.latest(),)]]


def test_the_log_of_a_lost_database_is_moved_out_of_the_way(old_backup, tmp_path):
    log = tmp_path / "blackjack.db-wal"
    log.write_text("old")
    sqlite.Live(tmp_path / "blackjack.db").take(old_backup, tmp_path / "aside.db", Mock())
    assert not log.exists()


def test_a_restore_that_is_told_to_stop_tidies_up(old_backup, tmp_path, monkeypatch):
    def stop(*_):
        signal.getsignal(signal.SIGTERM)(signal.SIGTERM, None)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment())
    monkeypatch.setattr(sqlite.Live, "take", stop)
    assert main(["restore", str(old_backup), "--yes"]) == 130
