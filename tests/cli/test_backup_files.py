"""The drafts that a kill leaves behind, and backups that this user may not write or read."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from bot.store import open_store
from bot.store.backups import drafts
from tests.databases import connect, sql
from tests.released import load_released
from tests.standin.process import environment

NOBODY = 65534

KILLED_AT_THE_LAST_MOMENT = """
import os, signal, sys
from bot.cli import main
from bot.store.backups import files, postgres

files.move_into_place = postgres._copy_in = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main(sys.argv[1:])
"""
# A first restore loads all the code, which the other user may have no right to read.
AS_ANOTHER_USER = f"""
import contextlib, functools, io, os, sys
from bot.cli import main
from bot.store import schema

schema.migrations = functools.cache(schema.migrations)
with contextlib.redirect_stdout(io.StringIO()):
    main(["restore", sys.argv[1], "--yes"])
os.chdir(sys.argv[2])
os.setgroups([]), os.setgid({NOBODY}), os.setuid({NOBODY})
for backup in sys.argv[3:]:
    print("status", main(["restore", backup, "--yes"]), flush=True)
"""


@pytest.mark.parametrize("command", [("backup", "{}.db"), ("restore", "old.db", "--yes")])
@pytest.mark.slow
def test_a_killed_command_that_is_run_again_leaves_no_draft(
    owner, database_url, tmp_path, monkeypatch, command
):
    load_released(f"sqlite:///{tmp_path}/old.db", 6)
    open_store(database_url).close()
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_AT_THE_LAST_MOMENT, *(each.format(1) for each in command)],
        env=environment(DATABASE_URL=database_url, TMPDIR=temporary),
        capture_output=True,
    )
    assert (killed.returncode, len(list(tmp_path.rglob("copy")))) == (-signal.SIGKILL, 1)
    assert owner(*(each.format(2) for each in command))[0] == 0
    assert [*tmp_path.rglob("*.unfinished"), *temporary.iterdir()] == []


@pytest.mark.slow
def test_the_draft_of_a_running_command_is_left_to_it(owner, database_url, tmp_path):
    open_store(database_url).close()
    with drafts.folder_for(tmp_path / "first.db") as folder:
        (folder / drafts.FILE).touch()
        other = [sys.executable, "-m", "bot", "backup", "second.db"]
        subprocess.run(other, env=environment(DATABASE_URL=database_url), check=True)
        status, log = owner("backup", "first.db")
        assert (status, "Another process is making that copy" in log) == (1, True)
        assert (folder / drafts.FILE).exists()


@pytest.mark.slow
def test_commands_that_run_side_by_side_take_no_draft_from_each_other(tmp_path):
    def work(name):
        for _ in range(100):
            with suppress(drafts.InHand), drafts.folder_for(tmp_path / name) as folder:
                (folder / drafts.FILE).touch()
                (tmp_path / name).touch(exist_ok=False)
                drafts.clear_abandoned(tmp_path)
                (tmp_path / name).unlink()
                assert (folder / drafts.FILE).exists()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, ["first.db", "second.db", "same.db", "same.db"]))
    drafts.clear_abandoned(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_only_the_bots_own_drafts_are_cleared_away(tmp_path):
    ours = ["a.db.x_1.unfinished/copy", "blackjack-restore-abcd_123/restored.db-wal"]
    others = ["novel.unfinished/chapter", "mine/copy"]
    for name in ours + others:
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    (tmp_path / "link.unfinished").symlink_to(tmp_path / "mine")
    (tmp_path / "file.unfinished").touch()
    drafts.clear_abandoned(tmp_path)
    left = {str(each.relative_to(tmp_path)) for each in tmp_path.glob("*/*")}
    assert left == {*others, "link.unfinished/copy"}
    assert (tmp_path / "file.unfinished").exists()


@pytest.fixture
def public_folder():
    """The folders of pytest are closed to other users."""
    if os.geteuid() != 0:
        pytest.skip("Other users' permissions are not tested: only root can become another user")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def test_another_users_folder_among_the_temporary_files_is_left_alone(public_folder):
    public_folder.chmod(0o1777)
    (theirs := public_folder / "a.unfinished").mkdir()
    os.chown(theirs, NOBODY, NOBODY)
    drafts.clear_abandoned(public_folder)
    assert list(theirs.iterdir()) == []


@pytest.mark.slow
def test_a_good_backup_is_restored_or_the_permission_is_named(public_folder, tmp_path):
    def backup(name, folder_mode, file_mode, suffixes=("",)):
        (folder := public_folder / name).mkdir()
        for suffix in suffixes:
            Path(shutil.copy(f"{source}{suffix}", folder)).chmod(file_mode)
        folder.chmod(folder_mode)
        return folder / source.name

    source = tmp_path / "copy.db"
    load_released(f"sqlite:///{source}", 6)  # It is in WAL mode, as a file that was set aside is.
    good = [backup("read-only file", 0o777, 0o444), backup("read-only folder", 0o555, 0o666)]
    closed = [backup("closed file", 0o755, 0o600), backup("closed folder", 0o700, 0o644)]
    with connect(f"sqlite:///{source}") as connection:
        connection.execute("INSERT INTO bans VALUES (5, 5)")
        closed.append(backup("with only a log", 0o555, 0o444, ("", "-wal")))
        good.append(backup("with all its files", 0o555, 0o444, ("", "-wal", "-shm")))
    before = {file: file.read_bytes() for file in public_folder.glob("*/*")}
    (home := public_folder / "home").mkdir()
    os.chown(home, NOBODY, NOBODY)

    command = [sys.executable, "-c", AS_ANOTHER_USER, source, home, *closed, *good]
    ended = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    statuses = [line for line in ended.stdout.splitlines() if line.startswith("status")]
    assert statuses == ["status 1"] * 3 + ["status 0"] * 3, ended.stderr
    assert ["permission" in line for line in ended.stderr.splitlines()] == [True] * 3
    assert sql(f"sqlite:///{home}/blackjack.db", "SELECT 1 FROM bans WHERE user_id = 5") == [(1,)]
    after = {file: file.read_bytes() for file in public_folder.glob("*/*") if file.parent != home}
    assert after == before
