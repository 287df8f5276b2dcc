"""Makes PostgreSQL take and give what SQLite does, so that SQL is written once."""

import re
from functools import lru_cache
from itertools import count

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Dumper, Loader
from psycopg.types.numeric import Int8Dumper

# Strings, quoted names and comments are matched so that a ? inside them is passed over.
_QUOTED_OR_PARAMETER = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|\?""", re.DOTALL)


@lru_cache(maxsize=1024)
def number_parameters(sql: str) -> bytes:
    """Write each `?` as PostgreSQL's own $1, $2 and so on, beside which a % needs no escape."""
    numbers = count(1)
    return _QUOTED_OR_PARAMETER.sub(
        lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql
    ).encode()


class _BoolAsDigit(Dumper):
    """It names no type, so the server reads it as an integer or a boolean, whichever fits."""

    def dump(self, obj: bool) -> bytes:
        return b"1" if obj else b"0"


class _BoolAsInt(Loader):
    def load(self, data: Buffer) -> int:
        return int(data == b"t")


class _NumericAsIntOrFloat(Loader):
    """What SUM and AVG give, which would otherwise be a Decimal."""

    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return float(digits) if b"." in digits else int(digits)


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_dumper(bool, _BoolAsDigit)
ADAPTERS.register_dumper(int, Int8Dumper)  # The smallest type that fits would overflow in `? * ?`.
ADAPTERS.register_loader("bool", _BoolAsInt)
ADAPTERS.register_loader("numeric", _NumericAsIntOrFloat)
