"""A round as one message: the game in a code block, and who, what and until when around it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.engine import Move
from bot.service.round import Kind, Note, Round, Shown
from bot.text.buttons import buttons_for
from bot.text.frames import Seating
from bot.text.lobbies import lobby_lines
from bot.text.message import MAX_LENGTH, Message
from bot.text.narrators import NARRATORS
from bot.text.words import block, chips, countdown, mention, small

_NOTES: dict[Note | None, str] = {
    Note.RESUMED: "This round is still open, so here it is again.",
    Note.DEALT_BEFORE: "That **Play again** had been pressed already, and dealt this round.",
}
_PADDING = re.compile(r" +(?=[ :])")


def round_message(shown: Shown, *, whole: bool) -> Message:
    """With `whole`, the transcript so far in the games that show one; else the latest frame."""
    round_ = shown.round
    note = [_NOTES[shown.note]] if shown.note in _NOTES else []
    if round_.history:
        versions = _longest_first(round_, note, whole)
        content = next(text for text in versions if len(text) <= MAX_LENGTH)
    else:
        content = "\n".join([*note, *lobby_lines(round_)])
    return Message(content, buttons_for(round_), ping=shown.notify)


def turn_message(user_id: int) -> Message:
    return Message(f"{mention(user_id)}, it is your turn.", ping=user_id)


def _longest_first(round_: Round, note: list[str], whole: bool) -> Iterator[str]:
    """Ever shorter ways to show the round. None of them loses a card or a result."""
    narrator = NARRATORS[round_.rules.game]
    seating = Seating(round_.kind is Kind.TABLE, [seat.balance for seat in round_.seats])
    summary = narrator.summary(round_.game)
    above = [*note, _players(round_)]
    below = [*([block(summary)] if summary else []), *_status(round_)]
    footer = _footer(round_, narrator.describe(round_.rules))

    def message(text: str) -> str:
        return "\n".join([*above, block([text]), *below, footer])

    if whole and narrator.shows_history:
        moves = [played.move for played in round_.played]
        passages = narrator.passages(round_.history, moves, seating)
        for oldest in range(len(passages)):
            yield message("".join(passages[oldest:]))
    before = round_.history[-2] if round_.played else None
    frame = narrator.frame(before, round_.game, seating)
    yield message(str(frame))

    # Only a crowded table gets this far.
    text = str(replace(frame, lead_in=()))
    yield message(text)
    footer = _footer(round_, "Casino")
    yield message(text)
    above = []
    yield message(text)
    yield message(_PADDING.sub("", text))


def _players(round_: Round) -> str:
    names = [mention(seat.user_id) for seat in round_.seats]
    match round_.kind:
        case Kind.SOLO:
            stake = f" · {chips(round_.stake(0))} staked" if round_.row.bet else ""
            return f"{names[0]}'s round{stake}"
        case Kind.SHARED:
            return "The channel's round: anyone may move"
        case Kind.DUEL:
            stakes = f" · {chips(round_.row.bet)} each" if round_.row.bet else ""
            return f"Player 1: {names[0]} · Player 2: {names[1]}{stakes}"
        case Kind.TABLE:
            return " · ".join(
                f"Seat {index + 1}: {name}{_staked_at_table(round_, index)}"
                for index, name in enumerate(names)
            )


def _staked_at_table(round_: Round, index: int) -> str:
    """The last frame has a line for each seat's chips, and needs the room."""
    stake = round_.stake(index)
    return f" ({chips(stake)})" if stake and not round_.game.over else ""


def _status(round_: Round) -> Iterator[str]:
    if round_.played and round_.played[-1].timed_out:
        quiet = round_.seats[round_.history[-2].turn or 0]
        whose = f" for {mention(quiet.user_id)}" if round_.multiplayer else ""
        stood = round_.played[-1].move is Move.STAND
        yield f"Time ran out{whose}, so {'the hand stood' if stood else 'insurance was declined'}."
    if round_.multiplayer and not round_.game.over:
        yield f"{mention(round_.mover.user_id)}, it is your turn."
    if round_.kind is Kind.DUEL and round_.game.over and round_.row.bet:
        yield _duel_payout(round_)


def _duel_payout(round_: Round) -> str:
    for index, seat in enumerate(round_.seats):
        if (net := round_.game.result(index).net) > 0:
            return f"{mention(seat.user_id)} wins {chips(net)}."
    return "The stakes are returned."


def _footer(round_: Round, rules: str) -> str:
    deadline = round_.row.deadline
    stands = f" · time runs out {countdown(deadline)}" if deadline else ""
    return small(f"{rules}{stands} · round `{round_.id}`")
