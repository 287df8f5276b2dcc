"""A tournament's board, and an entrant's own screen."""

from collections.abc import Iterator
from dataclasses import replace

from bot.model.achievements import FOR_A_TOURNAMENT
from bot.model.buttons import Action, TournamentPress
from bot.model.tournaments import (
    MAX_BET,
    MIN_BET,
    MOST_UNENTERED,
    STARTING_STACK,
    WINNERS_NAMED,
    Board,
    Entry,
    Notice,
    Progress,
    Stage,
    Tournament,
)
from bot.text.achievements import announcement
from bot.text.layouts.headlines import SHORT_NAME
from bot.text.markup import bold, channel_link, mention, relative_time, small
from bot.text.message import Button, Message, Ping, Tone
from bot.text.messages.buttons import buttons_for, confirmation
from bot.text.names import among
from bot.text.reader import Reader
from bot.text.words import named, rules_in_force


def board_message(reader: Reader, board: Board) -> Message:
    tournament, board = board.tournament, _told_apart(board)
    if tournament.stage is Stage.CANCELLED:
        return Message(reader.say("The tournament is cancelled. No prize is paid."))
    if tournament.stage is Stage.ERASED:
        return Message(
            reader.say("This tournament was deleted with the rest of the server's data.")
        )
    if tournament.stage is Stage.CLOSED:
        lines = [*_result(reader, board), *_standings(reader, board), *_the_next(reader, board)]
        if not board.pinged:
            return Message("\n".join(lines))
        line = reader.say("Well played, {who}!", who=reader.listed(map(mention, board.pinged)))
        return Message("\n".join([*lines, line]), ping=Ping(board.pinged, line))
    actions = [Action.ENTER, Action.STANDINGS]
    if board.all_have_finished:
        actions.append(Action.FINISH_TOURNAMENT)
    offers = tuple(TournamentPress(each, tournament.id) for each in actions)
    lines = [*_terms(reader, tournament), *_standings(reader, board), *_the_next(reader, board)]
    return Message("\n".join(lines), buttons_for(reader, offers))


def _the_next(reader: Reader, board: Board) -> Iterator[str]:
    if board.next_at:
        yield reader.say("The next one opens here {when}.", when=relative_time(board.next_at))
    elif board.tournament.unentered >= MOST_UNENTERED:
        yield reader.say(
            "Nobody has entered the last three, so it stops repeating. A manager can set it up "
            "again with `/tournament start`."
        )


def notice_message(reader: Reader, tournament: Tournament, notice: Notice) -> Message:
    when = relative_time(tournament.ends_at)
    if notice.more_time:
        line = reader.say(
            "The bot was down or had to call off a hand, so the tournament now ends {when}. "
            "Press **Enter** to play the hands that you have left.",
            when=when,
        )
    else:
        line = reader.say(
            "The tournament ends {when}. Press **Enter** to play the hands that you have left.",
            when=when,
        )
    content = " ".join([line, *map(mention, notice.pinged)])
    enter = buttons_for(reader, (TournamentPress(Action.ENTER, tournament.id),))
    return Message(content, enter, ping=Ping(notice.pinged, content))


def finishing_message(reader: Reader, _: None) -> Message:
    return Message(reader.say("The tournament is over, and its result follows in a moment."))


def cancel_question(reader: Reader, board: Board) -> Message:
    tournament, channel = board.tournament, channel_link(board.tournament.channel_id)
    if tournament.stage is not Stage.OPEN:
        line = reader.say("The tournament in {channel} will not open again.", channel=channel)
        last = TournamentPress(Action.LAST_TOURNAMENT, tournament.id)
        return confirmation(reader, [line], last, Tone.DANGER)
    lines = [reader.say("The tournament in {channel} will end with no winner.", channel=channel)]
    if board.entrants:
        lines.append(
            reader.count(
                "The hands of {n} player will count for nothing.",
                "The hands of {n} players will count for nothing.",
                board.entrants,
            )
        )
    if tournament.prize:
        chips = reader.chips(tournament.prize)
        lines.append(reader.say("Its prize, {chips}, will not be paid.", chips=chips))
    others: tuple[Button, ...] = ()
    if tournament.repeat_days:
        lines.append(reader.say("It will stop repeating. You can also let this one finish first."))
        others = buttons_for(reader, (TournamentPress(Action.LAST_TOURNAMENT, tournament.id),))
    cancel = TournamentPress(Action.CANCEL_TOURNAMENT, tournament.id)
    question = confirmation(reader, lines, cancel, Tone.DANGER)
    return replace(question, buttons=question.buttons + others)


def cancelled_message(reader: Reader, board: Board) -> Message:
    if board.tournament.stage is Stage.CANCELLED:
        return board_message(reader, board)
    return Message(reader.say("This tournament is the last. It will not open again."))


def _told_apart(board: Board) -> Board:
    apart = among([*board.winners[:WINNERS_NAMED], *board.top, *filter(None, [board.own])])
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
    for winner in board.winners[:WINNERS_NAMED]:
        who = named(reader, winner, SHORT_NAME)
        if winner.won:
            won = reader.say("{who} wins {chips}", who=who, chips=reader.chips(winner.won))
        else:
            won = reader.say("{who} wins", who=who)
        yield bold(f"🏆 {won}")
    if more := len(board.winners[WINNERS_NAMED:]):
        yield reader.count("{n} more player also wins.", "{n} more players also win.", more)
    if new := [each for each in board.winners[:WINNERS_NAMED] if each.user_id in board.first_wins]:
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
    tournament, entry = progress.tournament, progress.entry
    when, is_open = relative_time(tournament.ends_at), tournament.stage is Stage.OPEN
    if progress.break_ends_at:
        ends = relative_time(progress.break_ends_at)
        yield reader.say("Your break from betting ends {when}.", when=ends)
    is_out = entry.played < tournament.hands and entry.stack < MIN_BET
    if entry.played >= tournament.hands:
        yield reader.say("You have played all your hands.")
    elif is_out:
        yield reader.say("You have too few chips left for another hand.")
    if is_open and progress.place == 1:
        if not is_out:  # They may be the only entrant, but they cannot win.
            yield reader.say("You are in the lead.")
    elif is_open and progress.place:
        yield reader.say(
            "You are in place **{place}**. The leader has {stack}.",
            place=progress.place,
            stack=progress.leading_stack,
        )
    if progress.offers:
        yield small(reader.say("To bet another amount, give `/tournament play` a `bet`."))
    if not is_open:
        yield reader.say("The tournament is over.")
    elif tournament.has_a_hand_for(entry):
        yield small(reader.say("The tournament ends {when}", when=when))
    else:
        channel = channel_link(tournament.channel_id)
        yield reader.say("The result is posted in {channel} {when}.", channel=channel, when=when)
