import itertools
import logging
import re

import pytest
from psycopg import pq
from psycopg.conninfo import conninfo_to_dict

from bot.cli.logs import redact
from bot.config import BadConfig, Config, load_config
from bot.store import open_store
from tests.databases import sql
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
        *(f"{'#' * 40}\n{FILE}".encode(name) for name in ("utf-16-le", "cp1252")),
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
    switched_on = re.sub(r"(?m)^# ([A-Z_]+=)", r"\1", example)
    assert load(switched_on) == Config()
    assert all(f"\n{name.upper()}=" in switched_on for name in Config.__dataclass_fields__)


def test_the_environment_wins_unless_it_is_empty(load):
    config = load(FILE, TURN_SECONDS="5", DISCORD_TOKEN=" ", LOG_LEVEL="debug")
    assert config == Config(discord_token="abc.def", turn_seconds=5, log_level=logging.DEBUG)


def test_a_port_that_is_meant_for_another_program_is_no_obstacle(load):
    assert load(PORT="10000").port == 10000
    for value in ("0", "70000", "tcp://10.0.0.1:80", "/dev/ttyUSB0", "${PORT}"):
        assert load(PORT=value) == Config()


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
        ("BACKUP_DAYS=-1", "BACKUP_DAYS"),
        ("THROWAWAY_DATABASE=hunter2", "true or false"),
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
        "sqlite:///blackjack.db",
        "sqlite:////var/lib/my bot/100%25#1.db",
        "sqlite:///C:\\Users\\me\\blackjack.db",
        "postgres://",
        "postgres://u:a?b#c:[d]$e+f@h/d",
        "postgres://u:${a}b@h/d?password=c${d}",
        "postgres://u@a:1,[::1]:2,b/d?target_session_attrs=read-write",
        "postgres://%2Frun%2Fpostgresql/d",
        "postgresql:///d?host=/run/postgresql&password=a+b@c",
        "postgresql://u:p@ep-a-pooler.neon.example/d?sslmode=require&channel_binding=require",
        "postgresql://u:p@h/d?options=endpoint%3Dep-a",
        "postgresql://h/d?sslmode=verify-full&",
        *(f"postgres://h/d?{key.keyword.decode()}=require" for key in pq.Conninfo.get_defaults()),
    ],
)
def test_a_plain_url_is_left_as_it_is(load, url):
    assert load(DATABASE_URL=url).database_url == url


@pytest.mark.parametrize(
    ("url", "plain"),
    [
        *(
            (f"{scheme}://u:p%40+@h:6543/d", "postgresql://u:p%40+@h:6543/d")
            for scheme in ("postgresql+asyncpg", "postgresql+psycopg", "postgres+psycopg2")
        ),
        ("psql 'postgresql://u:p@h/d?sslmode=require'", "postgresql://u:p@h/d?sslmode=require"),
        ("jdbc:postgresql://h/d?user=u&password=a+b=", "postgresql://h/d?user=u&password=a%20b%3D"),
        ("sqlite+aiosqlite:///./bot.db", "sqlite:///./bot.db"),
        ("sqlite+pysqlite:////data/bot.db?check_same_thread=False", "sqlite:////data/bot.db"),
        ("sqlite:///bot.db?mode=rwc&timeout=20", "sqlite:///bot.db"),
    ],
)
def test_urls_as_frameworks_write_them(load, url, plain):
    assert load(DATABASE_URL=url).database_url == plain


