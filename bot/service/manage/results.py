"""A season's or a tournament's result, which is a stored job until it has been sent."""

import json
from collections.abc import Iterable

from bot.model.managing import SeasonResult
from bot.model.rounds import FORGOTTEN
from bot.model.standings import Standing
from bot.model.times import HISTORY_DAYS
from bot.model.tournaments import WINNERS_NAMED, Board, Entry, Stage, Tournament
from bot.service.chips import standings
from bot.service.context import Caller, Tx
from bot.service.outbox import PrivateResult, Result
from bot.service.play.replays import read_rules, write_rules
from bot.store import champions, jobs, players, seasons
from bot.store.jobs import Job, JobKind

_FIRST_RETRY_SECONDS = 30
_LONGEST_RETRY_SECONDS = 60 * 60
# Most of these are an hour apart, so a result is kept no longer than a round is.
_MOST_TRIES = HISTORY_DAYS * 24


def send(tx: Tx, job: Job, subject: SeasonResult | Board, answer_token: str | None = None) -> None:
    """Post it, or let the answer with that token carry it. It is tried again until `note_sent`."""
    audience = tx.audience(job.guild_id, job.language)
    tx.outbox.append(Result(job, subject, audience, answer_token))
    come_round_again(tx, job)


def come_round_again(tx: Tx, job: Job) -> Job:
    """Store the next try of a job that is done only once Discord has taken it, and return that."""
    wait = min(_FIRST_RETRY_SECONDS << job.failed_tries, _LONGEST_RETRY_SECONDS)
    retry = job._replace(due_at=tx.now + wait, failed_tries=job.failed_tries + 1)
    if job.failed_tries < _MOST_TRIES:
        jobs.schedule(tx.db, retry)
    return retry


def note_sent(tx: Tx, result: Result) -> None:
    jobs.cancel(tx.db, result.job.guild_id, result.job.kind, result.job.subject)


def post(tx: Tx, job: Job) -> None:
    send(tx, job, _subject(tx, job))


def tell_the_winner(tx: Tx, caller: Caller) -> None:
    """The result's channel may be gone, or closed to the bot."""
    audience = tx.audience(caller.guild_id, caller.language, caller.user_id, public=False)
    for job in jobs.tell(tx.db, caller.guild_id, caller.user_id):
        tx.outbox.append(PrivateResult(_subject(tx, job), audience, caller.token))


def _subject(tx: Tx, job: Job) -> SeasonResult | Board:
    if job.kind == JobKind.POST_SEASON:
        return of_season(tx, job.guild_id, job.subject)
    return _tournament(tx, job)


def _ids(winners: Iterable[Standing | Entry]) -> str:
    return json.dumps([str(each.user_id) for each in winners])


def season_job(ending: Job, result: SeasonResult) -> Job:
    untold = _ids(each for each in result.top if each.rank == 1)
    return ending._replace(
        kind=JobKind.POST_SEASON, subject=result.number, failed_tries=0, untold=untold
    )


def of_season(tx: Tx, guild_id: int, number: int) -> SeasonResult:
    top = standings.ranked(seasons.top(tx.db, guild_id, number))
    winners = [each.user_id for each in top if each.rank == 1 and each.user_id != FORGOTTEN]
    role_id = tx.settings_of(guild_id).champion_role
    have_it = role_id and set(winners) <= set(champions.holders(tx.db, guild_id, role_id))
    return SeasonResult(
        number,
        top,
        seasons.starting_chips_after(tx.db, guild_id, number),
        seasons.ranking(tx.db, guild_id, number),
        tuple(each for each in winners[: standings.TOP] if tx.preferences_of(each).turn_pings),
        role_id if have_it else None,
    )


def tournament_job(closing: Job, board: Board) -> Job:
    """The job holds the whole board, since the channel's next tournament replaces the entries."""

    def rows(entries: tuple[Entry, ...]) -> list[object]:
        return [(str(each.user_id), each.stack, each.played, each.won) for each in entries]

    tournament = board.tournament
    body = {
        "terms": (tournament.hands, tournament.prize, tournament.ends_at),
        "rules": write_rules(tournament.rules),
        "entrants": board.entrants,
        "next_at": board.next_at,
        "unentered": tournament.unentered,
        "top": rows(board.top),
        "winners": rows(board.winners),
        "first_wins": [str(user_id) for user_id in board.first_wins],
    }
    return closing._replace(
        kind=JobKind.POST_TOURNAMENT,
        subject=tournament.id,
        body=json.dumps(body),
        failed_tries=0,
        untold=_ids(board.winners),
    )


def _tournament(tx: Tx, job: Job) -> Board:
    body = json.loads(job.body or "")
    user_ids = {int(user_id) for user_id, *_ in body["top"] + body["winners"]}
    names = players.names(tx.db, job.guild_id, user_ids)

    def entries(key: str) -> list[Entry]:
        return [
            Entry(int(user_id), stack, played, won=won, name=names.get(int(user_id)))
            for user_id, stack, played, won in body[key]
        ]

    (hands, prize, ends_at), rules = body["terms"], read_rules(body["rules"])
    tournament = Tournament(job.subject, job.channel_id, hands, prize, ends_at, rules, Stage.CLOSED)
    top = tuple(entry for entry in entries("top") if entry.user_id != FORGOTTEN)
    winners = tuple(entries("winners"))
    known = [each.user_id for each in winners[:WINNERS_NAMED] if each.user_id != FORGOTTEN]
    return Board(
        tournament._replace(unentered=body.get("unentered", 0)),
        body["entrants"],
        top,
        winners,
        first_wins=tuple(map(int, body["first_wins"])),
        next_at=body.get("next_at"),
        pinged=tuple(each for each in known if tx.preferences_of(each).turn_pings),
    )
