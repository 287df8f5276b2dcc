"""A round as one message: the game in a code block, and who, what and until when around it."""

import re
from collections.abc import Iterator

from bot.engine import GameName
from bot.model.rounds import RoundView
from bot.text.layouts import captions
from bot.text.layouts.exact.casino import CasinoNarrator
from bot.text.layouts.exact.dealer import ClassicNarrator
from bot.text.layouts.exact.duel import DuelNarrator
from bot.text.layouts.exact.frames import Narrator, Seating
from bot.text.layouts.headlines import headlines
from bot.text.markup import block
from bot.text.reader import Reader
from bot.text.words import member, named

_PADDING = re.compile(r" +(?=[ :])")


NARRATORS: dict[GameName, Narrator] = {
    GameName.CLASSIC: ClassicNarrator(),
    GameName.DUEL: DuelNarrator(),
    GameName.CASINO: CasinoNarrator(),
}


def versions(reader: Reader, view: RoundView, *, whole: bool) -> Iterator[str]:
    """Ever shorter ways to show the round. None of them loses a card or a result.

    With `whole`, the transcript so far in the games that show one; else the latest frame.
    """
    narrator = NARRATORS[view.rules.game]
    seating = Seating(view.multiplayer, [seat.balance for seat in view.seats])
    summary = narrator.summary(view.scene)
    above = [*headlines(reader, view), *captions.why_shown(reader, view)]
    if not view.scene.over or view.scene.dealer is None:  # A duel's headline has no seat numbers.
        above.append(_players(reader, view))
    below = [*([block(summary)] if summary else []), *captions.status(reader, view)]
    footer = captions.footer(reader, view)

    def message(text: str) -> str:
        return "\n".join([*above, block([text]), *below, *footer])

    if whole and narrator.shows_history:
        passages = narrator.passages(view.scenes, [each.move for each in view.moves], seating)
        for oldest in range(len(passages)):
            yield message("".join(passages[oldest:]))
    frame = narrator.frame(view.scenes[-2] if view.moves else None, view.scene, seating)
    yield message(str(frame))

    # Only a crowded table gets this far.
    text = str(frame._replace(lead_in=()))
    yield message(text)
    footer = captions.footer(reader, view, no_rules=True)
    yield message(text)
    above = []
    yield message(text)
    below = [captions.your_turn(reader, view.mover.user_id)] if view.mover else []
    yield message(text)
    yield message(_PADDING.sub("", text))


def _players(reader: Reader, view: RoundView) -> str:
    names = [member(reader, seat.user_id) for seat in view.seats]
    if view.anyone_may_move:
        return reader.say("The channel's round: anyone can play")
    if not view.multiplayer:
        parts = [reader.say("{who}'s round", who=names[0])]
        if stake := view.scene.seats[0].on_hands:
            parts.append(reader.count("Bet: {n} chip", "Bet: {n} chips", stake))
    elif view.scene.dealer is None:
        parts = [
            reader.say("Player {number}: {who}", number=number, who=name)
            for number, name in enumerate(names, start=1)
        ]
        if bet := view.scene.seats[0].bet:
            parts.append(reader.count("{n} chip each", "{n} chips each", bet))
    else:
        names = [named(reader, seat) for seat in view.seats]
        parts = [
            reader.say("Seat {number}: {who}", number=number, who=name)
            + (f" ({reader.chips(seat.on_hands)})" if seat.stake else "")
            for number, (name, seat) in enumerate(zip(names, view.scene.seats, strict=True), 1)
        ]
    return " · ".join(parts)
