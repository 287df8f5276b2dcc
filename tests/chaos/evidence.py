"""What members saw and asked for, set against what the database holds."""

from collections import Counter

from bot.engine import Move
from bot.service.round import Round, Shown
from bot.store import rounds, sqlite_path
from bot.store.backends.postgres_connection import PostgresDb
from bot.store.backends.sqlite import SqliteDb, connect_existing
from bot.text.message import Press
from bot.text.rounds import round_message
from tests.databases import sql
from tests.standin.records import code_blocks


def _load(url, condition):
    path = sqlite_path(url)
    connection = connect_existing(path) if path else None
    db = SqliteDb(connection) if path else PostgresDb(url)
    try:
        ids = db.query(f"SELECT id FROM rounds WHERE {condition}")
        return [Round(rounds.by_id(db, round_id)) for (round_id,) in ids]
    finally:
        (connection or db).close()


def open_rounds(url):
    return [each for each in _load(url, "ended_at IS NULL") if each.row.ended_at is None]


def _place(seen):
    """The round and position that a message shows, as its buttons name them."""
    return Press.parse(next(iter(seen.buttons.values())))[:2]


def _ways_to_show(round_, position):
    earlier = Round(round_.row)
    del earlier.history[position + 1 :], earlier.played[position:]
    return [
        code_blocks(round_message(Shown(earlier), whole=each).content) for each in (True, False)
    ]


def check(url, shown, exchanges, counts):
    stored = {round_.id: round_ for round_ in _load(url, "1 = 1")}
    moves = {
        (each.id, n): played for each in stored.values() for n, played in enumerate(each.played)
    }
    frames = [seen for seen in shown if seen.blocks and seen.buttons]
    counts.update({"rounds": len(stored), "moves": len(moves), "frames shown": len(frames)})
    counts["moves by timeout"] = sum(played.timed_out for played in moves.values())

    problems = [f"round {each.id} did not end" for each in stored.values() if not each.row.ended_at]
    for seen in frames:
        round_id, position = _place(seen)
        round_ = stored.get(round_id)
        if round_ is None or position > round_.position:
            problems.append(f"shown but not stored:\n{seen.content}")
        elif seen.blocks not in _ways_to_show(round_, position):
            problems.append(f"shown otherwise than stored:\n{seen.content}")
    receipts = {number for (number,) in sql(url, "SELECT id FROM receipts")}
    received = [each for each in exchanges if each.id in receipts or each.answer.done()]
    return problems + _moves_without_a_cause(stored, moves, received)


def _moves_without_a_cause(stored, moves, exchanges):
    """Each stored move needs a press or a command of its own, so none was made twice."""
    unexplained = {place: played.move for place, played in moves.items() if not played.timed_out}
    unanswered, problems = Counter(), []
    for exchange in exchanges:
        move = exchange.payload["data"].get("name")
        if move not in list(Move):
            continue
        if not exchange.answer.done():
            unanswered[exchange.member.channel_id, move] += 1
        elif not (seen := exchange.answer.result()).private:
            round_id, position = _place(seen)
            if unexplained.pop((round_id, position - 1), None) != move:
                problems.append(f"/{move} was shown a move that is not its own:\n{seen.content}")
    for exchange in exchanges:
        press = Press.parse(exchange.payload["data"].get("custom_id", ""))
        if press and unexplained.get(press[:2]) == press.action:
            del unexplained[press[:2]]
    extra = Counter((stored[place[0]].row.channel_id, move) for place, move in unexplained.items())
    return problems + [f"a move that nobody asked for: {each}" for each in extra - unanswered]
