import logging

import pytest

from bot.cli.logs import redact
from bot.config import BadConfig, Config, load_config
from tests.standin.process import ROOT

FILE = "# Café\nDISCORD_TOKEN=abc.def\nTURN_SECONDS=30\n"


@pytest.fixture
def load(tmp_path):
    def load(content=b"", **environment):
        (tmp_path / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(environment, tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "content",
    [
        *(
            FILE.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        "export DISCORD_TOKEN = 'abc.def' # mine\n  turn_seconds=\"30\"  ",
        FILE + "RATE_LIMIT=\nLOG_LEVEL= # later",
        "DISCORD_TOKEN=Bot abc.def\nTURN_SECONDS=30",
        "DISCORD_TOKEN=\u201cabc.def\u201d\nTURN_SECONDS=30",
    ],
)
def test_env_files_as_people_save_them(load, content):
    assert load(content) == Config(discord_token="abc.def", turn_seconds=30)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("word", ["José", "pässwörd", "contraseña", "caf€", "ÅÄÖ", "£5¡", "Ÿ™"])
def test_accents_are_read_as_they_were_typed(load, word, encoding):
    for url in (f"postgres://u:{word}@h/d", f"sqlite:///C:/Users/{word}/blackjack.db"):
        for before in ("", (ROOT / ".env.example").read_text()):
            assert load(f"{before}DATABASE_URL={url}".encode(encoding)).database_url == url


def test_the_example_file_names_every_variable_with_its_default(load):
    example = (ROOT / ".env.example").read_text()
    assert load(example) == Config()
    assert all(f"\n{name.upper()}=" in example for name in Config.__dataclass_fields__)


def test_the_environment_wins_unless_it_is_empty(load):
    config = load(FILE, TURN_SECONDS="5", DISCORD_TOKEN=" ", LOG_LEVEL="debug")
    assert config == Config(discord_token="abc.def", turn_seconds=5, log_level=logging.DEBUG)


def test_shards_addresses_and_passwords(load):
    config = load(
        "DATABASE_URL=postgres://u:a${b}#c@h/d",
        SHARD_COUNT="8",
        SHARD_IDS="0-2, 5",
        HEALTH_ADDRESS="[::1]:80",
    )
    assert (config.shard_ids, config.health_address) == ([0, 1, 2, 5], ("::1", 80))
    assert config.database_url == "postgres://u:a${b}#c@h/d"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((f"TURN_SECONDS={value}", "TURN_SECONDS") for value in ("0", "-1", "2m", "nan", "inf")),
        ("RATE_LIMIT=1.5", "RATE_LIMIT"),
        ("LOG_LEVEL=hunter2", "LOG_LEVEL"),
        ("DEV_GUILD_ID=my server", "DEV_GUILD_ID"),
        ("HEALTH_ADDRESS=8080", "host:port"),
        ("HEALTH_ADDRESS=localhost:99999", "host:port"),
        ("DATABASE_URL=mysql://u:hunter2@h/d", "DATABASE_URL"),
        ("DATABASE_URL=sqlite:///:memory:", "DATABASE_URL"),
        ('DATABASE_URL="sqlite:///C:\\new.db"', "forward slashes"),
        ("DISCORD_TOKEN=hunter2 hunter2", "DISCORD_TOKEN"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_IDS=2\nSHARD_COUNT=2", "from 0 to 1"),
        ("SHARD_IDS=3-1\nSHARD_COUNT=4", "SHARD_IDS"),
        ("# token\n\nhunter2\n", "Line 3"),
        ('DISCORD_TOKEN="hunter2', "Line 1"),
        (b"DISCORD_TOKEN=hunter2\x81\x81", "save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_repeated(load, content, cause):
    with pytest.raises(BadConfig, match=cause) as error:
        load(content)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://u:hunter2@h/d",
        "postgres://u:hunter%32@h/d",
        "postgres://u:x@hunter2@h/d",
        "postgres://h/d?password=hunter2",
    ],
)
def test_secrets_are_redacted(url):
    config = Config(discord_token="abc.def", database_url=url)
    line = "abc.def hunter2 POST /api/interactions/1/tok-en/callback /webhooks/2/tok_en?wait=1"
    assert redact(line, config) == (
        "[secret] [secret] POST /api/interactions/1/[secret]/callback /webhooks/2/[secret]?wait=1"
    )
