"""Looking back at a round: the proof of its deal, and the decisions made in it."""

from dataclasses import dataclass, replace

from bot.engine import Outcome, commitment
from bot.engine.game import Position
from bot.service import refusals, seeds
from bot.service.context import DIRECT_MESSAGES, Caller, Tx
from bot.service.round import Kind, Played, Round, Status
from bot.store import players, rounds

_LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Revealed:
    seed: bytes
    salt: int
    decks: int
    cards: int


@dataclass(frozen=True, slots=True)
class Proof:
    """Holds no seed unless its round is finished, so no text built from it can leak one."""

    next_commitment: str
    round_id: int | None = None
    commitment: str | None = None
    revealed: Revealed | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    position: Position
    played: Played


@dataclass(frozen=True, slots=True)
class Decisions:
    round_id: int
    bet: int
    outcome: Outcome
    made: list[Decision]
    by_channel: bool = False  # in a shared round, where anyone may have made them


def prove(tx: Tx, caller: Caller, typed_id: str | None = None) -> Proof:
    upcoming = commitment(bytes.fromhex(seeds.committed(tx, caller.owner)))
    round_ = _look_up(tx, caller, typed_id)
    if round_ is None:
        return Proof(upcoming)
    proof = Proof(upcoming, round_.id, commitment(round_.seed))
    if round_.status is not Status.FINISHED:
        return proof
    shoe = round_.game.shoe
    return replace(proof, revealed=Revealed(shoe.seed, shoe.salt, shoe.decks, shoe.dealt))


def decisions(tx: Tx, caller: Caller, typed_id: str | None = None) -> Decisions:
    round_ = _look_up(tx, caller, typed_id)
    if round_ is None:
        raise refusals.NothingFinished
    shared = round_.kind is Kind.SHARED
    seat = round_.seats[0] if shared else round_.seat_of(caller.user_id)
    if seat is None:
        raise refusals.NotYourRound
    if round_.status is not Status.FINISHED:
        raise refusals.NotFinished
    index = round_.seats.index(seat)
    made = []
    for game, played in zip(round_.history[:-1], round_.played, strict=True):
        if game.turn == index:
            offered = game.affordable_moves(0) if played.short_of_chips else game.legal_moves
            made.append(Decision(replace(game.position(), moves=offered), played))
    return Decisions(round_.id, seat.bet, round_.game.result(index).outcome, made, shared)


def _look_up(tx: Tx, caller: Caller, typed_id: str | None) -> Round | None:
    """The round that was named, which must be from here; or else the member's last, if any."""
    if typed_id is None:
        last_id = players.last_round_id(tx.db, caller.owner)
        row = rounds.by_id(tx.db, last_id) if last_id else None
        return Round(row) if row else None
    digits = typed_id.strip().strip("`#")
    is_id = digits.isascii() and digits.isdigit() and len(digits) < 20
    row = rounds.by_id(tx.db, int(digits)) if is_id and int(digits) <= _LARGEST_ID else None
    if row is None or row.guild_id != caller.guild_id:
        raise refusals.UnknownRound
    if row.guild_id == DIRECT_MESSAGES and row.channel_id != caller.channel_id:
        raise refusals.UnknownRound
    return Round(row)
