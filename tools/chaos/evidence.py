"""What members saw and asked for, set against what the database holds."""

from collections import Counter, defaultdict
from dataclasses import replace

from bot.engine import Move
from bot.model.buttons import Press
from bot.service.rounds import lookup
from bot.text.messages.rounds import round_message
from bot.text.reader import Reader
from tests.databases import sql
from tests.standin.records import code_blocks

# A process that is killed this soon after an edit may have had the next one in hand.
_KILLED_WITHIN_SECONDS = 0.5


async def load(transactions, condition):
    def views(tx):
        ids = tx.db.query(f"SELECT id FROM rounds WHERE {condition}")
        return [lookup.by_id(tx, round_id).view() for (round_id,) in ids]

    return await transactions.read(views)


def _place(seen):
    """The round and step that a message shows, as its buttons name them."""
    return Press.parse(next(iter(seen.buttons.values())))[:2]


def _ways_to_show(view, step):
    earlier = replace(view, scenes=view.scenes[: step + 1], moves=view.moves[:step])
    messages = (round_message(Reader(), earlier, whole=each) for each in (True, False))
    return [code_blocks(message.content) for message in messages]


def check(url, views, shown, exchanges, counts):
    stored = {view.id: view for view in views}
    moves = {
        (each.id, n): played for each in stored.values() for n, played in enumerate(each.moves)
    }
    frames = [seen for seen in shown if seen.blocks and seen.buttons]
    counts.update({"rounds": len(stored), "moves": len(moves), "frames shown": len(frames)})
    counts["moves by timeout"] = sum(played.timed_out for played in moves.values())

    problems = [f"round {each.id} did not end" for each in stored.values() if each.deadline]
    for seen in frames:
        round_id, step = _place(seen)
        round_ = stored.get(round_id)
        if round_ is None or step > round_.step:
            problems.append(f"shown but not stored:\n{seen.content}")
        elif seen.blocks not in _ways_to_show(round_, step):
            problems.append(f"shown otherwise than stored:\n{seen.content}")
    receipts = {number for (number,) in sql(url, "SELECT id FROM receipts")}
    received = [each for each in exchanges if each.id in receipts or each.answer.done()]
    return problems + _moves_without_a_cause(stored, moves, received)


def stale_messages(shown, kills, counts):
    """Those that went back to an earlier state and stayed there."""
    states = defaultdict(list)
    for seen in shown:
        if seen.buttons and not seen.private:
            states[seen.id].append((_progress(seen), seen))
    problems = []
    for versions in states.values():
        progress, last = versions[-1]
        counts["edited messages"] += len(versions) > 1
        if progress == max(each for each, _ in versions) or not last.live.components:
            continue
        if last.live.missed_an_edit or any(
            0 < at - last.written_at < _KILLED_WITHIN_SECONDS for at in kills
        ):
            counts["left behind by a kill or a refused edit"] += 1
        else:
            problems.append(f"a message ended on an old state:\n{last.content}")
    return problems


def _progress(seen):
    """Rounds follow each other in a message, and a lobby comes before the deal."""
    round_id, step = _place(seen)
    return round_id, bool(seen.blocks), step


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
            round_id, step = _place(seen)
            if unexplained.pop((round_id, step - 1), None) != move:
                problems.append(f"/{move} was shown a move that is not its own:\n{seen.content}")
    for exchange in exchanges:
        press = Press.parse(exchange.payload["data"].get("custom_id", ""))
        if press and unexplained.get(press[:2]) == press.action:
            del unexplained[press[:2]]
    extra = Counter((stored[place[0]].channel_id, move) for place, move in unexplained.items())
    return problems + [f"a move that nobody asked for: {each}" for each in extra - unanswered]
