"""How the bot plays a duel. It is given a position, so it sees no card that its rival cannot."""

from bot.engine.cards import TWENTY_ONE, Aces
from bot.engine.game import Move, Position, total_of

# The least total to stand on, hard and soft. They are those that the exact odds give.
_PLAYING_FIRST = (16, 18)
_ON_A_TIE = {Aces.ELEVEN: (14, 14), Aces.BEST: (15, 19)}


def choose(position: Position) -> Move:
    aces = position.rules.aces
    total = total_of(position.hand, aces)
    is_soft = aces is Aces.BEST and total != sum(position.hand)
    rival = total_of(position.against, aces)
    if not position.against:
        stands_on = _PLAYING_FIRST[is_soft]
    elif rival == total:
        stands_on = _ON_A_TIE[aces][is_soft]
    else:
        stands_on = 0 if rival > TWENTY_ONE else rival
    return Move.STAND if total >= stands_on else Move.HIT
