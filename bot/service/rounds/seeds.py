"""Seeds. A member's next one is chosen ahead, so that its commitment can be had before the deal."""

import secrets

from bot.engine.draw import SEED_BYTES
from bot.model.wallets import Owner
from bot.service.context import Tx
from bot.store import players


def fresh() -> str:
    return secrets.token_hex(SEED_BYTES)


def committed(tx: Tx, owner: Owner) -> str:
    """The member's next seed. If they have none yet, it is chosen now and their row is made."""
    seed = players.next_seed(tx.db, owner)
    if seed is None:
        seed = fresh()
        players.set_next_seed(tx.db, owner, seed)
    return seed


def take_committed(tx: Tx, owner: Owner) -> str:
    """The seed that the member was promised. It is replaced, so it never serves twice."""
    seed = players.next_seed(tx.db, owner) or fresh()
    players.set_next_seed(tx.db, owner, fresh())
    return seed
