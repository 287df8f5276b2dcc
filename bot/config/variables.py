"""Each variable: its default, how it is read, and what a wrong value is told."""

import logging
import re
from collections.abc import Callable, Mapping
from configparser import ConfigParser
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.config.database_url import plain_url
from bot.config.env_file import read_env_file
from bot.config.errors import BadConfig

_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_YEAR = 365 * 24 * 60 * 60
_MAX_SHARDS = 100_000
_MOST_DAYS = 3650


@dataclass(frozen=True, slots=True)
class Config:
    """Each field is the variable of the same name in capitals."""

    discord_token: str | None = field(default=None, repr=False)
    database_url: str = field(default="sqlite:///blackjack.db", repr=False)
    throwaway_database: bool = False
    backup_days: int = 7
    turn_seconds: float = 120
    idle_seconds: float = 600
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    dev_guild_id: int | None = None
    health_address: tuple[str, int] | None = None
    port: int | None = None
    rate_limit: int = 120
    log_level: int = logging.INFO
    https_proxy: str | None = field(default=None, repr=False)
    ssl_cert_file: Path | None = None

    @property
    def uses_sqlite(self) -> bool:
        return self.database_url.startswith("sqlite:")


def load_config(environment: Mapping[str, str], env_file: Path) -> Config:
    from_file = read_env_file(env_file)
    values: dict[str, Any] = {}
    for name, (parse, expected) in _VARIABLES.items():
        _refuse_a_remark(name, environment.get(name, ""))
        text = _tidy(environment.get(name, "")) or _tidy(from_file.get(name, ""))
        if text:
            try:
                values[name.lower()] = parse(text)
            except (ValueError, KeyError):
                # The value is not repeated: a secret may have been pasted on the wrong line.
                raise BadConfig(f"{name} is not valid: it must be {expected}") from None
    config = Config(**values)
    if config.shard_ids is not None:
        if config.shard_count is None:
            raise BadConfig("SHARD_IDS needs SHARD_COUNT: set it to the number of shards in all")
        if max(config.shard_ids) >= config.shard_count:
            raise BadConfig(
                f"SHARD_IDS goes beyond SHARD_COUNT: use ids from 0 to {config.shard_count - 1}"
            )
    return config


def _refuse_a_remark(name: str, value: str) -> None:
    """Docker's --env-file and systemd pass on a line's remark as part of its value."""
    may_be_anything = name in ("PORT", "HTTPS_PROXY", "SSL_CERT_FILE")
    if re.search(r"(^|\s)#", value) and not may_be_anything:
        raise BadConfig(
            f"{name} has a remark after a # in its value, which the host has passed on as part of "
            "it: delete the remark, or put it on a line of its own"
        )


def _tidy(text: str) -> str:
    """Some hosts pass quotes through, and some editors curl them."""
    text = text.strip().strip("\u200b")
    if len(text) >= 2 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _token(text: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", text)
    _require(re.fullmatch(r"[!-~]+", token))
    return token


def _seconds(text: str) -> float:
    seconds = float(text)
    _require(0 < seconds <= _YEAR)  # This refuses inf and nan too.
    return seconds


def _whole(text: str, highest: int = 2**63 - 1, lowest: int = 1) -> int:
    _require(lowest <= int(text) <= highest)
    return int(text)


def _shard_ids(text: str) -> list[int]:
    ids: set[int] = set()
    for part in text.split(","):
        first, dash, last = part.partition("-")
        low, high = int(first), int(last if dash else first)
        _require(low <= high < _MAX_SHARDS)
        ids.update(range(low, high + 1))
    return sorted(ids)


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    _require(host and "/" not in host)
    return host.strip("[]"), _whole(port, 65535)


def _port(text: str) -> int | None:
    """Never an error: the name is so common that its value may be meant for another program."""
    try:
        return _whole(text, 65535)
    except ValueError:
        return None


_SECONDS = (_seconds, "a number of seconds above 0, such as 120")
_VARIABLES: dict[str, tuple[Callable[[str], object], str]] = {
    "DISCORD_TOKEN": (_token, "the bot's token alone, with no spaces or accents in it"),
    "DATABASE_URL": (
        plain_url,
        "sqlite:///blackjack.db (with forward slashes) or postgres://user:password@host/database",
    ),
    "THROWAWAY_DATABASE": (lambda text: ConfigParser.BOOLEAN_STATES[text.lower()], "true or false"),
    "BACKUP_DAYS": (
        lambda text: _whole(text, _MOST_DAYS, lowest=0),
        f"a whole number of days up to {_MOST_DAYS}, or 0 for no backups",
    ),
    "TURN_SECONDS": _SECONDS,
    "IDLE_SECONDS": _SECONDS,
    "SHARD_COUNT": (lambda text: _whole(text, _MAX_SHARDS), "a whole number above 0"),
    "SHARD_IDS": (_shard_ids, "a list such as 0,1 or a range such as 0-3"),
    "DEV_GUILD_ID": (_whole, "a server's id, digits only"),
    "HEALTH_ADDRESS": (_address, "host:port, such as 127.0.0.1:8080"),
    "PORT": (_port, "a port number"),
    "RATE_LIMIT": (_whole, "a whole number above 0, such as 120"),
    "LOG_LEVEL": (
        lambda text: logging.getLevelNamesMapping()[text.upper()],
        "DEBUG, INFO, WARNING, ERROR or CRITICAL",
    ),
    "HTTPS_PROXY": (str, "a proxy's address"),
    "SSL_CERT_FILE": (Path, "a file's path"),
}
