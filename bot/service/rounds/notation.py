"""The text that rules and moves are stored as."""

import json
from dataclasses import astuple
from functools import cache

from bot.engine import Aces, GameName, Move, Payout, Rules
from bot.model.rounds import RecordedMove


def write_move(recorded: RecordedMove) -> str:
    return recorded.move + "$" * recorded.short_of_chips + "!" * recorded.timed_out


@cache
def read_move(text: str) -> RecordedMove:
    return RecordedMove(Move(text.rstrip("$!")), "$" in text, "!" in text)


@cache
def write_rules(rules: Rules) -> str:
    return json.dumps(astuple(rules), separators=(",", ":"))


@cache
def read_rules(text: str) -> Rules:
    game, aces, decks, hit_soft_17, pays, *allowed = json.loads(text)
    return Rules(GameName(game), Aces(aces), decks, hit_soft_17, Payout(pays), *allowed)
