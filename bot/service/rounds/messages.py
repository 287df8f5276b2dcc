"""Which message shows a round, and the token that can edit it."""

from bot.service.context import Caller, Tx
from bot.service.notices import Notice, NoticeKind
from bot.service.rounds.round import Round

# Discord honours a token for 15 minutes; the last one is left for the call's own delays.
TOKEN_SECONDS = 14 * 60


def live_token(tx: Tx, round_: Round) -> str | None:
    return round_.row.token if tx.now - round_.row.token_at < TOKEN_SECONDS else None


def is_latest(round_: Round, message_id: int | None) -> bool:
    """A new message's id is unknown until it is pressed, but ids grow with time."""
    row = round_.row
    if message_id is None or row.message_id is not None:
        return message_id is not None and message_id == row.message_id
    return message_id > (row.posted_after or row.id)


def hand_over(tx: Tx, round_: Round, caller: Caller) -> None:
    """The caller's answer becomes the round's message."""
    row = round_.row
    if not is_latest(round_, caller.message_id):
        if round_.format.one_message and (token := live_token(tx, round_)):
            tx.notices.append(Notice(NoticeKind.RETIRE, round_.view(), token))
        row.posted_after = caller.interaction_id
    row.token, row.token_at, row.message_id = caller.token, tx.now, caller.message_id


def inherit(round_: Round, previous: Round) -> None:
    row, before = round_.row, previous.row
    row.token, row.token_at = before.token, before.token_at
    row.message_id, row.posted_after = before.message_id, before.posted_after or previous.id
