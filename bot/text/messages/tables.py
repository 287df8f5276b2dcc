"""What a table says of its seats: before, during and between its rounds, and at its close."""

from collections.abc import Iterable, Iterator

from bot.engine import Move
from bot.engine.casino import MAX_SEATS
from bot.model.buttons import Action, BetOffer
from bot.model.languages import translatable
from bot.model.rounds import RoundView, Status
from bot.model.seating import SeatLoss, Sitter, State, Unseated
from bot.text.layouts.headlines import SHORT_NAME, SHORTEST_NAME
from bot.text.markup import bold, mention, small
from bot.text.message import Button, Message, Ping
from bot.text.messages.buttons import buttons_for
from bot.text.names import Named
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES, PLAY_MONEY, named

MOST_IN_THE_RESULT = 12
_SEAT_LOSSES = {
    SeatLoss.TIMED_OUT: translatable(
        "{who}, your time ran out, so you lost your seat at the table."
    ),
    SeatLoss.SAT_OUT: translatable(
        "{who}, you sat out two rounds, so you lost your seat at the table."
    ),
    SeatLoss.NOT_DEALT: translatable(
        "{who}, you could not be dealt in at the table. Join again to see why."
    ),
}


def in_rows(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
    """Deal now comes and goes at the end of a short row, so nothing moves under a double tap."""
    if not any(each.press.action is Action.JOIN_NEXT for each in buttons):
        return buttons
    first = (Action.JOIN_NEXT, Action.STAY_IN, Action.DEAL_NOW)
    return tuple(each._replace(row=0 if each.press.action in first else 1) for each in buttons)


def opening(reader: Reader, view: RoundView) -> Iterator[str]:
    yield reader.say(
        "**The table is open**: {taken} of {seats} seats", taken=len(view.sitters), seats=MAX_SEATS
    )
    for number, sitter in enumerate(view.sitters, start=1):
        who = reader.say("Seat {number}: {who}", number=number, who=named(reader, sitter))
        bet = reader.chips(sitter.bet) if sitter.bet else reader.say("no bet")
        yield f"{who}, {bet}{' ↻' if sitter.state is State.STAYING else ''}"
    if out := [each for each in view.sitters if not each.state.is_in]:
        yield reader.say("Not in yet: {who}", who=_with_bets(reader, out))
    if view.bets_on_offer:
        yield reader.say("Choose a bet below to take a seat, or to change yours.")
    elif not view.bet:
        yield reader.say("Press **Join** to take a seat with no bet.")
    yield reader.say("Any player can press **Start**.")
    yield reader.say("**Stay in** (↻) deals you into every round.")
    if any(seat.bet for seat in view.seats):
        yield small(reader.say(PLAY_MONEY))


def below(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.status is Status.PLAYING and view.sitters:
        yield from _during_a_round(reader, view)
    elif view.previous and view.deadline:
        yield from _between_rounds(reader, view)
    elif view.previous or view.sitters:
        yield ended(reader, view)
        yield from _result(reader, view.sitters)


def _during_a_round(reader: Reader, view: RoundView) -> Iterator[str]:
    if ready := [
        f"{_short(reader, seat)}\u00a0({reader.say(MOVE_NAMES[Move(seat.ahead)])})"
        for seat in view.seats
        if seat.ahead
    ]:
        yield reader.say("Ready: {who}", who=reader.listed(ready))
    elif view.step == 0 and view.scene.turn != len(view.seats) - 1:
        yield small(reader.say("You can choose your move before your turn."))
    bets = {seat.user_id: seat.bet for seat in view.seats}
    if news := [
        each
        for each in view.sitters
        if each.state is State.QUEUED
        or (each.state.is_in and bets.get(each.user_id, each.bet) != each.bet)
    ]:
        yield reader.say("Next deal: {who}", who=_with_bets(reader, news))
    if leaving := [each for each in view.sitters if each.state is State.LEAVING]:
        yield reader.say("Leaving: {who}", who=_with_bets(reader, leaving))
    if out := [each for each in view.sitters if each.state in (State.OUT, State.SAT_OUT)]:
        yield small(reader.say("Sitting out: {who}", who=_with_bets(reader, out)))


def _between_rounds(reader: Reader, view: RoundView) -> Iterator[str]:
    yield bold(reader.say("This evening"))
    for sitter in view.sitters:
        mark = "🟢" if sitter.state.is_in else "⏳"
        bet = reader.say("bets {amount}", amount=sitter.bet) if sitter.bet else reader.say("no bet")
        stays = "\u00a0↻" if sitter.state is State.STAYING else ""
        score = _score(reader, sitter, view.sitters)
        yield f"{mark} {named(reader, sitter, SHORTEST_NAME)} {score} · {bet}{stays}"
    if all(each.state.is_in for each in view.sitters):
        yield reader.say("Everyone is in. **Next hand** deals.")
    else:
        yield small(reader.say("⏳ is not in yet. The cards come once everyone is."))


def _score(reader: Reader, sitter: Sitter, company: Iterable[Sitter]) -> str:
    """A table at which nobody bets is won by rounds."""
    if any(each.bet or each.net for each in company):
        return bold(reader.signed(sitter.net))
    return bold(reader.count("{n} win", "{n} wins", sitter.wins))


def _result(reader: Reader, sitters: tuple[Sitter, ...]) -> Iterator[str]:
    sitters = tuple(each._replace(bet=0) for each in sitters)  # It may never have been played.
    for_chips = any(each.net for each in sitters)
    points = {each: each.net if for_chips else each.wins for each in sitters}
    if sitters:
        yield bold(reader.say("The evening's result"))
    for sitter in sorted(sitters, key=lambda each: -points[each])[:MOST_IN_THE_RESULT]:
        place = 1 + sum(other > points[sitter] for other in points.values())
        mark = "🏆" if place == 1 and points[sitter] > min(points.values()) else bold(f"{place}.")
        yield f"{mark} {named(reader, sitter, SHORT_NAME)} {_score(reader, sitter, sitters)}"
    if (more := len(sitters) - MOST_IN_THE_RESULT) > 0:
        yield small(reader.count("and {n} more player", "and {n} more players", more))


def ended(reader: Reader, view: RoundView) -> str:
    if view.status is Status.LAPSED and view.previous is None:
        why = reader.say("The table expired, because nobody pressed **Start**.")
    elif view.status is Status.LAPSED:
        why = reader.say("The table has closed, because nobody played on.")
    elif view.status is Status.CLOSED or any(each.cut_short for each in view.moves):
        why = reader.say("The table was closed.")
    else:
        why = reader.say("The table has closed, because everyone has left.")
    if view.place.everyone_has_commands:
        return " ".join([why, reader.say("`/table` opens another.")])
    return why


def _short(reader: Reader, someone: Named) -> str:
    return named(reader, someone, SHORTEST_NAME if reader.narrow else None)


def _with_bets(reader: Reader, sitters: Iterable[Sitter]) -> str:
    """Nobody is parted from their bet at the end of a line. An arrow marks Stay in."""
    return reader.listed(
        _short(reader, each)
        + (f"\u00a0{reader.number(each.bet)}" if each.bet else "")
        + ("\u00a0↻" if each.state is State.STAYING else "")
        for each in sitters
    )


def moved(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.place.everyone_has_commands:
        yield reader.say("The table has moved to a newer message. `/table` posts it again.")
    else:
        yield reader.say("The table has moved to a newer message.")
    if view.sitters:
        yield small(reader.say("Seated: {who}", who=_with_bets(reader, view.sitters)))


def unseated_message(reader: Reader, table: RoundView, unseated: Unseated) -> Message:
    sitter = unseated.sitter
    line = reader.say(_SEAT_LOSSES[unseated.why], who=mention(sitter.user_id))
    buttons = buttons_for(reader, (BetOffer(Action.JOIN_FOR, table.id, sitter.bet),))
    return Message(line, buttons, ping=Ping((sitter.user_id,), line) if unseated.pinged else None)
