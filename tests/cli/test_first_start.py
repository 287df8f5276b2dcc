"""What goes wrong for a new owner, and what they are told."""

import asyncio
import shutil
import ssl
import sys
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import pytest
import trustme

from bot.config import BadConfig, wiped_disks
from bot.config.misplaced_token import find_misplaced_token
from bot.store import open_store
from tests.databases import sql
from tests.standin.payloads import TOKEN
from tests.standin.process import ROOT
from tests.standin.server import StandIn

REAL_LOOKING = f"{'M' * 26}.{'G' * 6}.{'x' * 38}"
MOUNTS = r"""overlay / overlay rw 0 0
/dev/sda1 /app ext4 rw 0 0
/dev/sda1 /app/storage ext4 rw 0 0
/dev/sda1 /srv/my\040volume ext4 rw 0 0
/dev/sda1 /srv/one.db ext4 rw 0 0
tmpfs /srv/memory tmpfs rw 0 0
"""


@pytest.fixture
def mounts(tmp_path, monkeypatch):
    (tmp_path / "mounts").write_text(MOUNTS)
    monkeypatch.setattr(wiped_disks, "MOUNTS", tmp_path / "mounts")


@pytest.mark.usefixtures("mounts")
@pytest.mark.parametrize(
    "host",
    [
        *("DYNO", "RAILWAY_ENVIRONMENT_NAME", "RENDER", "FLY_APP_NAME", "BLACKJACK_IMAGE"),
        *("K_SERVICE", "CLOUD_RUN_JOB", "CLOUD_RUN_WORKER_POOL", "ECS_CONTAINER_METADATA_URI_V4"),
        *("CONTAINER_APP_NAME", "CONTAINER_APP_JOB_NAME"),
    ],
)
def test_on_a_host_that_wipes_its_disk_only_a_volume_will_do(host):
    def is_refused(file, environment):
        with suppress(BadConfig):
            wiped_disks.refuse_a_wiped_disk(environment, Path(file))
            return False
        return True

    wiped = ["/data/b.db", "/app/b.db", "/app/storage2/b.db", "/srv/memory/b.db", "/srv/one.db"]
    kept = ["/app/storage/b.db", "/srv/my volume/bot/b.db"]
    assert [file for file in wiped + kept if is_refused(file, {host: "1"})] == wiped
    assert [file for file in wiped + kept if is_refused(file, {"P_SERVER_UUID": "1"})] == []


@pytest.mark.usefixtures("mounts")
@pytest.mark.parametrize("host", ["REPLIT_DEPLOYMENT", "GAE_INSTANCE"])
def test_a_host_with_no_volumes_keeps_nothing_that_it_mounts(host):
    with pytest.raises(BadConfig, match="PostgreSQL") as refused:
        wiped_disks.refuse_a_wiped_disk({host: "1"}, Path("/app/storage/b.db"))
    assert "volume" not in str(refused.value)


@pytest.mark.parametrize("command", ["serve", "check"])
async def test_a_wiped_disk_stops_the_start_and_names_the_ways_out(blackjack, discord, command):
    status, log = await blackjack(
        command, DYNO="worker.1", DATABASE_URL="sqlite:////on-no-volume/blackjack.db"
    )
    assert (status, log.count("\n"), discord.requests) == (2, 1, 0)
    assert all(way in log for way in ("PostgreSQL", "volume", "THROWAWAY_DATABASE=true"))


