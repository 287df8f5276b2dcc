"""What a tournament does by itself: it opens, reminds, closes, pays, and opens again."""

from itertools import islice

from bot.model.achievements import FOR_A_TOURNAMENT
from bot.model.times import DAY, id_at
from bot.model.tournaments import MOST_UNENTERED, Notice, Stage, Tournament
from bot.model.wallets import Member
from bot.service.chips import bank
from bot.service.context import Tx
from bot.service.formats import find_tournament
from bot.service.manage import results, tournament_board
from bot.service.outbox import Change, RoundNews, Update
from bot.service.play import closing
from bot.service.play.format import show
from bot.service.play.messages import TOKEN_SECONDS, live_token
from bot.service.play.replays import write_rules
from bot.service.play.round import Round
from bot.store import entries, jobs, players, rounds, tournaments, uptime
from bot.store.jobs import Job, JobKind

WINNERS_A_STEP = 5
# An entrant has at least this long to play a hand again that the bot has called off.
REPLAY_SECONDS = 15 * 60
# An outage is made up for if it is more than a restart, and too late for entrants to catch up.
_RESTART_SECONDS, _LATE_SECONDS = 60, 60 * 60
MOST_PINGED = 75  # No more mentions fit in one message.


def schedule(tx: Tx, tournament: Tournament, kind: JobKind, due_at: float) -> None:
    where = (tournament.channel_id, tournament.language)
    jobs.schedule(tx.db, Job(tournament.guild_id, kind, due_at, *where, subject=tournament.id))


def open_(tx: Tx, tournament: Tournament, before: Tournament | None, token: str | None) -> None:
    """It takes the place of its channel's last one."""
    if before:
        entries.drop_tokens(tx.db, before, tx.now)
        tournaments.delete(tx.db, before.guild_id, before.id)
    stored = tournament._asdict() | {"rules": write_rules(tournament.rules), "stage": "open"}
    tournaments.add(tx.db, tuple(stored.values()), token)
    schedule(tx, tournament, JobKind.CLOSE_TOURNAMENT, tournament.ends_at)
    warning = min((tournament.ends_at - tx.now) / 4, DAY)
    schedule(tx, tournament, JobKind.REMIND, tournament.ends_at - warning)


def open_again(tx: Tx, job: Job) -> None:
    before = find_tournament.by_id(tx, job.subject)
    if before is None or (opens_at := before.next_opening(tx.now)) is None:
        return
    if opens_at > tx.now:
        schedule(tx, before, JobKind.REPEAT, opens_at)
        return
    next_at = before.last_usual_time(tx.now) + before.repeat_days * DAY
    tournament = before._replace(
        id=id_at(tx.now, like=before.id),
        ends_at=min(tx.now + 60 * before.minutes, next_at),
        rules=tx.settings_of(job.guild_id).casino_rules(),
        stage=Stage.OPEN,
        counted_to=tx.now,
        message_id=None,
        opened_at=tx.now,
        next_at=next_at,
    )
    open_(tx, tournament, before, None)
    schedule(tx, tournament, JobKind.SHOW_BOARD, tx.now)


def remind(tx: Tx, job: Job) -> None:
    tournament = find_tournament.by_id(tx, job.subject)
    if tournament is None or not tournament.is_open_at(tx.now):
        return
    if pinged := _to_ping(tx, list(entries.still_playing(tx.db, tournament))):
        tournament_board.show(tx, tournament, Notice(pinged))


def _to_ping(tx: Tx, user_ids: list[int]) -> tuple[int, ...]:
    """A member on a break could not play."""
    wanted = (each for each in user_ids if tx.preferences_of(each).turn_pings)
    return tuple(islice((each for each in wanted if not tx.break_ends_at(each)), MOST_PINGED))


def close_some(tx: Tx, job: Job) -> bool:
    """Play out the open hands, then name the winners, then pay them, and then tell the channel."""
    tournament = find_tournament.by_id(tx, job.subject)
    if tournament is None or _give_more_time(tx, tournament):
        return False
    if play_out_some(tx, tournament):
        return True
    # Playing out calls off a hand that its entrant never saw.
    if tournament.stage is Stage.CANCELLED or _give_more_time(tx, tournament):
        return False
    if tournament.stage is Stage.OPEN:
        tournament = _close(tx, tournament)
    if pay_some(tx, job.guild_id):
        return True
    board = tournament_board.show(tx, tournament)
    if tournament.is_official:  # Any member could win one of their own as often as they liked.
        winners = [each.user_id for each in board.winners]
        players.note_tournament_wins(tx.db, job.guild_id, winners)
        first_wins = players.add_achievements(tx.db, job.guild_id, winners, FOR_A_TOURNAMENT)
        board = board._replace(first_wins=tuple(first_wins))
    results.post(tx, results.tournament_job(job, board))
    wind_up(tx, tournament)
    if board.next_at:
        schedule(tx, tournament, JobKind.REPEAT, board.next_at)
    return False


