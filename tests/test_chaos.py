import pytest

from tools.chaos import storm


@pytest.mark.slow
async def test_nothing_is_lost_or_doubled(database_url, tmp_path):
    report = await storm.run(database_url, tmp_path, seed=1, members=40, kills=4)
    assert report.problems == []
    expected = ("frames shown", "moves", "ledger rows", "doubled events", "failed replies")
    assert [what for what in expected if not report.counts[what]] == []
