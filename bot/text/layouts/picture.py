"""A round as a picture, with the few words that a picture cannot hold."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.engine import Card
from bot.model.languages import translatable
from bot.model.rounds import RoundView
from bot.model.scene import HandScene, Scene
from bot.text.layouts import captions
from bot.text.layouts.headlines import SHORT_NAME, headlines
from bot.text.message import MAX_ALT_LENGTH, Picture
from bot.text.reader import Reader
from bot.text.words import OUTCOME_NAMES, hand_total, named

_RANKS = {
    "A": translatable("ace"),
    "J": translatable("jack"),
    "Q": translatable("queen"),
    "K": translatable("king"),
}
_SUITS = {
    "C": translatable("{rank} of clubs"),
    "H": translatable("{rank} of hearts"),
    "D": translatable("{rank} of diamonds"),
    "S": translatable("{rank} of spades"),
}


def caption(reader: Reader, view: RoundView) -> str:
    above = headlines(reader, view)
    if view.multiplayer and (view.scene.dealer is None or not above):
        above.append(_seat_numbers(reader, view))
    elif view.anyone_may_move and not above:
        above.append(reader.say("The channel's round"))
    elif not above:
        above.append(reader.say("{who}'s round", who=named(reader, view.seats[0], SHORT_NAME)))
    lines = [*above, *captions.why_shown(reader, view), *captions.own_chips(reader, view)]
    return "\n".join([*lines, *captions.status(reader, view), *captions.footer(reader, view)])


def _seat_numbers(reader: Reader, view: RoundView) -> str:
    """A seat is never parted from its number at the end of a line."""
    return " · ".join(
        f"**{number}**\u00a0{named(reader, seat, SHORT_NAME)}"
        for number, seat in enumerate(view.seats, start=1)
    )


def of(reader: Reader, scene: Scene, stand_in: str, *, numbered: bool) -> Picture:
    return Picture(partial(_draw, scene, numbered), _alt_text(reader, scene, numbered), stand_in)


def _draw(scene: Scene, numbered: bool) -> bytes:
    from bot.text.pictures.table import draw_table  # Pillow is loaded at the first picture.

    return draw_table(scene, numbered=numbered)


def _alt_text(reader: Reader, scene: Scene, numbered: bool) -> str:
    """Every card that is face up: in words, or at a crowded table by its initials."""
    describe = partial(_describe, reader, scene, numbered)
    in_words = describe(partial(_in_words, reader))
    if len(in_words) <= MAX_ALT_LENGTH:
        return in_words
    briefly = describe(partial(_in_initials, reader))
    return briefly if len(briefly) <= MAX_ALT_LENGTH else describe(_cards_alone)


def _describe(
    reader: Reader, scene: Scene, numbered: bool, describe: Callable[[HandScene], str]
) -> str:
    dealer = scene.dealer
    who = reader.say("Dealer")
    parts = [f"{who}: {describe(dealer)}."] if dealer else []
    for number, seat in enumerate(scene.seats, start=1):
        if not numbered:
            who = reader.say("Player")
        elif dealer:
            who = reader.say("Seat {number}", number=number)
        else:
            who = reader.say("Player {number}", number=number)
        hands = "; ".join(map(describe, seat.hands)) or reader.say("no cards yet")
        if seat.insured and describe is not _cards_alone:
            hands += "; " + reader.say("insured")
        parts.append(f"{who}: {hands}.")
    return " ".join(parts)


def _in_words(reader: Reader, hand: HandScene) -> str:
    def name(card: Card) -> str:
        rank = reader.say(_RANKS[card.rank]) if card.rank in _RANKS else card.rank
        return reader.say(_SUITS[card.suit], rank=rank)

    cards = [name(card) for card in hand.cards]
    if hand.face_down:
        cards.append(reader.say("one card face down"))
    return f"{reader.listed(cards)} ({reader.listed(_facts(reader, hand))})"


def _facts(reader: Reader, hand: HandScene) -> Iterator[str]:
    yield hand_total(reader, hand)
    if hand.doubled:
        yield reader.say("doubled")
    if hand.in_play:
        yield reader.say("in play")
    if hand.outcome:
        yield reader.say(OUTCOME_NAMES[hand.outcome])


def _in_initials(reader: Reader, hand: HandScene) -> str:
    return f"{_cards_alone(hand)} ({reader.listed(_facts(reader, hand))})"


def _cards_alone(hand: HandScene) -> str:
    return " ".join(map(str, hand.cards)) + (" ??" if hand.face_down else "")
