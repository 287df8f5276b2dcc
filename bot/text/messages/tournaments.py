"""A tournament's board, and an entrant's own screen."""

from collections.abc import Iterator

from bot.model.achievements import FOR_A_TOURNAMENT
from bot.model.buttons import Action, TournamentPress
from bot.model.tournaments import (
    MAX_BET,
    MIN_BET,
    STARTING_STACK,
    Board,
    Entry,
    Progress,
    Stage,
    Tournament,
)
from bot.text.achievements import announcement
from bot.text.layouts.headlines import SHORT_NAME
from bot.text.markup import bold, mention, relative_time, small
from bot.text.message import Message, Ping
from bot.text.messages.buttons import buttons_for
from bot.text.names import among
from bot.text.reader import Reader
from bot.text.words import named, rules_in_force

_WINNERS_NAMED = 10


def board_message(reader: Reader, board: Board) -> Message:
    tournament, board = board.tournament, _told_apart(board)
    if tournament.stage is Stage.CANCELLED:
        return Message(reader.say("The tournament is cancelled. No prize is paid."))
    if tournament.stage is Stage.ERASED:
        return Message(
            reader.say("This tournament was deleted with the rest of the server's data.")
        )
    if tournament.stage is Stage.CLOSED:
        return Message("\n".join([*_result(reader, board), *_standings(reader, board)]))
    offers = tuple(
        TournamentPress(each, tournament.id) for each in (Action.ENTER, Action.STANDINGS)
    )
    lines = [*_terms(reader, tournament), *_standings(reader, board)]
    return Message("\n".join(lines), buttons_for(reader, offers))


def more_time_message(reader: Reader, tournament: Tournament, pinged: tuple[int, ...]) -> Message:
    line = reader.say(
        "The bot was down or had to call off a hand, so the tournament now ends {when}. "
        "Press **Enter** to play the hands that you have left.",
        when=relative_time(tournament.ends_at),
    )
    content = " ".join([line, *map(mention, pinged)])
    enter = buttons_for(reader, (TournamentPress(Action.ENTER, tournament.id),))
    return Message(content, enter, ping=Ping(pinged, content))


def _told_apart(board: Board) -> Board:
    apart = among([*board.winners[:_WINNERS_NAMED], *board.top, *filter(None, [board.own])])
    return board._replace(
        top=tuple(map(apart, board.top)),
        winners=tuple(map(apart, board.winners)),
        own=board.own and apart(board.own),
    )


def _terms(reader: Reader, tournament: Tournament) -> Iterator[str]:
    yield bold(
        "🏆 " + reader.say("The tournament ends {when}", when=relative_time(tournament.ends_at))
    )
    yield reader.say(
        "You get {stack} tournament chips and play {hands} hands at your own pace. To win, play "
        "them all and finish with the most chips. Entry is free.",
        hands=tournament.hands,
        stack=STARTING_STACK,
    )
    yield reader.say("Bets go from {lowest} to {highest}.", lowest=MIN_BET, highest=MAX_BET)
    if tournament.prize:
        yield reader.say("Prize: **{chips}**", chips=reader.chips(tournament.prize))
    yield small(rules_in_force(reader, tournament.rules))


def _result(reader: Reader, board: Board) -> Iterator[str]:
    yield bold("🏁 " + reader.say("The tournament is over"))
    if not board.winners:
        yield reader.say("Nobody played all their hands, so nobody wins.")
    for winner in board.winners[:_WINNERS_NAMED]:
        who = named(reader, winner, SHORT_NAME)
        if winner.won:
            won = reader.say("{who} wins {chips}", who=who, chips=reader.chips(winner.won))
        else:
            won = reader.say("{who} wins", who=who)
        yield bold(f"🏆 {won}")
    if more := len(board.winners[_WINNERS_NAMED:]):
        yield reader.count("{n} more player also wins.", "{n} more players also win.", more)
    if new := [each for each in board.winners[:_WINNERS_NAMED] if each.user_id in board.first_wins]:
        who = reader.listed(named(reader, each, SHORT_NAME) for each in new)
        yield from announcement(reader, FOR_A_TOURNAMENT, who)


def _standings(reader: Reader, board: Board) -> Iterator[str]:
    if board.top:
        yield bold(reader.say("Standings"))
    scores = [(entry.played == board.tournament.hands, entry.stack) for entry in board.top]
    for entry, score in zip(board.top, scores, strict=True):
        who, rank = named(reader, entry, SHORT_NAME), scores.index(score) + 1
        yield f"**{rank}.** {who} · {_stack(reader, board.tournament, entry)}"
    if board.own and board.own not in board.top:
        who = named(reader, board.own, SHORT_NAME)
        yield f"… {who} · {_stack(reader, board.tournament, board.own)}"
    if board.entrants:
        yield small(reader.count("{n} player", "{n} players", board.entrants))


def _stack(reader: Reader, tournament: Tournament, entry: Entry) -> str:
    left = tournament.hands - entry.played
    if left and entry.stack < MIN_BET:
        return reader.say("out of chips")
    if not left:
        return reader.say("{stack} · finished", stack=entry.stack)
    if tournament.stage is not Stage.OPEN:
        return reader.say("{stack} · did not finish", stack=entry.stack)
    return reader.count(
        "{stack} · {n} hand left", "{stack} · {n} hands left", left, stack=entry.stack
    )


def progress_message(reader: Reader, progress: Progress) -> Message:
    stack = reader.count(
        "You have **{n} tournament chip**, separate from your wallet.",
        "You have **{n} tournament chips**, separate from your wallet.",
        progress.entry.stack,
    )
    lines = [heading(reader, progress), stack, *what_next(reader, progress)]
    return Message("\n".join(lines), buttons_for(reader, progress.offers))


def heading(reader: Reader, progress: Progress) -> str:
    return reader.say(
        "Tournament: {played} of {hands} hands dealt",
        played=progress.entry.played,
        hands=progress.tournament.hands,
    )


def what_next(reader: Reader, progress: Progress) -> Iterator[str]:
    tournament, entry, offers, break_ends_at = progress
    if break_ends_at:
        yield reader.say("Your break from betting ends {when}.", when=relative_time(break_ends_at))
    if offers:
        yield small(reader.say("To bet another amount, give `/tournament play` a `bet`."))
    elif entry.played >= tournament.hands:
        yield reader.say("You have played all your hands.")
    elif entry.stack < MIN_BET:
        yield reader.say("You have too few chips left for another hand.")
    if tournament.stage is Stage.OPEN:
        yield small(
            reader.say("The tournament ends {when}", when=relative_time(tournament.ends_at))
        )
    else:
        yield reader.say("The tournament is over.")
