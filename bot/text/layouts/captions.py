"""The lines around a round that every layout has."""

from collections.abc import Iterator

from bot.engine import Move
from bot.model.rounds import RoundView, ShowReason
from bot.text.markup import countdown, small
from bot.text.reader import Reader
from bot.text.words import GAME_NAMES, member, rules_in_force


def why_shown(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.reason is ShowReason.RESUMED:
        yield reader.say("This round is still open, so here it is again.")
    elif view.reason is ShowReason.DEALT_BEFORE:
        yield reader.say("That **Play again** had been pressed already, and dealt this round.")


def status(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.moves and view.moves[-1].timed_out:
        yield _timeout(reader, view)
    if view.multiplayer and view.mover:
        yield your_turn(reader, view.mover.user_id)
    if view.scene.dealer is None and view.scene.over and view.bet:
        yield _duel_payout(reader, view)


def your_turn(reader: Reader, user_id: int) -> str:
    return reader.say("{who}, it is your turn.", who=member(reader, user_id))


def _timeout(reader: Reader, view: RoundView) -> str:
    stood = view.moves[-1].move is Move.STAND
    if not view.multiplayer:
        if stood:
            return reader.say("Time ran out, so the hand stood.")
        return reader.say("Time ran out, so insurance was declined.")
    who = member(reader, view.seats[view.scenes[-2].turn or 0].user_id)
    if stood:
        return reader.say("Time ran out for {who}, so the hand stood.", who=who)
    return reader.say("Time ran out for {who}, so insurance was declined.", who=who)


def _duel_payout(reader: Reader, view: RoundView) -> str:
    for seat, shown in zip(view.seats, view.scene.seats, strict=True):
        if shown.result and shown.result.net > 0:
            who = member(reader, seat.user_id)
            return reader.count(
                "{who} wins {n} chip.", "{who} wins {n} chips.", shown.result.net, who=who
            )
    return reader.say("The stakes are returned.")


def footer(reader: Reader, view: RoundView, *, brief: bool = False) -> str:
    game = reader.say(GAME_NAMES[view.rules.game])
    parts = [game if brief else rules_in_force(reader, view.rules)]
    if view.deadline and view.scenes:
        parts.append(reader.say("time runs out {when}", when=countdown(view.deadline)))
    elif view.deadline:
        parts.append(reader.say("lapses {when}", when=countdown(view.deadline)))
    return small(" · ".join([*parts, reader.say("round `{id}`", id=str(view.id))]))
