"""Pinging a player who is silent on their turn. A turn passed by an edit makes no phone buzz."""

from bot.model.rounds import RoundView
from bot.service.context import Tx
from bot.service.notices import Notice, NoticeKind
from bot.service.rounds import lookup, messages
from bot.service.rounds.round import Round
from bot.store import rounds

SILENCE_SECONDS = 15


def send(tx: Tx, round_id: int) -> None:
    round_ = lookup.by_id(tx, round_id)
    if round_ is None or round_.row.ping_at is None or round_.row.ping_at > tx.now:
        return
    rounds.drop_ping(tx.db, round_id)
    # Once the turn is over there is nothing left to answer a ping with.
    if (round_.row.deadline or 0) > tx.now and (token := messages.live_token(tx, round_)):
        tx.notices.append(Notice(NoticeKind.PING, round_.view(ping=round_.mover.user_id), token))


def give_up(tx: Tx, round_id: int) -> None:
    rounds.drop_ping(tx.db, round_id)


def note_sent(tx: Tx, view: RoundView, token: str, message_id: int) -> None:
    """Whichever process makes the next move clears it. If that move is made already, this does."""
    round_ = lookup.by_id(tx, view.id)
    if round_ is None or round_.step != view.step:
        tx.notices.append(Notice(NoticeKind.CLEAR_PING, view, token, message_id))
        return
    round_.row.ping_token, round_.row.ping_message_id = token, message_id
    rounds.save_progress(tx.db, round_.row)


def clear(tx: Tx, round_: Round) -> None:
    row = round_.row
    if row.ping_message_id is not None:
        notice = Notice(NoticeKind.CLEAR_PING, round_.view(), row.ping_token, row.ping_message_id)
        tx.notices.append(notice)
    row.ping_token = row.ping_message_id = None
