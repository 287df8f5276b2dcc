"""Seeds, and /verify. A member's next seed is chosen ahead, so its commitment precedes the deal."""

import secrets

from bot.engine import commitment
from bot.engine.draw import SEED_BYTES
from bot.model.coaching import Commitment, Proof, Revealed
from bot.model.rounds import Status
from bot.model.wallets import Member
from bot.service.context import Caller, Tx
from bot.service.play import lookup
from bot.service.play.format import show
from bot.service.play.round import Round
from bot.store import players
from bot.store.opening import Profile


def fresh_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def take_promised_seed(tx: Tx, member: Member, profile: Profile) -> tuple[str, float | None]:
    """Returns it, with when an earlier one was replaced. The member is promised another."""
    players.set_promise(tx.db, member, fresh_seed())
    return profile.next_seed or fresh_seed(), profile.seed_replaced_at


def prove(tx: Tx, caller: Caller, round_id: str | int | None = None) -> Proof:
    profile = tx.profile_of(caller)
    seed, replaced_at = profile.next_seed or fresh_seed(), profile.seed_replaced_at
    if profile.next_seed is None:
        players.set_promise(tx.db, caller.member, seed, replaced_at)
    upcoming = Commitment(commitment(bytes.fromhex(seed)), replaced_at)
    lobby, round_ = lookup.lobby_here(tx, caller), lookup.named_or_last(tx, caller, round_id)
    proof = Proof(upcoming)
    if lobby and not (round_ and round_.id == lobby.id):
        proof = proof._replace(lobby_commitment=_commitment_of(lobby), lobby_game=lobby.rules.game)
    # A table's or a match's result stays in view until the next deal, and anyone may ask about it.
    if round_id is None and lobby and lobby.series:
        results = filter(None, [round_, lookup.by_id(tx, lobby.series.previous_id)])
        round_ = max(results, key=lambda each: each.row.ended_at or 0, default=None)
    if round_ is None:
        return proof
    proof = proof._replace(round_id=round_.id, commitment=_commitment_of(round_))
    if round_.status is not Status.FINISHED:
        return proof
    shoe = round_.game.shoe
    facts = (shoe.seed, shoe.salt, shoe.decks, shoe.dealt, show(tx, round_).draws_seats)
    return proof._replace(revealed=Revealed(*facts))


def _commitment_of(round_: Round) -> Commitment:
    return Commitment(commitment(round_.seed), round_.row.seed_replaced_at)
