"""Which message shows a round, the token that can edit it, and the news that it is sent."""

from bot.model import refusals
from bot.model.rounds import ShowReason, Status
from bot.model.seating import Unseated
from bot.service.context import Caller, RoundMessage, Tx
from bot.service.outbox import Change, RoundNews, Update
from bot.service.play.format import TABLE_KIND, format_of, plain_view, show
from bot.service.play.round import Round
from bot.store import rounds

# Discord honours a token for 15 minutes; the last one is left for the call's own delays.
TOKEN_SECONDS = 14 * 60
# Discord allows a guest five for each token, and the answer itself may have needed one.
GUEST_FOLLOW_UPS = 4


def token_if_live(tx: Tx, token: str | None, given_at: float) -> str | None:
    return token if tx.now - given_at < TOKEN_SECONDS else None


def live_token(tx: Tx, round_: Round) -> str | None:
    return token_if_live(tx, round_.row.token, round_.row.token_at)


def is_latest(round_: Round, message_id: int | None) -> bool:
    """A new message's id is unknown until it is pressed, but ids grow with time."""
    row = round_.row
    if message_id is None:
        return False
    return message_id == row.message_id or message_id > (row.posted_after or row.id)


def hand_over(tx: Tx, round_: Round, caller: Caller) -> None:
    """The caller's answer becomes the round's message."""
    if caller.answers_are_private and caller.message_id is None and not format_of(round_).personal:
        raise refusals.OthersCouldNotSee
    retire(tx, round_, caller)
    tx.message_before = message_of(round_)
    show_in(round_, RoundMessage(caller.token, tx.now, caller.message_id, caller.interaction_id, 0))


def retire(tx: Tx, round_: Round, caller: Caller) -> None:
    """Take the buttons and clock off the round's message, if the caller's answer is another."""
    row, token = round_.row, live_token(tx, round_)
    stays = is_latest(round_, caller.message_id) and row.message_id in (None, caller.message_id)
    if stays or token is None:
        return
    if row.kind == TABLE_KIND:
        view = plain_view(tx, round_)._replace(reason=ShowReason.MOVED, status=Status.WAITING)
    else:
        view = show(tx, round_.as_loaded(), reason=ShowReason.RETIRED)
    # A command's answer has one frame, until a press or a timeout edits it.
    moves = (view.previous or view).moves
    timed_out = bool(moves) and moves[-1].timed_out and row.counted_to > row.token_at
    whole = row.message_id is not None or timed_out
    news = RoundNews(Change.RETIRE, Update(view), token, whole=whole, if_answered=caller.token)
    tx.outbox.append(news)


def message_of(round_: Round) -> RoundMessage:
    row = round_.row
    posted_after = row.posted_after or row.id
    return RoundMessage(row.token, row.token_at, row.message_id, posted_after, row.follow_ups)


def show_in(round_: Round, message: RoundMessage) -> None:
    row = round_.row
    row.token, row.token_at, row.message_id, row.posted_after, row.follow_ups = message


def mover_to_ping(tx: Tx, round_: Round) -> int | None:
    """The player on turn, if others wait for them and they have not turned pings off."""
    user_id = round_.mover.user_id
    is_wanted = format_of(round_).others_wait and tx.preferences_of(user_id).turn_pings
    return user_id if is_wanted else None


def take_a_follow_up(tx: Tx, round_: Round) -> bool:
    """Whether its token may send one more message, which is then counted."""
    row = round_.row
    if not round_.place.bot_can_post:
        row.follow_ups += 1
        rounds.save_follow_ups(tx.db, row)
    return row.follow_ups <= GUEST_FOLLOW_UPS


def tell(tx: Tx, round_: Round, ping: int | None = None) -> None:
    """Have the round's message show a change that no answer will."""
    update = Update(show(tx, round_, ping=ping if ping and take_a_follow_up(tx, round_) else None))
    tx.outbox.append(RoundNews(Change.SHOW, update, live_token(tx, round_)))


def tell_the_unseated(tx: Tx, table: Round, unseated: Unseated) -> None:
    """This is a message of its own, because they are likely to be away."""
    if not take_a_follow_up(tx, table):
        return
    update, token = Update(plain_view(tx, table)), live_token(tx, table)
    unseated = unseated._replace(pinged=tx.preferences_of(unseated.sitter.user_id).turn_pings)
    tx.outbox.append(RoundNews(Change.UNSEAT, update, token, unseated=unseated))


def clear_ping(tx: Tx, round_: Round) -> None:
    row = round_.row
    if row.ping_message_id is not None:
        update = Update(plain_view(tx, round_))
        tx.outbox.append(RoundNews(Change.CLEAR_PING, update, row.ping_token, row.ping_message_id))
    row.ping_token = row.ping_message_id = None
