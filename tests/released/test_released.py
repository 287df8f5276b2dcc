import json
from contextlib import closing

import pytest

from bot.service import timeouts
from bot.service.audit import audit
from bot.service.context import Patience
from bot.service.desk import Desk
from bot.store import open_store, schema
from tests.databases import connect, sql
from tests.released import FOLDER, as_shown, digest, house_rules

pytestmark = pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))


@pytest.fixture
def expected(version):
    return json.loads((FOLDER / f"schema_{version}.json").read_text())


def test_a_released_migration_is_unchanged(version, expected):
    assert digest(version) == expected["migrations"]


async def test_a_released_database_opens_whole_and_plays_on(
    version, expected, database_url, clock, monkeypatch
):
    released = schema.migrations()[:version]
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: released)
        open_store(database_url).close()
    with connect(database_url) as connection:
        for row in (FOLDER / f"schema_{version}.sql").read_text().splitlines():
            connection.execute(row)

    with closing(open_store(database_url)) as store:
        desk = Desk(store, Patience(120, 600), clock)
        assert await desk.read(as_shown) == expected["rounds"]
        assert await desk.read(house_rules) == (2, "hit", "6:5")
        books = await desk.read(audit)
        assert (books.differences, books.held > 0) == ([], True)

        while still_open := sql(database_url, "SELECT id FROM rounds WHERE ended_at IS NULL"):
            clock.now += 3600
            for (round_id,) in still_open:
                await desk.transact(lambda tx, id_=round_id: timeouts.expire(tx, id_, 1))
        books = await desk.read(audit)
        assert (books.differences, books.held) == ([], 0)
