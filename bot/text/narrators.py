"""Which words go with which game."""

from typing import Any

from bot.engine import GameName
from bot.text.casino import CasinoNarrator
from bot.text.classic import ClassicNarrator
from bot.text.duel import DuelNarrator
from bot.text.frames import Narrator

NARRATORS: dict[GameName, Narrator[Any]] = {
    GameName.CLASSIC: ClassicNarrator(),
    GameName.DUEL: DuelNarrator(),
    GameName.CASINO: CasinoNarrator(),
}
