"""The lines that a table, a match or a tournament adds to the round in view."""

from collections.abc import Iterable, Iterator

from bot.engine import Outcome
from bot.model.buttons import Action, BetOffer
from bot.model.languages import translatable
from bot.model.rounds import Plan, RoundView, Score, SeatLoss, Sitter, Status, Unseated
from bot.text.layouts.headlines import MARKS, SHORT_NAME, SHORTEST_NAME
from bot.text.markup import bold, mention, relative_time, small
from bot.text.message import Message, Ping
from bot.text.messages import tournaments
from bot.text.messages.buttons import buttons_for
from bot.text.messages.lobbies import table_ended
from bot.text.reader import Reader
from bot.text.words import named, rules_in_force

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


def above(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.entrant:
        yield tournaments.heading(reader, view.entrant)
    if view.score is None:
        return
    names = [named(reader, seat, SHORT_NAME) for seat in view.seats]
    if view.status in (Status.FINISHED, Status.LAPSED, Status.CLOSED):
        yield from _match_result(reader, view, view.score, names)
        return
    # The seats change with each hand, and the names stay as they sat in the first.
    left = view.score.played % 2
    yield reader.say(
        "Match: {first} **{ahead}** : **{behind}** {second}",
        first=names[left],
        ahead=view.score.wins[left],
        behind=view.score.wins[1 - left],
        second=names[1 - left],
    )
    hand = view.score.played + bool(view.scenes)
    facts = [reader.say("Hand {hand} of {hands}", hand=hand, hands=view.score.hands)]
    if view.bet:
        facts.append(reader.count("{n} chip each", "{n} chips each", view.bet))
    yield small(" · ".join(facts))


def _match_result(reader: Reader, view: RoundView, score: Score, names: list[str]) -> Iterator[str]:
    behind, ahead = sorted(score.wins)
    if score.leader is None:
        tied = reader.say("The match is tied, {wins} : {wins}", wins=ahead)
        yield bold(f"{MARKS[Outcome.DRAW]} {tied}")
        if view.bet:
            yield reader.say("All bets are returned.")
    else:
        who = names[score.leader]
        won = reader.say("{who} wins {ahead} : {behind}", who=who, ahead=ahead, behind=behind)
        yield bold(f"🏆 {won}")
        if view.bet:
            yield bold(reader.say("{who} takes {chips}", who=who, chips=reader.chips(view.bet)))
    if view.status is Status.LAPSED:
        yield reader.say("Nobody played on, so the match ended at this score.")
    elif view.status is Status.CLOSED:
        yield reader.say("The match was closed early, so it ended at this score.")
    yield small(reader.say("The last hand:"))


def below(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.entrant and view.status is Status.FINISHED:
        yield from tournaments.what_next(reader, view.entrant)
    elif view.status is Status.PLAYING and view.sitters:
        yield from _during_a_table_round(reader, view)
    elif view.previous and view.deadline:
        yield from _before_the_next(reader, view, view.deadline)
    elif view.previous and view.score is None:
        yield table_ended(reader, view)


def _during_a_table_round(reader: Reader, view: RoundView) -> Iterator[str]:
    bets = {seat.user_id: seat.bet for seat in view.seats}
    queued = [each for each in view.sitters if each.plan is Plan.QUEUED]
    changed = [each for each in view.sitters if bets.get(each.user_id, each.bet) != each.bet]
    if queued or changed:
        news = dict.fromkeys([*queued, *changed])
        yield reader.say("Next deal: {who}", who=_with_bets(reader, news))
    if leaving := [each for each in view.sitters if each.plan is Plan.LEAVE]:
        yield reader.say("Leaving: {who}", who=_with_bets(reader, leaving))
    if out := [each for each in view.sitters if each.user_id not in bets and each not in queued]:
        yield small(reader.say("Sitting out: {who}", who=_with_bets(reader, out)))


def _before_the_next(reader: Reader, view: RoundView, deadline: float) -> Iterator[str]:
    if view.score is None:
        in_ids = {seat.user_id for seat in view.seats}
        if are_in := [each for each in view.sitters if each.user_id in in_ids]:
            yield small(reader.say("**In:** {who}", who=_with_bets(reader, are_in)))
        if are_out := [each for each in view.sitters if each.user_id not in in_ids]:
            yield small(reader.say("Not in yet: {who}", who=_with_bets(reader, are_out)))
    if view.previous and view.previous.rules != view.rules:
        yield small(reader.say("From now on, {rules}", rules=rules_in_force(reader, view.rules)))
    yield small(reader.say("Expires {when}", when=relative_time(deadline)))


def _with_bets(reader: Reader, sitters: Iterable[Sitter]) -> str:
    """Nobody is parted from their bet at the end of a line. An arrow marks Stay in."""
    return reader.listed(
        named(reader, each, SHORTEST_NAME if reader.narrow else None)
        + (f"\u00a0{reader.number(each.bet)}" if each.bet else "")
        + ("\u00a0↻" if each.plan is Plan.STAY else "")
        for each in sitters
    )


def moved(reader: Reader, view: RoundView) -> Iterator[str]:
    yield reader.say("The table has moved to a newer message. `/table` posts it again.")
    if view.sitters:
        yield small(reader.say("Seated: {who}", who=_with_bets(reader, view.sitters)))


def unseated_message(reader: Reader, table: RoundView, unseated: Unseated) -> Message:
    sitter = unseated.sitter
    line = reader.say(_SEAT_LOSSES[unseated.why], who=mention(sitter.user_id))
    buttons = buttons_for(reader, (BetOffer(Action.JOIN_FOR, table.id, sitter.bet),))
    return Message(line, buttons, ping=Ping((sitter.user_id,), line) if unseated.pinged else None)
