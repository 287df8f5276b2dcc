"""Each message that the troubleshooting page quotes is one that the bot prints."""

import ast
import re
from functools import cache

import pytest

from tests.standin.process import ROOT

PAGE = (ROOT / "docs/troubleshooting.md").read_text()
FIRST_CELLS = re.findall(r"(?m)^\| (?!Message \|)(.*?) \|", PAGE)
VARIES = "…"


def texts_in(node):
    """Yield the strings of the code, with a mark for each value. Docstrings are left out."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return
        case ast.Constant(value=str(text)):
            yield re.sub(r"%[sdr]", VARIES, text)
        case ast.JoinedStr(values=parts):
            yield "".join(p.value if isinstance(p, ast.Constant) else VARIES for p in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from texts_in(child)


@cache
def messages():
    trees = [ast.parse(file.read_text()) for file in ROOT.glob("bot/**/*.py")]
    return [text for tree in trees for text in texts_in(tree)]


def is_in_the_source(quote):
    return any(quote in message for message in messages())


@pytest.mark.parametrize("cell", FIRST_CELLS)
def test_a_quoted_message_is_in_the_source(cell):
    assert re.fullmatch("`[^`]+`", cell)
    assert is_in_the_source(cell.strip("`"))


def test_the_page_quotes_messages():
    assert FIRST_CELLS


def test_a_misquoted_message_is_noticed():
    assert not is_in_the_source("Discord refused DISCORD_TOKEN")


async def test_a_good_start_logs_what_the_page_says_to_look_for(launch):
    quote = re.search("its log says `(.+?)`", PAGE)[1]
    await (await launch()).logs(quote)
