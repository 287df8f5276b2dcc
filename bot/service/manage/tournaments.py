"""A tournament's start, standings and end. `formats/tournament.py` has its hands."""

from bot.model import refusals
from bot.model.achievements import FOR_A_TOURNAMENT
from bot.model.managing import ManagerAction
from bot.model.settings import MAX_CHIPS
from bot.model.tournaments import HANDS, MINUTES, Board, Stage, Tournament
from bot.model.wallets import Member
from bot.service.chips import bank
from bot.service.context import Caller, Tx
from bot.service.formats.tournament import TOURNAMENT, latest, require_latest
from bot.service.manage import results
from bot.service.manage.managers import record
from bot.service.outbox import BoardNews, Change, RoundNews, Update
from bot.service.play import closing
from bot.service.play.format import show
from bot.service.play.messages import TOKEN_SECONDS, live_token, token_if_live
from bot.service.play.replays import write_rules
from bot.service.play.round import Round
from bot.store import jobs, players, rounds, tournaments, uptime
from bot.store.jobs import Job, JobKind

WINNERS_A_STEP = 5
_LISTED = 10
# An entrant has at least this long to play a hand again that the bot has called off.
REPLAY_SECONDS = 15 * 60
# An outage is made up for if it is more than a restart, and too late for entrants to catch up.
_RESTART_SECONDS, _LATE_SECONDS = 60, 60 * 60
_MOST_PINGED = 50


def start(tx: Tx, caller: Caller, hands: int = 20, minutes: int = 60, prize: int = 0) -> Board:
    caller.require_manager()
    refusals.require_within("hands", hands, HANDS)
    refusals.require_within("minutes", minutes, MINUTES)
    refusals.require_within("prize", prize, range(MAX_CHIPS + 1))
    _, guild_id, channel_id = caller.place
    if jobs.exists(tx.db, guild_id, JobKind.CLOSE_TOURNAMENT):
        before = require_latest(tx, guild_id)
        if before.stage is Stage.OPEN and tx.now < before.ends_at:
            raise refusals.TournamentRunning(before.ends_at)
        raise refusals.TournamentIsEnding
    rules, ends_at = tx.settings_of(guild_id).casino_rules(), tx.now + 60 * minutes
    terms = (hands, prize, ends_at, rules)
    tournament = Tournament(caller.interaction_id, channel_id, *terms, counted_to=tx.now)
    stored = tournament._asdict() | {"rules": write_rules(rules)}
    message = tournaments.BoardMessage(caller.token, tx.now, caller.language)
    tournaments.replace(tx.db, guild_id, tuple(stored.values()), message)
    its_end = Job(guild_id, JobKind.CLOSE_TOURNAMENT, ends_at, channel_id, caller.language)
    jobs.schedule(tx.db, its_end)
    record(tx, caller, ManagerAction.START_TOURNAMENT, chips=prize)
    # The first edit tells the message's id, which is needed once the token has died.
    return _show_board(tx, guild_id, tournament)


def standings(tx: Tx, caller: Caller, tournament_id: int = 0) -> Board:
    caller.require_server()
    return _board(tx, caller.guild_id, require_latest(tx, caller.guild_id), caller.member)


def cancel(tx: Tx, caller: Caller) -> Board:
    caller.require_manager()
    guild_id = caller.guild_id
    if (tournament := require_latest(tx, guild_id)).stage is not Stage.OPEN:
        raise refusals.NoTournament
    tournaments.set_stage(tx.db, guild_id, Stage.CANCELLED.value)
    if _play_out_some(tx, guild_id):
        jobs.schedule(tx.db, Job(guild_id, JobKind.CLOSE_TOURNAMENT, tx.now))
    else:
        jobs.cancel(tx.db, guild_id, JobKind.CLOSE_TOURNAMENT)
    _retire_soon(tx, guild_id)
    record(tx, caller, ManagerAction.CANCEL_TOURNAMENT)
    return _show_board(tx, guild_id, tournament._replace(stage=Stage.CANCELLED))


def _show_board(
    tx: Tx, guild_id: int, tournament: Tournament, given_time: tuple[int, ...] | None = None
) -> Board:
    """Have the tournament's own message show how things stand now."""
    jobs.cancel(tx.db, guild_id, JobKind.SHOW_BOARD)
    board = _board(tx, guild_id, tournament)
    if message := tournaments.board_message(tx.db, guild_id):
        token = token_if_live(tx, message.token, message.token_at)
        audience, message_id = tx.audience(guild_id, message.language), tournament.message_id
        tx.outbox.append(BoardNews(guild_id, board, audience, token, message_id, given_time))
    return board


def clear_board(tx: Tx, guild_id: int) -> None:
    """The server's data is being erased, so its board must name nobody and offer nothing."""
    if tournament := latest(tx, guild_id):
        tournaments.set_stage(tx.db, guild_id, Stage.ERASED.value)
        if tournament.stage is not Stage.CANCELLED:
            _show_board(tx, guild_id, tournament._replace(stage=Stage.ERASED))


def refresh_board(tx: Tx, job: Job) -> None:
    if tournament := latest(tx, job.guild_id):
        _show_board(tx, job.guild_id, tournament)


