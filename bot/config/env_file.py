"""The names and values in a `.env` file."""

import io
from pathlib import Path

from charset_normalizer import from_path
from dotenv.parser import parse_stream

from bot.config.errors import BadConfig

# What editors and PowerShell save, likeliest first. The library's own ranking is made for prose,
# and would take a password with a € in UTF-8 for Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
# High enough to let any password pass as text, yet not UTF-16 that is read byte by byte.
_MAX_CHAOS = 2.0


def read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    values = {}
    # Not dotenv_values, which skips a line that it does not understand.
    for binding in parse_stream(io.StringIO(_text(path), newline=None)):
        if binding.error or (binding.key and binding.value is None):
            source = binding.original.string
            line = binding.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise BadConfig(f"Line {line} of {path} is not understood: write NAME=value")
        # In "NAME=# a remark", the parser takes the remark for the value.
        if binding.key and binding.value and not binding.value.startswith("#"):
            values[binding.key.upper()] = binding.value
    return values


def _text(path: Path) -> str:
    try:
        readings = from_path(path, cp_isolation=_ENCODINGS, threshold=_MAX_CHAOS)
    except OSError as error:
        raise BadConfig(f"Cannot read {path} ({error.strerror}): check its permissions") from None
    if not readings:
        raise BadConfig(f"Cannot read {path}: save it as UTF-8 text")
    # UTF-16 in the wrong byte order is text too, but has no "=".
    likeliest = min(
        readings, key=lambda each: ("=" not in str(each), _ENCODINGS.index(each.encoding))
    )
    return str(likeliest)
