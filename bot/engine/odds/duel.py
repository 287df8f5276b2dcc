"""Odds in a duel. Player 1 faces a Player 2 who sees every card and plays best."""

import numpy as np

from bot.engine.advice import Advice
from bot.engine.cards import ACE, TWENTY_ONE, Aces
from bot.engine.game import Move, Position, total_of
from bot.engine.odds.hands import BUST, CARDS, POINTS, VALUES, Floats
from bot.engine.odds.player import NOW, Prospects
from bot.engine.odds.rival import Rival, stand_values
from bot.engine.odds.unseen import Unseen


def advise(position: Position) -> Advice:
    aces, unseen = position.rules.aces, Unseen.at(position)
    player = Prospects(position.hand, unseen, aces)
    bust: Floats | float
    if not position.against:
        # Player 2's deal is two hits that cannot be refused. On 21 points any hit would bust.
        rival = Rival((), aces, may_hit=POINTS < TWENTY_ONE, may_stand=CARDS.sum(axis=0) >= 2)
        stand, bust = stand_values(player, rival, unseen), _bust_values(player, aces)
    elif (target := total_of(position.against, aces)) >= BUST:
        stand, bust = np.ones(len(player.totals)), 0.0
    else:
        stand, bust = np.sign(player.totals - target).astype(np.float64), -1.0
    values = {Move.STAND: stand, Move.HIT: player.hit(stand, bust)}
    return Advice({move: float(values[move][NOW]) for move in position.moves}, player.bust_chance())


def _bust_values(player: Prospects, aces: Aces) -> Floats | float:
    """Once Player 1 has bust Player 2 stands at once, so only a bust on the deal can draw."""
    if total_of((ACE, ACE), aces) < BUST:
        return -1.0
    bust_by_ace = np.array([[value == ACE] for value in VALUES])
    aces_left = player.shoes[ACE - 1] - bust_by_ace
    cards_left = player.shoes.sum(axis=0) - 1
    return np.asarray(aces_left * (aces_left - 1) / (cards_left * (cards_left - 1)) - 1)
