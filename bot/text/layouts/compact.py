"""A round for a phone: a short line for each hand, and no code block."""

from collections.abc import Iterator

from bot.engine.cards import TWENTY_ONE
from bot.engine.game import Verdict
from bot.model.rounds import RoundView
from bot.model.scene import HandScene, Scene, SeatScene
from bot.text.layouts import captions
from bot.text.layouts.headlines import MARKS, SHORTEST_NAME, headlines
from bot.text.markup import bold
from bot.text.reader import Reader
from bot.text.words import named

# As emoji, clubs and spades vanish on a dark theme. Discord leaves a sign in code as text, in the
# theme's own colour, and U+FE0E asks the same of the phone's font.
_AS_TEXT = "\ufe0e"
_SUITS = {"C": "♣", "H": "♥", "D": "♦", "S": "♠"}
_DEALER, _IN_PLAY, _WAITING = "🎩", "👉", "▫️"
_SPECIAL_MARKS = {Verdict.BLACKJACK: "⭐", Verdict.BUST: "💥", Verdict.SURRENDER: "🏳️"}


def versions(reader: Reader, view: RoundView) -> Iterator[str]:
    """Ever shorter ways to show the round. None of them loses a card or a result."""
    at_table = view.multiplayer and view.scene.dealer is not None
    above = [*([] if at_table else headlines(reader, view)), *captions.why_shown(reader, view)]
    hands = list(_hand_lines(reader, view))
    status = [*captions.own_chips(reader, view), *captions.status(reader, view)]
    yield "\n".join([*above, *hands, *status, *captions.footer(reader, view)])
    # Only a crowded table gets this far.
    yield "\n".join([*hands, *status]).replace(_AS_TEXT, "")


def lone_hand(reader: Reader, scene: Scene) -> Iterator[str]:
    """For a position with no round behind it."""
    if scene.dealer:
        yield _dealer_line(reader, scene.dealer)
    you = reader.say("You")
    yield f"{_IN_PLAY} {you} {_cards(reader, scene.seats[0].hands[0])}"


def _dealer_line(reader: Reader, dealer: HandScene) -> str:
    who = reader.say("Dealer")
    return f"{_DEALER} {who} {_cards(reader, dealer)}"


def _hand_lines(reader: Reader, view: RoundView) -> Iterator[str]:
    if dealer := view.scene.dealer:
        yield _dealer_line(reader, dealer)
    for seat, shown in zip(view.seats, view.scene.seats, strict=True):
        who = reader.say("Channel")
        if not view.anyone_may_move:
            who = named(reader, seat, SHORTEST_NAME)
        chips = _chips(reader, shown) if view.multiplayer and dealer else ""
        if len(shown.hands) == 1:
            [hand] = shown.hands
            # Insurance can turn a hand's result round, and the mark must agree with the chips.
            mark = MARKS[shown.result.outcome] if shown.insured and shown.result else _mark(hand)
            yield f"{mark} {who} {_cards(reader, hand, words=not chips)}{chips}"
        else:
            yield f"{MARKS[shown.result.outcome] if shown.result else _WAITING} {who}{chips}"
            yield from (f"\u2003{_mark(hand)} {_cards(reader, hand)}" for hand in shown.hands)


def _mark(hand: HandScene) -> str:
    if hand.verdict is None or hand.outcome is None:
        return _IN_PLAY if hand.in_play else "💥" if hand.bust else _WAITING
    return _SPECIAL_MARKS.get(hand.verdict, MARKS[hand.outcome])


def _cards(reader: Reader, hand: HandScene, *, words: bool = True) -> str:
    """Without `words`, the mark alone says that it is bust or a blackjack."""
    cards = [f"{rank}{_SUITS[suit]}{_AS_TEXT}" for rank, suit in hand.cards]
    total = bold(str(hand.total))
    if words and hand.bust:
        total = reader.say("{total} bust", total=total)
    elif hand.verdict is Verdict.BLACKJACK:
        total = reader.say("{total} blackjack", total=total) if words else total
    elif hand.soft and hand.total < TWENTY_ONE and not hand.face_down:
        total = reader.say("soft {total}", total=total)
    doubled = " \u00d72" if hand.doubled and words else ""
    return f"`{' '.join([*cards, '??'] if hand.face_down else cards)}` {total}{doubled}"


def _chips(reader: Reader, seat: SeatScene) -> str:
    if not seat.bet:
        return ""
    if seat.result is None:
        return f" · {reader.number(seat.on_hands)}"
    return f" · {bold(reader.signed(seat.result.net))}"