@pytest.mark.parametrize(
    ("query", "meaning"),
    [
        ("pgbouncer=true&connection_limit=1&pool_timeout=0&schema=public", {}),
        ("prepared_statement_cache_size=0&prepareThreshold=0&", {}),
        ("serverVersion=16&charset=utf8", {}),
        ("sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        *(
            (f"{tls}&pgbouncer=true", {"sslmode": "require"})
            for tls in (
                "ssl=require",
                "sslmode=no-verify",
                "ssl=true&sslaccept=accept_invalid_certs",
            )
        ),
        ("ssl=false", {"sslmode": "disable"}),
        ("channel_binding=require&channelBinding=disable", {"channel_binding": "require"}),
        (
            "ssl_min_protocol_version=TLSv1.3&ssl_min_protocol_version=TLSv1",
            {"ssl_min_protocol_version": "tlsv1.3"},
        ),
        (
            "sslmode=verify-full&ssl=true&loginTimeout=9",
            {"sslmode": "verify-full", "connect_timeout": "9"},
        ),
        ("sslaccept=strict&sslmode=require", {"sslmode": "verify-full"}),
        ("ssl=true&sslfactory=org.postgresql.ssl.NonValidatingFactory", {"sslmode": "require"}),
        ("schema=Public", {"options": '-csearch_path="Public"'}),
        ("currentSchema=a,b&options=endpoint=ep-a", {"options": "-csearch_path=a,b endpoint=ep-a"}),
        (
            "ApplicationName=a+b&channelBinding=require",
            {"application_name": "a+b", "channel_binding": "require"},
        ),
        ("targetServerType=primary", {"target_session_attrs": "read-write"}),
    ],
)
def test_parameters_keep_their_meaning_for_the_driver(load, query, meaning):
    url = load(DATABASE_URL=f"postgres://u:p@h/d?{query}").database_url
    assert conninfo_to_dict(url) == conninfo_to_dict("postgres://u:p@h/d") | meaning


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_the_tables_go_into_the_schema_that_is_named(load, database_url):
    server, _, schema = database_url.partition("options=-csearch_path%3D")
    schema = schema.partition("&")[0]
    url = f"postgresql+asyncpg://{server.partition('://')[2]}schema={schema}&pgbouncer=true"
    open_store(load(DATABASE_URL=url).database_url).close()
    assert sql(database_url, f"SELECT COUNT(*) FROM {schema}.wallets") == [(0,)]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://u:hunter2@h/d?sslidentity=hunter2", "'sslidentity'"),
        ("postgres://u:hunter2@h/d?sslmode=required", "'sslmode'"),
        ("postgres://u:hunter2@h/d?ssl=maybe", "'ssl'"),
        ("postgres://u:hunter2@h/d?schema=a%20-cb", "'schema'"),
        ("jdbc:postgresql://h/d?password=a&hunter2=b", "number 2 after"),
        ("postgres://u:1/a?hunter2&b@h/d", "number 1 after"),
        ("postgres://u:a@hunter2@h/d", "%40"),
        ("postgres://h?password=a@b?hunter2", "%40"),
        ("postgres://u:hunter2/a@h/d", "%2F"),
        ("${{Postgres.DATABASE_URL}}", "not filled in"),
        ("${{ Postgres.DATABASE_URL }}", "not filled in"),
        ("$POSTGRES_URL", "not filled in"),
        ("postgres://u:hunter2@${PGHOST}/d", "not filled in"),
        ("postgres://u:${hunter2}@h/d", "not filled in"),
        ("sqlite:///${VOLUME}/blackjack.db", "not filled in"),
        ("postgresql://postgres.a:[YOUR-PASSWORD]@h:6543/postgres", "placeholder"),
        ("postgresql://u:********@h/d", "placeholder"),
        ("jdbc:postgresql://h/d?user=u&password={your_password}", "placeholder"),
        ("prisma+postgres://h/?api_key=hunter2", "postgres://user:password@host"),
        ("sqlite:///f.db?mode=ro", "'mode'"),
        ("sqlite:///file:f.db?uri=true", "'uri'"),
        ("sqlite+aiosqlite:///:memory:?cache=shared", "sqlite:///blackjack.db"),
        ("sqlite+pysqlcipher:///f.db", "sqlite:///blackjack.db"),
    ],
)
def test_a_part_of_a_url_that_is_not_understood_is_named(load, url, cause):
    with pytest.raises(BadConfig, match=f"^DATABASE_URL .*{cause}") as error:
        load(DATABASE_URL=url)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql+asyncpg://u:a%5cb%3d@h/d?application_name=a@b",
        "jdbc:postgresql://h/d?password=a\\b=",
    ],
)
def test_a_password_is_redacted_however_it_is_escaped(load, url):
    line = r"a\b= a\\b= a%5Cb%3D"
    assert redact(line, load(DATABASE_URL=url)) == "[secret] [secret] [secret]"


@pytest.mark.parametrize(
    "url",
    [
        "postgres://u:hunter2@h/d",
        "postgres://h/d?oauth_client_secret=hunter2",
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


_ASKS_FOR = {
    "verify-full": (
        "ssl",
        "ssl=true",
        "SSL=True",
        "ssl=1",
        "sslMode=VERIFY-FULL",
        "sslaccept=strict",
    ),
    "verify-ca": ("sslmode=verify-ca", "ssl%6Dode=verify-ca"),
    "require": ("sslmode=require", "ssl=require", "requiressl=1"),
    "prefer": ("sslmode=prefer", "requiressl=0"),
    "disable": ("sslmode=disable", "ssl=false"),
}


@pytest.mark.parametrize("scheme", ["postgres", "jdbc:postgresql", "postgresql+asyncpg"])
def test_the_strictest_tls_that_is_asked_for_wins_in_any_order_or_spelling(load, scheme):
    spellings = [(text, mode) for mode, texts in _ASKS_FOR.items() for text in texts]
    for (first, one), (second, other) in itertools.product(spellings, repeat=2):
        url = load(DATABASE_URL=f"{scheme}://h/d?{first}&{second}").database_url
        strictest = min(one, other, key=list(_ASKS_FOR).index)
        assert conninfo_to_dict(url)["sslmode"] == strictest, (first, second)


def test_a_wish_not_to_check_does_not_undo_one_that_is_spelled_out(load):
    url = load(DATABASE_URL="postgres://h/d?sslmode=verify-full&ssl=no-verify").database_url
    assert conninfo_to_dict(url)["sslmode"] == "verify-full"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "sqlite:///blackjack.db # mine"),
        ("DATABASE_URL", '"sqlite:///blackjack.db"\t#mine'),
        ("DATABASE_URL", "postgres://u:hunter2@h/d # mine"),
        ("DISCORD_TOKEN", "hunter2 # the test bot"),
        ("DISCORD_TOKEN", "#later"),
        ("TURN_SECONDS", "30 # faster"),
    ],
)
def test_a_remark_that_a_host_has_left_in_a_value_is_named(load, name, value):
    with pytest.raises(BadConfig, match=f"^{name} has a remark") as error:
        load(**{name: value})
    assert "hunter2" not in str(error.value)


def test_a_proxys_password_is_redacted():
    config = Config(https_proxy="http://me:hunter2@proxy.example:3128")
    assert redact("through me:hunter2@proxy", config) == "through me:[secret]@proxy"