def _close(tx: Tx, tournament: Tournament) -> Tournament:
    winners = entries.award(tx.db, tournament, entries.leaders(tx.db, tournament), 0)
    share, odd_chips = divmod(tournament.prize, len(winners) or 1)
    entries.award(tx.db, tournament, winners[:odd_chips], share + 1)
    entries.award(tx.db, tournament, winners[odd_chips:], share)
    is_unentered = tournament.repeat_days and not entries.count(tx.db, tournament)
    unentered = tournament.unentered + 1 if is_unentered else 0
    repeat_days = tournament.repeat_days if unentered < MOST_UNENTERED else 0
    return tournaments.change(
        tx.db, tournament, stage=Stage.CLOSED, unentered=unentered, repeat_days=repeat_days
    )


def _give_more_time(tx: Tx, tournament: Tournament) -> bool:
    """Put the end off, if the bot has kept an entrant from finishing."""
    if not (playing := tournament.stage is Stage.OPEN and entries.still_playing(tx.db, tournament)):
        return False
    shard = tx.shard_of(tournament.guild_id)
    late = uptime.outages(tx.db, shard, tournament.ends_at - _LATE_SECONDS)
    lost = uptime.seconds_within(late, tournament.counted_to, tournament.ends_at)
    ends_at = max(playing.values()) + REPLAY_SECONDS
    if lost > _RESTART_SECONDS:
        ends_at = max(ends_at, tx.now + lost)
    else:
        playing = {each: at for each, at in playing.items() if at + REPLAY_SECONDS > tx.now}
    if ends_at <= tx.now:
        return False
    tournament = tournaments.change(tx.db, tournament, ends_at=ends_at, counted_to=tx.now)
    schedule(tx, tournament, JobKind.CLOSE_TOURNAMENT, ends_at)
    jobs.cancel(tx.db, tournament.guild_id, JobKind.REMIND, tournament.id)  # This serves as one.
    tournament_board.show(tx, tournament, Notice(_to_ping(tx, list(playing)), more_time=True))
    return True


def pay_some(tx: Tx, guild_id: int) -> bool:
    """Returns whether more winners may be waiting for their shares."""
    unpaid = entries.take_unpaid(tx.db, guild_id, WINNERS_A_STEP)
    for user_id, share in unpaid:
        bank.pay_prize(tx, Member(user_id, guild_id), share)
    return len(unpaid) == WINNERS_A_STEP


def play_out_some(tx: Tx, tournament: Tournament) -> bool:
    open_hands = entries.open_hands(tx.db, tournament, closing.ROUNDS_A_STEP + 1)
    return closing.end_some(tx, open_hands, closing.play_out)


def wind_up(tx: Tx, tournament: Tournament) -> None:
    """Retiring its hands is a job of its own, so that the result does not wait for it."""
    jobs.cancel(tx.db, tournament.guild_id, JobKind.REMIND, tournament.id)
    entries.drop_tokens(tx.db, tournament, tx.now - TOKEN_SECONDS)
    if entries.results_with_tokens(tx.db, tournament, 1):
        schedule(tx, tournament, JobKind.RETIRE_HANDS, tx.now)


def retire_some(tx: Tx, job: Job) -> bool:
    """Take the bets and the clock off each entrant's last result."""
    if (tournament := find_tournament.by_id(tx, job.subject)) is None:
        return False
    hands = entries.results_with_tokens(tx.db, tournament, closing.ROUNDS_A_STEP + 1)
    return closing.end_some(tx, hands, _retire)


def _retire(tx: Tx, hand: Round) -> None:
    rounds.drop_token(tx.db, hand.id)
    if token := live_token(tx, hand):
        tx.outbox.append(RoundNews(Change.RETIRE, Update(show(tx, hand)), token))
