"""Seeds. A member's next one is chosen ahead, so that its commitment can be had before the deal."""

import secrets

from bot.engine.draw import SEED_BYTES
from bot.service.context import Tx
from bot.store import players
from bot.store.players import Player
from bot.store.wallets import Owner


def fresh() -> str:
    return secrets.token_hex(SEED_BYTES)


def player(tx: Tx, owner: Owner) -> Player:
    """The member's row, which gets its first seed when it is first asked for."""
    found = players.find(tx.db, owner)
    if found is None:
        found = Player(fresh(), last_round_id=None)
        players.set_next_seed(tx.db, owner, found.next_seed)
    return found


def take_committed(tx: Tx, owner: Owner) -> str:
    """The seed that the member was promised. It is replaced, so it never serves twice."""
    seed = player(tx, owner).next_seed
    players.set_next_seed(tx.db, owner, fresh())
    return seed
