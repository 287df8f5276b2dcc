"""Which tags a hand and a seat bear."""

from bot.engine.game import Verdict
from bot.model.scene import HandScene, SeatScene
from bot.text.pictures import marks
from bot.text.pictures.lettering import TIMES, grouped, signed
from bot.text.pictures.palette import BLACK, BLUE, GOLD, GREY, MINT, PINK, RED, WHITE
from bot.text.pictures.tags import Tag, Tags

_PLAIN = Tag(None, "", WHITE, BLACK)
_IN_PLAY = Tag(marks.pointer, "", BLACK, GOLD)
_WON = Tag(marks.tick, "", BLACK, MINT)
_LOST = Tag(marks.cross, "", WHITE, RED)
_VERDICTS = {
    Verdict.BLACKJACK: Tag(marks.star, "", BLACK, GOLD),
    Verdict.WIN: _WON,
    Verdict.DEALER_BUST: _WON,
    Verdict.DRAW: Tag(marks.equals, "", BLACK, GREY),
    Verdict.LOSS: _LOST,
    Verdict.DEALER_BLACKJACK: _LOST,
    Verdict.BUST: Tag(marks.burst, "", WHITE, RED),
    Verdict.SURRENDER: Tag(marks.flag, "", WHITE, RED),
}
_DOUBLED = Tag(None, f"{TIMES}2", WHITE, BLUE)
_INSURED = Tag(marks.shield, "", WHITE)


def hand_tags(hand: HandScene) -> Tags:
    if hand.verdict:
        look = _VERDICTS[hand.verdict]
    elif hand.bust:
        look = _VERDICTS[Verdict.BUST]
    else:
        look = _IN_PLAY if hand.in_play else _PLAIN
    text = f"{hand.total - 10}/{hand.total}" if hand.soft and hand.in_play else str(hand.total)
    total = Tag(look.mark, text, look.ink, look.plate)
    return (total, _DOUBLED) if hand.doubled else (total,)


def dealer_tags(hand: HandScene, blackjack: bool) -> Tags:
    """Never green, gold or red, which a player would take for their own result."""
    mark = marks.star if blackjack else marks.burst if hand.bust else None
    return (_PLAIN._replace(mark=mark, text=str(hand.total)),)


def seat_tags(seat: SeatScene, number: int | None, in_turn: bool) -> Tags:
    numbered = (Tag(None, str(number), BLACK, GOLD if in_turn else WHITE),) if number else ()
    return (*numbered, _INSURED) if seat.insured else numbered


def chip_tags(seat: SeatScene, *, brief: bool) -> Tags:
    """The stake, and at the end the net. In brief, the net takes the stake's place."""
    if not seat.bet:
        return ()
    if seat.result is None:
        return (Tag(marks.chip, grouped(seat.stake), WHITE),)
    net = seat.result.net
    ink = MINT if net > 0 else PINK if net < 0 else WHITE
    if brief:
        return (Tag(marks.chip, signed(net), ink),)
    return (Tag(marks.chip, grouped(seat.stake), WHITE), Tag(None, signed(net), ink, BLACK))
