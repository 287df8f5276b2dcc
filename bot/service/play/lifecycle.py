"""The steps that every round goes through: it is opened, saved, and settled or called off.

`shown_to` is the caller whose answer will show the round, if there is one.
"""

from collections.abc import Sequence

from bot.engine import Outcome, Rules
from bot.model.achievements import Feats, earned_by
from bot.model.places import PlaceKind
from bot.model.rounds import BOT, RoundView, ShowReason, Status
from bot.model.settings import MAX_CHIPS
from bot.model.times import week_of
from bot.service.context import Caller, Tx
from bot.service.play import ahead, fairness, messages, seats
from bot.service.play.format import Format, format_of, show
from bot.service.play.replays import write_rules
from bot.service.play.round import Round
from bot.service.play.seats import SeatRequest
from bot.store import opening, players, rounds, series
from bot.store.rounds import RoundRow

# A turn that is passed by an edit makes no phone buzz, so a player who stays silent is pinged.
SILENCE_SECONDS = 15
# Part of the number of the machine that made one of Discord's ids.
_WORKER_BIT = 1 << 21
# The scheduler may be a little late.
_SPARE_SECONDS = 30
_SIGNS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}


def new_round(
    tx: Tx, round_id: int, opener: Caller | Round, format_: Format, rules: Rules, bet: int | None
) -> Round:
    """Make a round that is not stored yet. `bet` is the one that its buttons offer.

    It has the channel and the language of its opener: a member, or the round before it.
    """
    place = opener.place
    row = RoundRow(
        id=round_id,
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        language=opener.row.language if isinstance(opener, Round) else opener.language,
        kind=format_.name,
        rules=write_rules(rules),
        hints=int(tx.settings_of(place.guild_id).hints and not format_.private),
        bet=bet if bet and 0 < bet <= MAX_CHIPS else 0,  # Its seat will refuse any other.
        seed="",
        status=Status.WAITING,
        guest=int(place.kind is PlaceKind.GUEST),
    )
    return Round(row)


def next_round(tx: Tx, previous: Round, format_: Format, rules: Rules) -> Round:
    """Make the next round of a series. It takes over the message of the one before."""
    assert previous.series is not None
    # It needs a unique id, and a timeout has no interaction. The salt of the round before is one,
    # unless that is the round's own id too.
    salt = previous.row.salt or 0
    round_id = salt if salt != previous.id else salt ^ _WORKER_BIT
    round_ = new_round(tx, round_id, previous, format_, rules, previous.row.bet)
    round_.join_series(previous.series)
    previous.series.previous_id = previous.id
    messages.show_in(round_, messages.message_of(previous))
    return round_


def open_round(
    tx: Tx,
    round_: Round,
    requests: Sequence[SeatRequest] = (),
    shown_to: Caller | None = None,
    *,
    salt: int | None = None,
) -> None:
    """Store a new round. With a salt it is dealt at once; without, it waits in its lobby."""
    row = round_.row
    seated = [seats.add(tx, round_, request) for request in requests]
    # A lobby has its own commitment. With none, the first seat's member has been promised one.
    if salt is None:
        row.seed = fairness.fresh_seed()
    else:
        first = round_.member_of(seated[0])
        profile = requests[0].profile or opening.profile(tx.db, first, row.channel_id)
        row.seed, row.seed_replaced_at = fairness.take_promised_seed(tx, first, profile)
        round_.deal(salt)
        play_automatic_moves(tx, round_)
    if shown_to is not None:
        messages.hand_over(tx, round_, shown_to)
    _restart_clock(tx, round_, will_ping=False)
    rounds.insert(tx.db, row)
    if round_.series is not None:
        series.save(tx.db, round_.series)
    for seat in seated:
        seats.store(tx, round_, seat)
    if round_.states and round_.game.over:
        end(tx, round_, Status.FINISHED)


def play_automatic_moves(tx: Tx, round_: Round) -> None:
    while not round_.game.over:
        if ahead.make(tx, round_):
            continue
        if (move := format_of(round_).automatic_move(tx, round_)) is None:
            return
        round_.play(move, automatic=True)


def save(tx: Tx, round_: Round, shown_to: Caller | None, *, new_turn: bool = False) -> None:
    """Store a change: settle the round if it is over, or else give the next player their time."""
    if shown_to is not None:
        messages.hand_over(tx, round_, shown_to)
    messages.clear_ping(tx, round_)
    if round_.states and round_.game.over:
        end(tx, round_, Status.FINISHED)
        return
    # There is one ping a turn. After a timeout it goes out at once, with the news.
    unpinged = new_turn or round_.row.ping_due_at is not None
    _restart_clock(tx, round_, will_ping=unpinged and shown_to is not None)
    rounds.save_progress(tx.db, round_.row)


