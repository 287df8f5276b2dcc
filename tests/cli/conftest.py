import io
import os
import signal
import sys
from contextlib import nullcontext

import pytest

from bot.cli import main
from tests.standin.process import environment


@pytest.fixture(autouse=True)
def _signals_as_they_were():
    """A command that runs in this process sets handlers, which the next test must not find."""
    before = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    yield
    for each, handler in before.items():
        signal.signal(each, handler)


@pytest.fixture
def blackjack(launch):
    """Runs one of the owner's commands, and gives its exit status and all that it printed."""

    async def blackjack(*arguments, **variables):
        process = await launch([sys.executable, "-m", "bot", *map(str, arguments)], **variables)
        return await process.exit_code(), process.log

    return blackjack


@pytest.fixture
def owner(database_url, tmp_path, monkeypatch, capsys):
    """Like `blackjack`, but in this process, on any thread, and on the test's database."""

    def owner(*arguments, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment(**{"DATABASE_URL": database_url} | variables))
            status = main([*map(str, arguments)])
        return status, "".join(capsys.readouterr())

    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.cli.backups._tidying_up_if_stopped", nullcontext)
    return owner