@pytest.mark.parametrize(
    ("files", "environment", "advice"),
    [
        ({".env.txt": "DISCORD_TOKEN=hunter2"}, {}, "in .env.txt. Rename that file to .env"),
        ({"env": "export discord_token = 'hunter2'"}, {}, "in env. Rename"),
        ({".env.example": "DISCORD_TOKEN=hunter2"}, {}, "in .env.example. Rename"),
        ({"token.txt": REAL_LOOKING}, {}, "in token.txt. Rename"),
        ({".env": "", ".env.txt": "TOKEN=hunter2"}, {}, "Put it after DISCORD_TOKEN= in .env"),
        ({".env": "TOKEN=hunter2"}, {}, "line TOKEN=. Rename it"),
        ({".env": "DISCORD_TOKEN=\nDISCORD_BOT_TOKEN=hunter2"}, {}, "line DISCORD_BOT_TOKEN="),
        ({".env": f"DISCROD={REAL_LOOKING}"}, {}, "line DISCROD="),
        ({}, {"BOT_TOKEN": "hunter2"}, "variable BOT_TOKEN. Rename it"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_misplaced_token_is_named(tmp_path, files, environment, advice, encoding):
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding)
    found = find_misplaced_token(environment, tmp_path / ".env")
    assert advice in found
    assert ("hunter2" in found, REAL_LOOKING in found) == (False, False)


def test_the_example_file_and_other_programs_tokens_are_not_taken_for_one(tmp_path):
    shutil.copy(ROOT / ".env.example", tmp_path)
    (tmp_path / "env").mkdir()
    (tmp_path / ".env").write_text("GITHUB_TOKEN=hunter2")
    assert find_misplaced_token({"NPM_TOKEN": "hunter2"}, tmp_path / ".env") is None


@pytest.mark.parametrize("command", [[], ["serve"], ["check"]])
async def test_a_misplaced_token_starts_no_game_in_the_terminal(blackjack, tmp_path, command):
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    status, log = await blackjack(*command, DISCORD_TOKEN="")
    assert (status, ".env.txt" in log, TOKEN in log) == (2, True, False)


@pytest.mark.parametrize("command", ["serve", "check"])
async def test_an_endpoint_url_stops_the_start(blackjack, discord, command):
    discord.portal["interactions_endpoint_url"] = "https://example.org/interactions"
    status, log = await blackjack(command)
    assert (status, discord.gateway.identifies, "Traceback" in log) == (1, [], False)
    assert "Interactions Endpoint URL" in log.splitlines()[-1]
    assert "General Information" in log


async def test_a_certificate_that_is_not_trusted_is_named(blackjack, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    async with StandIn(tls=tls) as discord:
        for command in ("serve", "check"):
            status, log = await blackjack(command, STANDIN_URL=discord.url)
            assert (status, "certificate cannot be verified" in log) == (1, True)
        trusting = {"STANDIN_URL": discord.url, "SSL_CERT_FILE": tmp_path / "roots.pem"}
        assert (await blackjack("check", **trusting))[0] == 0
        (tmp_path / ".env").write_text("SSL_CERT_FILE=roots.pem")
        assert (await blackjack("check", STANDIN_URL=discord.url))[0] == 0


async def test_a_python_with_no_roots_of_its_own_still_has_some(launch, tmp_path):
    count_roots = """if True:
        import asyncio, bot.chat.login, bot.config
        async def main():
            connector = bot.chat.login.client_options(bot.config.Config())["connector"]
            print(connector._ssl.cert_store_stats()["x509_ca"])
            await connector.close()
        asyncio.run(main())"""
    nothing = {"SSL_CERT_FILE": tmp_path / "none", "SSL_CERT_DIR": tmp_path}
    process = await launch([sys.executable, "-Wignore", "-c", count_roots], **nothing)
    assert await process.exit_code() == 0
    assert int(process.log) > 50


@asynccontextmanager
async def only_way_to(discord):
    """An HTTP proxy that takes every request to the stand-in, wherever it is addressed."""

    async def pump(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while chunk := await reader.read(65536):
                writer.write(chunk)

    async def carry(reader, writer):
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(reader, to_discord), pump(from_discord, writer))

    port = int(discord.url.rpartition(":")[2])
    async with await asyncio.start_server(carry, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy"])
async def test_a_proxy_carries_the_login_the_gateway_and_every_edit(launch, discord, ann, name):
    # Nothing listens on that port, so whatever goes round the proxy fails.
    unreachable = {"STANDIN_URL": "http://127.0.0.1:1", "SHARD_COUNT": 1, "IDLE_SECONDS": 1}
    async with only_way_to(discord) as proxy:
        bot = await (await launch(**unreachable, **{name: f"http://me:hunter2@{proxy}"})).ready()
        hand = await ann.command("deal")
        timed_out = await discord.message_with("Time ran out")
        assert (timed_out.id, (await ann.press(timed_out, "Play again")).id) == (hand.id, hand.id)
        assert await bot.stop() == 0
    assert "hunter2" not in bot.log


async def test_a_proxy_that_is_down_is_named_unless_discord_is_exempt(blackjack):
    status, log = await blackjack("check", HTTPS_PROXY="127.0.0.1:1")
    assert (status, "check the proxy in HTTPS_PROXY" in log) == (1, True)
    assert (await blackjack("check", HTTPS_PROXY="127.0.0.1:1", NO_PROXY="discord.com"))[0] == 0


@pytest.fixture
def home(tmp_path):
    """The folder of an app.py that the tests start from the folder above."""
    (tmp_path / "panel").mkdir()
    shutil.copy(ROOT / "app.py", tmp_path / "panel")
    return tmp_path / "panel"


@pytest.fixture
def app_py(launch, home):
    return lambda *arguments: launch(
        [sys.executable, home / "app.py", *arguments], DISCORD_TOKEN=""
    )


def put_in(folder, *things):
    if "token" in things:
        (folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    if "database" in things:
        open_store(f"sqlite:///{folder}/blackjack.db").close()


async def test_app_py_uses_the_settings_and_the_database_beside_it(app_py, home, tmp_path, ann):
    put_in(home, "token")
    bot = await (await app_py()).ready()
    assert "Hit or stand" in (await ann.command("deal")).content
    assert await bot.stop() == 0
    assert list(tmp_path.iterdir()) == [home]
    assert await (await app_py("backup", "copy.db")).exit_code() == 0
    assert sql(f"sqlite:///{tmp_path}/copy.db", "SELECT COUNT(*) FROM rounds") == [(1,)]


async def test_app_py_without_a_token_does_not_wait_at_a_terminal_game(app_py):
    bot = await app_py()
    assert (await bot.exit_code(), "DISCORD_TOKEN is not set" in bot.log) == (2, True)


@pytest.mark.parametrize("at_home", [[], ["token"], ["token", "database"]])
async def test_app_py_leaves_no_database_behind(app_py, home, tmp_path, at_home):
    put_in(tmp_path, "database")
    put_in(home, *at_home)
    bot = await app_py()
    assert (await bot.exit_code(), f"{tmp_path} has a database" in bot.log) == (2, True)


async def test_app_py_sees_a_database_beside_settings_that_it_cannot_read(app_py, home, tmp_path):
    put_in(home, "token")
    put_in(tmp_path, "database")
    (tmp_path / ".env").write_text("not a setting")
    process = await app_py("check")
    assert (await process.exit_code(), "has a database" in process.log) == (2, True)


def test_a_token_that_is_commented_out_is_named(tmp_path):
    (tmp_path / ".env").write_text("# DISCORD_TOKEN=abc")
    assert "Delete the #" in find_misplaced_token({}, tmp_path / ".env")
