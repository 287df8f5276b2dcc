"""The lines around a round that every layout has."""

from collections.abc import Iterator

from bot.engine import Move
from bot.model.rounds import RoundView, ShowReason
from bot.text.achievements import announcement
from bot.text.layouts.headlines import SHORT_NAME
from bot.text.markup import relative_time, small
from bot.text.reader import Reader
from bot.text.words import GAME_NAMES, member, more_chips, named, rules_in_force


def why_shown(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.reason is ShowReason.RESUMED:
        yield reader.say("This round is still open, so here it is again.")
    elif view.reason is ShowReason.IN_THE_WAY:
        yield reader.say(
            "This round is still open here, so no new one was dealt and no new bet was placed. "
            "Finish or leave it first."
        )
    elif view.reason is ShowReason.DOUBLE_TAP:
        yield reader.say("That looked like a double tap, so no move was made for this hand.")
    elif view.reason is ShowReason.DEALT_BEFORE:
        yield reader.say("That button was already pressed, and it dealt this round.")


def status(reader: Reader, view: RoundView) -> Iterator[str]:
    yield from _timeouts(reader, view)
    if view.moves and view.moves[-1].cut_short:
        yield reader.say("The round was ended early.")
    if view.multiplayer and view.mover and view.reason is not ShowReason.RETIRED:
        yield your_turn(reader, view.mover.user_id)
    drawn = all(seat.result and not seat.result.net for seat in view.scene.seats)
    if view.scene.dealer is None and view.scene.seats[0].bet and drawn:
        yield reader.say("All bets are returned.")
    yield from _insurance(reader, view)
    yield from _wallets(reader, view)
    for seat in view.seats:
        if seat.earned:
            yield from announcement(
                reader, seat.earned, None if view.owner_id else named(reader, seat)
            )
    if view.welcomes:
        yield reader.say("`/blackjack` plays real blackjack, with card pictures.")


def _insurance(reader: Reader, view: RoundView) -> Iterator[str]:
    scene = view.scene
    if scene.asks_insurance and (bet := scene.seats[scene.turn or 0].bet):
        yield reader.say("Insure for {chips}?", chips=reader.chips(bet // 2))
    if scene.asks_insurance or scene.over or not any(seat.insured for seat in scene.seats):
        return
    if view.multiplayer or not scene.seats[0].bet:
        yield reader.say("The dealer has no blackjack, so insurance is lost.")
    else:
        yield reader.say(
            "The dealer has no blackjack, so your insurance of {chips} is lost.",
            chips=reader.chips(scene.seats[0].bet // 2),
        )


def _wallets(reader: Reader, view: RoundView) -> Iterator[str]:
    if view.gift and view.gift.streak:
        yield reader.count("+{n} daily chip", "+{n} daily chips", view.gift.amount)
    elif view.gift:
        yield reader.count(
            "+{n} comeback chip, because you ran out",
            "+{n} comeback chips, because you ran out",
            view.gift.amount,
        )
    # A code block has the balance that the round left, and the other layouts have none.
    balance = view.balance_now
    if balance is not None and (reader.narrow or not view.bet):
        yield reader.say("Balance: {chips}", chips=reader.chips(balance))
    elif balance is not None and balance != view.seats[0].balance:
        yield reader.say("You now have {chips}.", chips=reader.chips(balance))
    for index, coming in view.out_of_chips:
        who = "" if view.owner_id else f"{named(reader, view.seats[index], SHORT_NAME)}: "
        yield who + more_chips(reader, coming)


def own_chips(reader: Reader, view: RoundView) -> Iterator[str]:
    """For the layouts that have no line for it in a code block."""
    seat = view.scene.seats[view.scene.turn or 0]
    if view.scene.asks_insurance and not seat.bet:
        yield reader.say("Take insurance?")
    if view.anyone_may_move and not view.scene.over and view.reason is not ShowReason.RETIRED:
        yield reader.say("Anyone here can make the next move.")
    if not seat.bet or (view.multiplayer and view.scene.dealer):
        return
    if view.scene.dealer is None:
        if not view.scene.over:
            yield reader.count("{n} chip each", "{n} chips each", seat.bet)
    elif not view.scene.over:
        yield reader.count("Bet: {n} chip", "Bet: {n} chips", seat.on_hands)
    else:
        if seat.insured and view.scene.dealer_blackjack:
            yield reader.say("Insurance pays.")
        elif seat.insured:
            yield reader.say("Insurance is lost.")
        if view.private:
            yield reader.say("Stack: {chips}", chips=reader.chips(view.seats[0].balance or 0))


def your_turn(reader: Reader, user_id: int) -> str:
    return reader.say("{who}, it is your turn.", who=member(reader, user_id))


def _timeouts(reader: Reader, view: RoundView) -> Iterator[str]:
    """Whoever has timed out was away, so their line stays for the rest of the round."""
    last_missed = {
        before.turn or 0: made.move
        for before, made in zip(view.scenes, view.moves, strict=False)
        if made.timed_out
    }
    for index, move in last_missed.items():
        who, stood = named(reader, view.seats[index]), move is Move.STAND
        if view.multiplayer and stood:
            yield reader.say("Time ran out for {who}, so the hand stood.", who=who)
        elif view.multiplayer:
            yield reader.say("Time ran out for {who}, so insurance was declined.", who=who)
        elif stood:
            yield reader.say("Time ran out, so the hand stood.")
        else:
            yield reader.say("Time ran out, so insurance was declined.")


def footer(reader: Reader, view: RoundView, *, no_rules: bool = False) -> list[str]:
    """The rules, and then the time that is left."""
    if no_rules:
        rules = reader.say(GAME_NAMES[view.rules.game])
    else:
        rules = rules_in_force(reader, view.rules, brief=bool(view.scenes))
    if view.deadline is None:
        # What comes next needs the room, and the rules were in view all along.
        return [] if reader.narrow and view.multiplayer else [small(rules)]
    if view.scenes:
        rest = reader.say("Time runs out {when}", when=relative_time(view.deadline))
    else:
        rest = reader.say("Expires {when}", when=relative_time(view.deadline))
    return [small(rules), small(rest)] if reader.narrow else [small(f"{rules} · {rest}")]
