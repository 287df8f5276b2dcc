from collections import Counter
from contextlib import aclosing

import pytest
from hypothesis import settings

from bot.engine import open_shoe, parse_cards
from bot.engine.draw import challengers_seat
from bot.service.context import TimeLimits
from bot.service.manage.audit import audit
from bot.service.transactions import Transactions
from bot.store import open_store
from tests.databases import NO_POSTGRES, POSTGRES_URL, fresh_database, missing
from tests.standin.member import Member
from tests.standin.payloads import APPLICATION_ID
from tests.standin.process import BotProcess
from tests.standin.server import StandIn

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.write_line(f"{reason} [{count} tests]", yellow=True)


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0  # 08:00 UTC

    def __call__(self):
        return self.now


class Deck:
    """Puts known cards on top of the next rounds that the service deals.

    Where seats are drawn, the challenger goes first, unless `draws_seats` is set.
    """

    def __init__(self):
        self.draws_seats = False
        self._waiting = []
        self._by_salt = {}

    def stack(self, *texts):
        self._waiting += [parse_cards(text, decks=8) for text in texts]

    def open_shoe(self, seed, salt, decks):
        if salt not in self._by_salt:
            self._by_salt[salt] = self._waiting.pop(0) if self._waiting else ()
        return open_shoe(seed, salt, decks, self._by_salt[salt])

    def challengers_seat(self, seed, salt):
        return challengers_seat(seed, salt) if self.draws_seats else 0


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def deck(monkeypatch):
    deck = Deck()
    monkeypatch.setattr("bot.service.play.replays.open_shoe", deck.open_shoe)
    monkeypatch.setattr("bot.service.formats.duel.challengers_seat", deck.challengers_seat)
    return deck


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres" and not POSTGRES_URL:
        missing(NO_POSTGRES)
    with fresh_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture
async def store(database_url):
    async with aclosing(open_store(database_url)) as store:
        yield store


@pytest.fixture
async def transactions(store, clock, deck):
    """Whatever a test does with chips, the books must balance after it."""
    transactions = Transactions(store, TimeLimits(turn_seconds=120, idle_seconds=600), clock)
    yield transactions
    assert (await transactions.read(audit)).differences == []


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin
    assert standin.violations == []


@pytest.fixture
def ann(discord):
    return Member(discord, 100000000000000001, name="Ann")


@pytest.fixture
def bob(discord):
    return Member(discord, 100000000000000002, name="Bob")


@pytest.fixture
def cat(discord):
    return Member(discord, 100000000000000003, name="Cat")


@pytest.fixture
def this_bot(discord):
    return Member(discord, APPLICATION_ID, bot=True)


@pytest.fixture
async def launch(discord, tmp_path):
    """Starts bots as processes, and kills those that are left."""
    started = []

    async def launch(*command, **variables):
        started.append(await BotProcess.start(discord, tmp_path, *command, **variables))
        return started[-1]

    yield launch
    for process in started:
        await process.kill()
