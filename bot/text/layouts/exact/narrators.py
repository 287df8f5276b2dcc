"""Which words go with which game."""

from bot.engine import GameName
from bot.text.layouts.exact.casino import CasinoNarrator
from bot.text.layouts.exact.classic import ClassicNarrator
from bot.text.layouts.exact.duel import DuelNarrator
from bot.text.layouts.exact.frames import Narrator

NARRATORS: dict[GameName, Narrator] = {
    GameName.CLASSIC: ClassicNarrator(),
    GameName.DUEL: DuelNarrator(),
    GameName.CASINO: CasinoNarrator(),
}