def show_again(tx: Tx, round_: Round, shown_to: Caller, *, in_the_way: bool = False) -> RoundView:
    """The new message becomes the one that a timeout edits. It buys no time."""
    messages.hand_over(tx, round_, shown_to)
    rounds.save_progress(tx.db, round_.row)
    reason = ShowReason.IN_THE_WAY if in_the_way else ShowReason.RESUMED
    return show(tx, round_, shown_to.message_id, reason)


def _restart_clock(tx: Tx, round_: Round, *, will_ping: bool) -> None:
    row = round_.row
    allowed, row.ping_due_at = tx.limits.idle_seconds, None
    if format_of(round_).others_wait and round_.status is Status.PLAYING:
        allowed = tx.settings_of(row.guild_id).turn_seconds or tx.limits.turn_seconds
        if will_ping:
            row.ping_due_at = tx.now + SILENCE_SECONDS
    if not round_.place.bot_can_post:  # Each timeout that may follow needs this token to be shown.
        left = row.token_at + messages.TOKEN_SECONDS - _SPARE_SECONDS - tx.now
        allowed = min(allowed, max(0, left) / _most_timeouts(round_))
    row.deadline, row.counted_to = tx.now + allowed, tx.now


def _most_timeouts(round_: Round) -> int:
    """How many deadlines pass, this one included, if nobody presses anything again."""
    if round_.status is Status.WAITING:
        return 1
    scene, seat_count = round_.scenes[-1], len(round_.seats)
    turns = seat_count - (scene.turn or 0) + (seat_count if scene.asks_insurance else 0)
    if not format_of(round_).others_wait:
        turns = 1
    return turns + (round_.series is not None)  # Its next lobby waits too.


def end(tx: Tx, round_: Round, status: Status) -> None:
    """With any status but FINISHED, the round has no result and its stakes are returned."""
    row, format_ = round_.row, format_of(round_)
    row.status, row.ended_at, row.deadline, row.ping_due_at = status, tx.now, None, None
    round_.just_ended = True
    # The token stays in memory in any case, for the next round of a series.
    rounds.save_end(tx.db, row, keeps_token=format_.keeps_token(round_))
    # In the order of the members' ids, two tables never wait for each other's wallets.
    in_order = sorted(range(len(round_.seats)), key=lambda index: round_.seats[index].user_id)
    for index in in_order:
        if status is Status.FINISHED and not format_.anyone_may_move:
            _note_achievements(round_, index)
        _settle(tx, round_, index)
    if status is Status.FINISHED:
        for index in in_order:
            _add_to_statistics(tx, round_, index)
    format_.after(tx, round_)


def _note_achievements(round_: Round, index: int) -> None:
    """They are stored along with the seat and the statistics, and cost no query of their own."""
    seat = round_.seats[index]
    earned = earned_by(Feats.in_round(round_.scenes[-1], index), seat.achievements)
    if earned and seat.user_id != BOT:
        round_.seats[index] = seat._replace(earned=earned)


def _settle(tx: Tx, round_: Round, index: int) -> None:
    seat = round_.seats[index]
    if seat.bet:
        net = round_.game.result(index).net if round_.status is Status.FINISHED else None
        bank, member = format_of(round_).bank, round_.member_of(seat)
        round_.note_balance(seat, bank.release(tx, member, round_.id, round_.stake(index), net))
    rounds.close_seat(tx.db, round_.id, round_.seats[index], tx.now)


def _add_to_statistics(tx: Tx, round_: Round, index: int) -> None:
    format_, member = format_of(round_), round_.member_of(round_.seats[index])
    result = round_.game.result(index)
    # Two accounts could hand each other any number of duels.
    is_ranked = format_.counts and not round_.is_duel
    won = is_ranked and result.outcome is Outcome.WIN
    net = result.net if is_ranked and round_.seats[index].bet else None
    week, earned = week_of(tx.now), round_.seats[index].earned
    players.note_round(tx.db, member, round_.id, won=won, week=week, net=net, earned=earned)
    if format_.counts:
        players.add_result(tx.db, member, round_.rules.game, _SIGNS[result.outcome], result.net)