def note_board_message(tx: Tx, news: BoardNews, message_id: int) -> None:
    tournaments.note_message(tx.db, news.guild_id, news.board.tournament.id, message_id)


def close_some(tx: Tx, job: Job) -> bool:
    """Play out the open hands, then name the winners, then pay them, and then tell the channel."""
    guild_id = job.guild_id
    tournament = require_latest(tx, guild_id)
    if _give_more_time(tx, job, tournament):
        return False
    if _play_out_some(tx, guild_id):
        return True
    # Playing out calls off a hand that its entrant never saw.
    if tournament.stage is Stage.CANCELLED or _give_more_time(tx, job, tournament):
        return False
    if tournament.stage is Stage.OPEN:
        tournaments.set_stage(tx.db, guild_id, Stage.CLOSED.value)
        _share_the_prize(tx, guild_id, tournament)
    if pay_some(tx, guild_id):
        return True
    board = _show_board(tx, guild_id, tournament._replace(stage=Stage.CLOSED))
    winners = [each.user_id for each in board.winners]
    players.note_tournament_wins(tx.db, guild_id, winners)
    first_wins = players.add_achievements(tx.db, guild_id, winners, FOR_A_TOURNAMENT)
    board = board._replace(first_wins=tuple(first_wins))
    results.send(tx, results.tournament_job(job, board), board)
    _retire_soon(tx, guild_id)
    return False


def _retire_soon(tx: Tx, guild_id: int) -> None:
    """It is a job of its own, so that the result does not wait for it."""
    tournaments.drop_tokens(tx.db, guild_id, tx.now - TOKEN_SECONDS)
    if tournaments.results_with_tokens(tx.db, guild_id, 1):
        jobs.schedule(tx.db, Job(guild_id, JobKind.RETIRE_HANDS, tx.now))


def retire_some(tx: Tx, job: Job) -> bool:
    """Take the bets and the clock off each entrant's last result."""
    hands = tournaments.results_with_tokens(tx.db, job.guild_id, closing.ROUNDS_A_STEP + 1)
    return closing.end_some(tx, hands, _retire)


def _retire(tx: Tx, hand: Round) -> None:
    rounds.drop_token(tx.db, hand.id)
    if token := live_token(tx, hand):
        tx.outbox.append(RoundNews(Change.RETIRE, Update(show(tx, hand)), token))


def _give_more_time(tx: Tx, job: Job, tournament: Tournament) -> bool:
    """Put the end off, if the bot has kept an entrant from finishing."""
    guild_id = job.guild_id
    is_open = tournament.stage is Stage.OPEN
    if not (playing := is_open and tournaments.still_playing(tx.db, guild_id, tournament)):
        return False
    late = uptime.outages(tx.db, tx.shard_of(guild_id), tournament.ends_at - _LATE_SECONDS)
    lost = uptime.seconds_within(late, tournament.counted_to, tournament.ends_at)
    ends_at = max(playing.values()) + REPLAY_SECONDS
    if lost > _RESTART_SECONDS:
        ends_at = max(ends_at, tx.now + lost)
    else:
        playing = {each: at for each, at in playing.items() if at + REPLAY_SECONDS > tx.now}
    if ends_at <= tx.now:
        return False
    tournaments.extend(tx.db, guild_id, ends_at, tx.now)
    jobs.schedule(tx.db, job._replace(due_at=ends_at, failed_tries=0, fell_due_at=None))
    pinged = [each for each in list(playing)[:_MOST_PINGED] if tx.preferences_of(each).turn_pings]
    _show_board(tx, guild_id, tournament._replace(ends_at=ends_at), tuple(pinged))
    return True


def pay_some(tx: Tx, guild_id: int) -> bool:
    """Returns whether more winners may be waiting for their shares."""
    unpaid = tournaments.take_unpaid(tx.db, guild_id, WINNERS_A_STEP)
    for user_id, share in unpaid:
        bank.pay_prize(tx, Member(user_id, guild_id), share)
    return len(unpaid) == WINNERS_A_STEP


def _play_out_some(tx: Tx, guild_id: int) -> bool:
    open_hands = closing.open_rounds(tx, guild_id, lambda format_: format_ is TOURNAMENT)
    return closing.end_some(tx, open_hands, closing.play_out)


def _share_the_prize(tx: Tx, guild_id: int, tournament: Tournament) -> None:
    leaders = tournaments.leaders(tx.db, guild_id, tournament.hands)
    winners = tournaments.award(tx.db, guild_id, leaders, 0)
    share, odd_chips = divmod(tournament.prize, len(winners) or 1)
    tournaments.award(tx.db, guild_id, winners[:odd_chips], share + 1)
    tournaments.award(tx.db, guild_id, winners[odd_chips:], share)


def _board(tx: Tx, guild_id: int, tournament: Tournament, asker: Member | None = None) -> Board:
    return Board(
        tournament,
        tournaments.count_entrants(tx.db, guild_id),
        tuple(tournaments.top(tx.db, guild_id, tournament.hands, _LISTED)),
        tuple(tournaments.winners(tx.db, guild_id)) if tournament.stage is Stage.CLOSED else (),
        tournaments.entry(tx.db, asker, as_on_the_board=True) if asker else None,
    )
