"""The lines that a table, a match or a tournament adds to the round in view."""

from collections.abc import Iterator

from bot.engine import Outcome
from bot.model.rounds import RoundView, Score, Status
from bot.text.layouts.headlines import MARKS, SHORT_NAME
from bot.text.markup import bold, relative_time, small
from bot.text.messages import tables, tournaments
from bot.text.reader import Reader
from bot.text.words import named, rules_in_force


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
    elif view.score is None:
        yield from tables.below(reader, view)
    if view.previous and view.deadline:
        if view.previous.rules != view.rules:
            rules = rules_in_force(reader, view.rules)
            yield small(reader.say("From now on, {rules}", rules=rules))
        yield small(reader.say("Expires {when}", when=relative_time(view.deadline)))
