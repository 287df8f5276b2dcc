"""A busy bot notes deals as shown in batches of every length."""

from unittest.mock import Mock

from bot.store import rounds


def test_batches_of_any_length_share_a_few_statements():
    db = Mock()
    for length in range(1, 1001):
        rounds.note_seen(db, range(1, length + 1))
        _, *values = db.execute.call_args.args
        assert [each for each in values if each] == [*range(1, length + 1)]
    assert len({call.args[0] for call in db.execute.call_args_list}) <= 11
